// The fields of abi::SamplerWords, and the hardware sampler descriptor (S#) made from them.
#pragma once

#include <hipimage/detail/abi.hpp>

namespace hipimage {
namespace detail {
namespace sampler_words {

using abi::u32;

struct Field {
  int word;
  int shift;
  int width;

  constexpr u32 mask() const { return ((1U << width) - 1) << shift; }
  constexpr u32 lowest_bit() const { return 1U << shift; }
  constexpr u32 get(const abi::SamplerWords& from) const {
    return (from.words[word] & mask()) >> shift;
  }
  constexpr void set(abi::SamplerWords& in, u32 value) const {
    in.words[word] = (in.words[word] & ~mask()) | (value << shift & mask());
  }
};

// Functions, since device code may not refer to a host variable.
constexpr Field address(int axis) { return {0, 3 * axis, 3}; }
constexpr Field anisotropy_log2() { return {0, 9, 3}; }
constexpr Field compare() { return {0, 12, 3}; }
constexpr Field unnormalized() { return {0, 15, 1}; }
constexpr Field anisotropy_threshold() { return {0, 16, 3}; }
constexpr Field anisotropy_bias() { return {0, 21, 6}; }
constexpr Field truncate_coordinates() { return {0, 27, 1}; }
constexpr Field disable_cube_wrap() { return {0, 28, 1}; }
constexpr Field reduction() { return {0, 29, 2}; }
constexpr Field min_lod() { return {1, 0, 12}; }   // unsigned 4.8
constexpr Field max_lod() { return {1, 12, 12}; }  // unsigned 4.8
constexpr Field lod_bias() { return {2, 0, 14}; }  // signed 6.8
constexpr Field mag_filter() { return {2, 20, 2}; }
constexpr Field min_filter() { return {2, 22, 2}; }
constexpr Field mip_filter() { return {2, 26, 2}; }
constexpr Field border() { return {3, 30, 2}; }
constexpr Field has_compare() { return {4, 0, 1}; }

// Whether it has a linear or anisotropic filter, which integer texels cannot take.
constexpr bool blends(const abi::SamplerWords& sampler) {
  return mag_filter().get(sampler) != 0 || mip_filter().get(sampler) == 2;
}

// gfx12 widens both level clamps to 13 bits. The other fields that we use do not move.
enum class Encoding { Gfx10And11, Gfx12 };
constexpr Field gfx12_min_lod() { return {1, 0, 13}; }
constexpr Field gfx12_max_lod() { return {1, 13, 13}; }

struct Descriptor {
  u32 dwords[4];
};

constexpr Descriptor to_hardware(abi::SamplerWords sampler, Encoding encoding) {
  if (encoding == Encoding::Gfx12) {
    const abi::SamplerWords neutral = sampler;
    gfx12_min_lod().set(sampler, min_lod().get(neutral));
    gfx12_max_lod().set(sampler, max_lod().get(neutral));
  }
  return {{sampler.words[0], sampler.words[1], sampler.words[2], sampler.words[3]}};
}

// A descriptor cannot tell "no comparison" from "never", and is taken to mean the former.
constexpr abi::SamplerWords from_hardware(const Descriptor& descriptor, Encoding encoding) {
  abi::SamplerWords hardware;
  for (int i = 0; i < 4; ++i) hardware.words[i] = descriptor.dwords[i];
  abi::SamplerWords sampler = hardware;
  if (encoding == Encoding::Gfx12) {
    const u32 limit = min_lod().mask();
    const u32 low = gfx12_min_lod().get(hardware);
    const u32 high = gfx12_max_lod().get(hardware);
    sampler.words[1] = 0;
    min_lod().set(sampler, low < limit ? low : limit);
    max_lod().set(sampler, high < limit ? high : limit);
  }
  has_compare().set(sampler, compare().get(hardware) != 0);
  return sampler;
}

}  // namespace sampler_words
}  // namespace detail
}  // namespace hipimage
