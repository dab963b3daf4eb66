// One warp for each kind of filtering, through handles and by hand.
#include <hipimage/device.hpp>

#include "filtering_by_hand.hpp"

using namespace hipimage;
using namespace filtering;

// Calls `shade(x, y, u, v, w)` for this thread's pixel.
template <class Shade>
__device__ __forceinline__ void draw(int width, int height, const Warp& warp, Shade shade) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  const auto along = [&](int axis) {
    return fmaf(float(x), warp.per_x[axis], fmaf(float(y), warp.per_y[axis], warp.origin[axis]));
  };
  shade(x, y, along(0), along(1), along(2));
}

constexpr Sampler kLinear({.filter = Filter::Linear, .mip_filter = Filter::Linear});

#define SHADER(...) [&](int x, int y, float u, float v, [[maybe_unused]] float w) { __VA_ARGS__; }

#define BY_HAND(name, F, call)                                                             \
  extern "C" __global__ void name(Pyramid source, Surface out, Warp warp) {                \
    using Format = F;                                                                      \
    draw(out.width, out.height, warp,                                                      \
         SHADER(by_hand::texel_at<Format>(out, 0, x, y) = Format::encode(by_hand::call))); \
  }

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KERNELS(kind, F, T, Source, member, call)                                             \
  extern "C" __global__ void handles_##kind##_##F(                                            \
      Source<format::F> source, Image2D<format::F, Access::Write> out, Warp warp) {           \
    draw(out.width(), out.height(), warp, SHADER(out.store({x, y}, source.member(kLinear)))); \
  }                                                                                           \
  extern "C" __global__ void any_##kind##_##F(                                                \
      Source<T> source, Image2D<format::F, Access::Write> out, Warp warp, Sampler linear) {   \
    draw(out.width(), out.height(), warp, SHADER(out.store({x, y}, source.member(linear))));  \
  }                                                                                           \
  BY_HAND(by_hand_##kind##_##F, by_hand::F, call)                                             \
  BY_HAND(finite_##kind##_##F, by_hand::Finite<by_hand::F>, call)

// NOLINTEND(bugprone-macro-parentheses)

#define BILINEAR(sampler) sample(sampler, {u, v})
#define BETWEEN_LEVELS(sampler) sample_level(sampler, {u, v}, w)
#define IN_VOLUME(sampler) sample(sampler, {u, v, w})

#define KERNELS_OF(F, T)                                                                  \
  KERNELS(bilinear, F, T, Image2D, BILINEAR, bilinear<Format>(source.first, u, v))        \
  KERNELS(levels, F, T, Image2D, BETWEEN_LEVELS, between_levels<Format>(source, u, v, w)) \
  KERNELS(volume, F, T, Image3D, IN_VOLUME, in_volume<Format>(source.first, u, v, w))

KERNELS_OF(R32Float, float)
KERNELS_OF(Rgba8Unorm, float4)
KERNELS_OF(Rgba16Float, float4)
