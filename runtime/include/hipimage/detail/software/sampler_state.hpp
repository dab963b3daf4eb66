// What a Sampler's words say. For an inline sampler, each answer is a constant.
#pragma once

#include <hipimage/detail/software/math.hpp>
#include <hipimage/sampler.hpp>

namespace hipimage {
namespace detail {
namespace software {

class SamplerState {
 public:
  HIPIMAGE_SOFTWARE explicit SamplerState(const abi::SamplerWords& words) : words_(words) {}

  HIPIMAGE_SOFTWARE Address address(int axis) const {
    return Address(get(sampler_words::address(axis)));
  }
  HIPIMAGE_SOFTWARE bool is_linear() const { return (get(sampler_words::mag_filter()) & 1) != 0; }
  HIPIMAGE_SOFTWARE bool is_normalized() const { return get(sampler_words::unnormalized()) == 0; }
  HIPIMAGE_SOFTWARE bool is_seamless() const {
    return get(sampler_words::disable_cube_wrap()) == 0;
  }
  HIPIMAGE_SOFTWARE Reduction reduction() const {
    return Reduction(get(sampler_words::reduction()));
  }
  HIPIMAGE_SOFTWARE BorderColor border() const { return BorderColor(get(sampler_words::border())); }

  HIPIMAGE_SOFTWARE bool uses_levels() const { return get(sampler_words::mip_filter()) != 0; }
  HIPIMAGE_SOFTWARE bool blends_levels() const { return get(sampler_words::mip_filter()) == 2; }
  HIPIMAGE_SOFTWARE int max_anisotropy() const {
    return 1 << get(sampler_words::anisotropy_log2());
  }

  // These are in 256ths of a level.
  HIPIMAGE_SOFTWARE int min_lod() const { return int(get(sampler_words::min_lod())); }
  HIPIMAGE_SOFTWARE int max_lod() const { return int(get(sampler_words::max_lod())); }
  HIPIMAGE_SOFTWARE int lod_bias() const { return int(get(sampler_words::lod_bias()) << 18) >> 18; }
  // Subtracting a zero, unlike adding one, compiles to nothing.
  HIPIMAGE_SOFTWARE float negated_lod_bias() const { return float(-lod_bias()); }

  // The operation has a bit each for less, equal and greater. A NaN is only "not equal".
  HIPIMAGE_SOFTWARE bool passes(float reference, float texel) const {
    const u32 operation = get(sampler_words::compare());
    const bool less = (operation & 1) != 0, equal = (operation & 2) != 0;
    const bool greater = (operation & 4) != 0;
    return (less && reference < texel) || (equal && reference == texel) ||
           (greater && reference > texel) || (less && greater && reference != texel);
  }

 private:
  HIPIMAGE_SOFTWARE u32 get(sampler_words::Field field) const { return field.get(words_); }

  abi::SamplerWords words_;
};

}  // namespace software
}  // namespace detail
}  // namespace hipimage
