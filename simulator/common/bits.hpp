// Bit fields and small floating-point formats, without branches so that loops over lanes vectorise.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace hipimage::sim {

template <class To, class From>
To bit_cast(From value) {
  static_assert(sizeof(To) == sizeof(From));
  To result;
  std::memcpy(&result, &value, sizeof result);
  return result;
}

inline float as_float(uint32_t bits) { return bit_cast<float>(bits); }
inline uint32_t as_bits(float value) { return bit_cast<uint32_t>(value); }

// The low `count` bits, for 0 to 32.
constexpr uint32_t low_mask(uint32_t count) { return count >= 32 ? ~0U : (1U << count) - 1; }

constexpr uint32_t field(uint32_t word, uint32_t first, uint32_t count) {
  return word >> first & low_mask(count);
}

constexpr int32_t sign_extend(uint32_t value, uint32_t bits) {
  return static_cast<int32_t>(value << (32 - bits)) >> (32 - bits);
}

constexpr uint64_t join(uint32_t low, uint32_t high) { return uint64_t{high} << 32 | low; }
constexpr uint64_t divide_up(uint64_t value, uint64_t by) { return (value + by - 1) / by; }
constexpr uint64_t align_up(uint64_t value, uint64_t to) { return divide_up(value, to) * to; }
constexpr uint32_t floor_log2(uint32_t value) { return 31 - __builtin_clz(value); }

inline uint32_t reverse_bits(uint32_t v) {
  v = (v >> 1 & 0x55555555) | (v & 0x55555555) << 1;
  v = (v >> 2 & 0x33333333) | (v & 0x33333333) << 2;
  v = (v >> 4 & 0x0f0f0f0f) | (v & 0x0f0f0f0f) << 4;
  return __builtin_bswap32(v);
}

// A field of a descriptor, counted over all of its dwords. A width of zero reads as zero.
struct BitField {
  uint32_t first_bit, width;

  uint32_t read(const uint32_t* words) const {
    const uint32_t* word = words + first_bit / 32;
    const uint32_t shift = first_bit % 32;
    return join(word[0], shift + width > 32 ? word[1] : 0) >> shift & low_mask(width);
  }
};

inline uint32_t flush_denormal(uint32_t bits) {
  return (bits & 0x7f800000) != 0 ? bits : bits & 0x80000000;
}

// NaN becomes zero.
inline float saturate(float value) { return value > 0 ? std::min(value, 1.0F) : 0.0F; }

// Widens an unsigned float with five exponent bits: the magnitude of a half, or a channel of
// 11-11-10.
inline float from_small_float(uint32_t code, uint32_t mantissa_bits) {
  const uint32_t moved = code << (23 - mantissa_bits);
  const uint32_t normal = moved + (112U << 23);
  const uint32_t denormal = as_bits(as_float(moved + (113U << 23)) - 0x1p-14F);
  return as_float(moved >= (31U << 23) ? moved | 0x7f800000
                  : moved < (1U << 23) ? denormal
                                       : normal);
}

// The reverse, from the bits of a non-negative float, rounding to nearest even.
inline uint32_t to_small_float(uint32_t magnitude, uint32_t mantissa_bits) {
  const uint32_t dropped = 23 - mantissa_bits;
  const uint32_t infinity = 31U << mantissa_bits;
  const uint32_t nan = infinity | 1U << (mantissa_bits - 1) | field(magnitude, 0, 23) >> dropped;
  // Adding a power of two whose last place is the denormals' step lets the host do the rounding.
  const uint32_t step = (113 + dropped) << 23;
  const uint32_t denormal = as_bits(as_float(magnitude) + as_float(step)) - step;
  const uint32_t rounding = (1U << (dropped - 1)) - 1 + (magnitude >> dropped & 1);
  const uint32_t normal = std::min((magnitude - (112U << 23) + rounding) >> dropped, infinity);
  return magnitude > 0x7f800000 ? nan : magnitude < (113U << 23) ? denormal : normal;
}

inline float from_half(uint32_t half) {
  return as_float(as_bits(from_small_float(half & 0x7fff, 10)) | (half & 0x8000) << 16);
}

inline uint32_t to_half(float value) {
  const uint32_t bits = as_bits(value);
  return to_small_float(bits & 0x7fffffff, 10) | (bits >> 16 & 0x8000);
}

inline uint32_t to_half_toward_zero(float value) {
  const uint32_t nearest = to_half(value);
  const bool grew = from_small_float(nearest & 0x7fff, 10) > as_float(as_bits(value) & 0x7fffffff);
  return nearest - (grew ? 1 : 0);
}

}  // namespace hipimage::sim
