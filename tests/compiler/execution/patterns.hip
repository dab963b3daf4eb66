// The ways in which multisample kernels read a pixel, each built four times: on a handle and on the
// bare intrinsic, with merging on and off.
#include <hipimage/device.hpp>

#if defined(IN_SOFTWARE)
using Floats = float __attribute__((ext_vector_type(4)));
#else
#include "bare_load.hpp"
#endif

// In software a texel is one load whatever its channels, so there it has one.
#if defined(IN_SOFTWARE)
using Input = hipimage::Image2DMS<hipimage::format::R32Float>;
__device__ float4 widened(float texel) { return {texel, 0, 0, 1}; }
#else
using Input = hipimage::Image2DMS<float4>;
__device__ float4 widened(float4 texel) { return texel; }
#endif

struct ThroughHandle {
  __device__ Floats operator[](int sample) const {
    const float4 texel = widened(image.load({int(threadIdx.x), int(blockIdx.x)}, sample));
    return {texel.x, texel.y, texel.z, texel.w};
  }
  const Input& image;
};

#if defined(IN_SOFTWARE)
using ThroughIntrinsic = ThroughHandle;
#else
struct ThroughIntrinsic {
  __device__ Floats operator[](int sample) const {
    return bare(image, threadIdx.x, blockIdx.x, sample);
  }
  const Input& image;
};
#endif

// COUNT is `count` or `image.samples()`.
#define KERNEL(name, suffix, Pixel, ...)                                                       \
  extern "C" __global__ __VA_ARGS__ void name##suffix(Input image, [[maybe_unused]] int count, \
                                                      float reach, Floats* __restrict__ out) { \
    name(Pixel{image}, COUNT, reach, out + 4 * (blockIdx.x * blockDim.x + threadIdx.x));       \
  }
#define FUNCTION(name)                                                                 \
  template <class Pixel>                                                               \
  static __device__ __forceinline__ void name(Pixel pixel, [[maybe_unused]] int count, \
                                              [[maybe_unused]] float reach, Floats* out)
#define PATTERN(name)                                               \
  FUNCTION(name);                                                   \
  KERNEL(name, _handle, ThroughHandle, )                            \
  KERNEL(name, _bare, ThroughIntrinsic, )                           \
  KERNEL(name, _handle_unmerged, ThroughHandle, HIPIMAGE_NO_MERGE)  \
  KERNEL(name, _bare_unmerged, ThroughIntrinsic, HIPIMAGE_NO_MERGE) \
  FUNCTION(name)

PATTERN(fixed_count) {
  float nearest = 2;
  for (int i = 0; i < 4; ++i) nearest = fminf(nearest, pixel[i].x);
  *out = nearest;
}

PATTERN(run_time_count) {
  float nearest = 2;
  for (int i = 0; i < count; ++i) nearest = fminf(nearest, pixel[i].x);
  *out = nearest;
}

PATTERN(counting_down) {
  float blend = 0;
  for (int i = count - 1; i >= 0; --i) blend = blend / 2 + pixel[i].x;
  *out = blend;
}

PATTERN(beside_the_last) {
  float change = 0;
  for (int i = 1; i < count; ++i) change += fabsf(pixel[i].x - pixel[i - 1].x);
  *out = change;
}

PATTERN(two_passes) {
  float mean = 0, spread = 0;
  for (int i = 0; i < count; ++i) mean += pixel[i].x / float(count);
  for (int i = 0; i < count; ++i) spread = fmaxf(spread, fabsf(pixel[i].x - mean));
  *out = spread;
}

PATTERN(in_any_order) {
  float blend = 0;
  for (int i = 0; i < count; ++i) blend = blend / 2 + pixel[(3 * i + int(blockIdx.x)) % count].x;
  *out = blend;
}

PATTERN(all_pairs) {
  float widest = 0;
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j < i; ++j) widest = fmaxf(widest, fabsf(pixel[i].x - pixel[j].x));
  }
  *out = widest;
}

PATTERN(three_channels) {
  Floats total = 0;
  for (int i = 0; i < 4; ++i) {
    const Floats colour = pixel[i];
    const float brightest = fmaxf(fmaxf(colour.x, colour.y), colour.z);
    total.xyz += colour.xyz / (brightest + 1);
  }
  *out = total;
}

PATTERN(early_exit) {
  const float reference = pixel[0].x;
  int differing = 1;
  while (differing < 4 && pixel[differing].x == reference) ++differing;
  *out = float(differing);
}

PATTERN(stores_between) {
  for (int i = 0; i < 4; ++i) out[i] = pixel[i].x;
}

PATTERN(under_branches) {
  float total = 0;
  for (int i = 0; i < 4; ++i) {
    const float distance = float(i) / 4;
    if (distance < reach) total += (reach - distance) * pixel[i].x;
  }
  *out = total;
}

PATTERN(one_whole_sample) {
  Floats colour = pixel[0];
  for (int i = 1; i < 4; ++i) colour.w = fminf(colour.w, pixel[i].w);
  *out = colour;
}

PATTERN(diagonal) { *out = Floats{pixel[0].x, pixel[1].y, pixel[2].z, pixel[3].w}; }

PATTERN(sample_of_lane) { *out = pixel[int(threadIdx.x % 4)]; }
