// Kernels on software images. LAYOUT is one that the GPU reads in software.
#include <hipimage/device.hpp>

using namespace hipimage;

template <class T>
using Multisampled = Image2DMS<T, Access::Read, Layout::LAYOUT>;
template <class T>
using Picture = Image2D<T, Access::Read, Layout::LAYOUT>;

static __device__ float first_of(float texel) { return texel; }
static __device__ float first_of(float4 texel) { return texel.x + texel.y + texel.z + texel.w; }

// A count of zero means that the image gives it. The stores are not known to miss the image.
template <class T, int kCount>
static __device__ __forceinline__ void copy_samples(const Multisampled<T>& image, float* out) {
  const int x = threadIdx.x;
  for (int sample = 0; sample < (kCount != 0 ? kCount : image.samples()); ++sample) {
    out[8 * x + sample] = first_of(image.load({x, 0}, sample));
  }
}

#define KERNELS(name, T)                                                                          \
  extern "C" __global__ void four_##name(Multisampled<T> image, int, float* out) {                \
    copy_samples<T, 4>(image, out);                                                               \
  }                                                                                               \
  extern "C" __global__ void all_##name(Multisampled<T> image, int, float* out) {                 \
    copy_samples<T, 0>(image, out);                                                               \
  }                                                                                               \
  extern "C" __global__ void some_##name(Multisampled<T> image, int count, float* out) {          \
    const int x = threadIdx.x;                                                                    \
    for (int sample = 0; sample < count; ++sample) {                                              \
      out[8 * x + sample] = first_of(image.load({x, 0}, sample));                                 \
    }                                                                                             \
  }                                                                                               \
  extern "C"                                                                                      \
      __global__ HIPIMAGE_NO_MERGE void unmerged_##name(Multisampled<T> image, int, float* out) { \
    copy_samples<T, 0>(image, out);                                                               \
  }

KERNELS(R8Unorm, format::R8Unorm)
KERNELS(R16Float, format::R16Float)
KERNELS(R32Float, format::R32Float)
KERNELS(Rgba8Unorm, format::Rgba8Unorm)
KERNELS(Rgba16Float, format::Rgba16Float)
KERNELS(float, float)

template <class T>
static __device__ __forceinline__ void march(const Picture<T>& image, const Sampler& sampler,
                                             int steps, float* out) {
  float sum = 0;
  for (int step = 0; step < steps; ++step) {
    sum += first_of(image.sample(sampler, {float(threadIdx.x) / 50, float(step) / 13}));
  }
  out[threadIdx.x] = sum;
}

extern "C" __global__ void march_any(Picture<float4> image, Sampler sampler, int steps,
                                     float* out) {
  march(image, sampler, steps, out);
}

// Handles that may differ between lanes get no copies of the loop.
extern "C" __global__ void march_per_lane(const Picture<float4>* images, const Sampler* samplers,
                                          int steps, float* out) {
  const Picture<float4> image = images[threadIdx.x];
  const Sampler sampler = samplers[threadIdx.x];
  march(image, sampler, steps, out);
}

// Nor can one that changes be tested before the loop. Each step chooses a copy of its read.
extern "C" __global__ void march_views(const Picture<float4>* images, Sampler sampler, int steps,
                                       float* out) {
  float sum = 0;
  for (int step = 0; step < steps; ++step) {
    sum += first_of(images[step].sample(sampler, {float(threadIdx.x) / 50, float(step) / 13}));
  }
  out[threadIdx.x] = sum;
}

extern "C" __global__ void march_exact(Picture<format::Rgba8Unorm> image, Sampler, int steps,
                                       float* out) {
  constexpr Sampler kLinear({.filter = Filter::Linear});
  march(image, kLinear, steps, out);
}
