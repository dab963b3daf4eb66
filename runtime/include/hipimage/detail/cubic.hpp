// A cubic B-spline weighs four texels on each axis. Each pair of them is one linear tap.
#pragma once

#include <hipimage/detail/fast_math.hpp>
#include <hipimage/sampler.hpp>

namespace hipimage {
namespace detail {

// It keeps the address modes, the border and the unit of the coordinates.
HIPIMAGE_DEVICE abi::SamplerWords linear_at_first_level(const abi::SamplerWords& sampler) {
  namespace field = sampler_words;
  const abi::u32 kept = field::address(0).mask() | field::address(1).mask() |
                        field::address(2).mask() | field::unnormalized().mask();
  abi::SamplerWords linear;
  linear.words[0] = sampler.words[0] & kept;
  linear.words[2] = field::mag_filter().lowest_bit() | field::min_filter().lowest_bit();
  linear.words[3] = sampler.words[3];
  return linear;
}

struct CubicTaps {
  // `scale` is the texels to a unit of the coordinate.
  static HIPIMAGE_DEVICE CubicTaps around(float at, float scale) {
    const float texels = __builtin_fmaf(at, scale, -0.5F), whole = __builtin_floorf(texels);
    const float t = texels - whole, square = t * t, cube = square * t;
    // The second and the fourth texel's weights, and the sum of the last two.
    const float second = __builtin_fmaf(0.5F, cube, 2 / 3.0F - square), fourth = cube * (1 / 6.0F);
    const float far = __builtin_fmaf(-1 / 3.0F, cube, __builtin_fmaf(0.5F, square + t, 1 / 6.0F));
    const float unit = quick_reciprocal(scale);
    return {{(whole - 0.5F + second * quick_reciprocal(1 - far)) * unit,
             (whole + 1.5F + fourth * quick_reciprocal(far)) * unit},
            {1 - far, far}};
  }

  float places[2], weights[2];
};

}  // namespace detail
}  // namespace hipimage
