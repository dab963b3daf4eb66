// Chooses the levels that a filtered read takes, and its taps if it is anisotropic.
#pragma once

#include <hipimage/detail/software/level.hpp>
#include <hipimage/detail/software/sampler_state.hpp>

namespace hipimage {
namespace detail {
namespace software {

struct Detail {
  float lod;  // before the sampler's bias and clamps
  int taps;
  Float4 long_axis;  // the taps lie along it
};

template <u32 kType>
HIPIMAGE_SOFTWARE float squared_length(const abi::ImageWords& image, Float4 gradient) {
  const int size[3] = {image.width, image.height, image.depth};
  float sum = 0;
#pragma unroll
  for (int axis = 0; axis < ShapeOf<kType>::kAxes; ++axis) {
    const float texels = gradient[axis] * float(size[axis]);
    sum = axis == 0 ? texels * texels : __builtin_fmaf(texels, texels, sum);
  }
  return sum;
}

template <u32 kType>
HIPIMAGE_SOFTWARE Detail detail_of_gradients(const abi::ImageWords& image,
                                             const SamplerState& sampler, Float4 dx, Float4 dy) {
  const float x = squared_length<kType>(image, dx), y = squared_length<kType>(image, dy);
  const float longer = __builtin_fmaxf(x, y), shorter = __builtin_fminf(x, y);
  float spacing = longer;  // between taps, squared
  int taps = 1;
  constexpr float kFinite = 1e38F;
  const auto most_taps = float(sampler.max_anisotropy());
  if (most_taps > 1 && longer > 1 && longer < kFinite) {
    // Taps need be no closer than a texel.
    spacing = __builtin_fmaxf(__builtin_fmaxf(shorter, 1), longer / (most_taps * most_taps));
    taps = int(__builtin_fminf(__builtin_ceilf(__builtin_sqrtf(longer / spacing)), most_taps));
  }
  return {quick_log2(spacing) / 2, taps, y > x ? dy : dx};
}

// In 256ths of a level.
HIPIMAGE_SOFTWARE u32 choose_level(const abi::ImageWords& image, const SamplerState& sampler,
                                   float lod) {
  const float wanted = clamp(lod * 256 - sampler.negated_lod_bias(), float(sampler.min_lod()),
                             float(sampler.max_lod()));
  const u32 last = sampler.uses_levels() ? u32(most(image.levels - 1, 0)) : 0;
  const u32 fixed = least(u32(wanted), last * 256);
  return sampler.blends_levels() ? fixed : (fixed + 128) & ~255U;
}

}  // namespace software
}  // namespace detail
}  // namespace hipimage
