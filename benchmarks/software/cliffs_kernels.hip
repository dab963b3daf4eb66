// One filtered read in each of the places where a program may have it, through the drop-in.
#include <hipimage/drop_in.hpp>

using namespace hipimage;

using Out = Image2D<format::R32Float, Access::Write>;

static __device__ float total(float texel) { return texel; }
static __device__ float total(float2 texel) { return texel.x + texel.y; }
static __device__ float total(float4 texel) { return texel.x + texel.y + texel.z + texel.w; }

template <class T>
struct Reads {
  static __device__ T in_1d(hipTextureObject_t from, float3 at) { return tex1D<T>(from, at.x); }
  static __device__ T in_2d(hipTextureObject_t from, float3 at) {
    return tex2D<T>(from, at.x, at.y);
  }
  static __device__ T in_layers(hipTextureObject_t from, float3 at) {
    return tex2DLayered<T>(from, at.x, at.y, int(at.z));
  }
  static __device__ T in_3d(hipTextureObject_t from, float3 at) {
    return tex3D<T>(from, at.x, at.y, at.z);
  }
};

// Some lanes are beyond each edge, and some at it.
static __device__ float3 place(int step) {
  const auto t = float(step);
  return {fmaf(t, 0.011F, float(threadIdx.x) * 0.1F - 0.3F),
          fmaf(t, 0.013F, float(threadIdx.y) * 0.1F - 0.3F),
          fmaf(t, 0.017F, float(threadIdx.x + threadIdx.y) * 0.05F - 0.2F)};
}

template <class Read>
__device__ __forceinline__ void march(int steps, float limit, Out out, Read read) {
  float sum = 0;
#pragma nounroll
  for (int step = 0; step < steps; ++step) {
    if (limit == 0 || place(step).x < limit) sum += total(read(place(step)));
  }
  out.store({int(threadIdx.x), int(threadIdx.y)}, sum);
}

#define KERNEL(name)                                                                          \
  extern "C" __global__ void name([[maybe_unused]] hipTextureObject_t one,                    \
                                  [[maybe_unused]] const hipTextureObject_t* each, int steps, \
                                  Out out)
#define CALL(T, shape, from) [&](float3 at) { return Reads<T>::in_##shape(from, at); }

#define KERNELS(T, shape)                                                                     \
  KERNEL(loop_##T##_##shape) { march(steps, 0, out, CALL(T, shape, one)); }                   \
  KERNEL(guarded_##T##_##shape) { march(steps, 9, out, CALL(T, shape, one)); }                \
  KERNEL(per_lane_##T##_##shape) { march(steps, 0, out, CALL(T, shape, each[threadIdx.x])); } \
  KERNEL(single_##T##_##shape) {                                                              \
    const float sum = steps != 0 ? total(Reads<T>::in_##shape(one, place(steps))) : 0;        \
    out.store({int(threadIdx.x), int(threadIdx.y)}, sum);                                     \
  }
#define KERNELS_OF(T) KERNELS(T, 1d) KERNELS(T, 2d) KERNELS(T, layers) KERNELS(T, 3d)

KERNELS_OF(float)
KERNELS_OF(float2)
KERNELS_OF(float4)
