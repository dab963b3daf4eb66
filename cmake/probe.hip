// A compiler that builds this can use a ROCm's headers and device libraries.
#include <hip/hip_runtime.h>

__global__ void probe(float* out) {
  __syncthreads();
  out[threadIdx.x] = sinf(float(warpSize) * out[0]);
}
