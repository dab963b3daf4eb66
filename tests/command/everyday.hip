// A program without hipimage in it, on the parts of HIP that differ between its headers' versions.
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <cstdio>

__global__ void everyday(unsigned* counts, float* out, hipSurfaceObject_t surface) {
  __shared__ unsigned lanes[64];
  lanes[threadIdx.x] = threadIdx.x;
  __syncthreads();
  atomicInc(&counts[1], 9);
  atomicDec(&counts[2], 9);
  __threadfence();
  if (threadIdx.x != 0) return;
  counts[0] = lanes[63];
  // The device libraries of Debian's ROCm 5.2 lack what hrcp calls.
#if __clang_major__ > 15
  out[0] = __half2float(__hadd(__float2half(1), hrcp(__float2half(2))));
#else
  out[0] = __half2float(__hadd(__float2half(1), __float2half(0.5F)));
#endif
  surf2Dwrite(7.0F, surface, 0, 0);
}

int main() {
  unsigned* counts = nullptr;
  float *out = nullptr, texel = 0;
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeArray;
  hipChannelFormatDesc channels = hipCreateChannelDesc<float>();
  hipSurfaceObject_t surface = nullptr;
  if (hipHostMalloc(&counts, 12) || hipHostMalloc(&out, 4) ||
      hipMallocArray(&resource.res.array.array, &channels, 4, 4) ||
      hipCreateSurfaceObject(&surface, &resource)) {
    return 1;
  }
  counts[0] = counts[1] = counts[2] = 0;
  everyday<<<1, 64>>>(counts, out, surface);
  if (hipMemcpy2DFromArray(&texel, 4, resource.res.array.array, 0, 0, 4, 1, hipMemcpyDeviceToHost))
    return 1;
  std::printf("%u %u %u %g %g\n", counts[0], counts[1], counts[2], out[0], texel);
}
