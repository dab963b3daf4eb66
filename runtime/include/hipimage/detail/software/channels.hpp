// Converts one channel of a format between its bits in memory and a register.
#pragma once

#include <hipimage/detail/software/memory.hpp>
#include <hipimage/detail/srgb.hpp>
#include <hipimage/format.hpp>

namespace hipimage {
namespace detail {
namespace software {

struct SrgbTable {
  float linear[256];
};

// A template, so that only code which may read sRGB spends compile time on it.
template <int kCodes>
constexpr SrgbTable make_srgb_table() {
  SrgbTable table = {};
  double root = 0.4;  // the fifth root of base squared, by Newton's method from the one before
  for (int code = 0; code < kCodes; ++code) {
    const double encoded = code / 255.0, base = (encoded + 0.055) / 1.055;
    for (int step = 0; step < (code == 0 ? 8 : 4); ++step) {
      root = (4 * root + base * base / (root * root * root * root)) / 5;
    }
    table.linear[code] = float(encoded <= 0.04045 ? encoded / 12.92 : base * base * root);
  }
  return table;
}

template <int kCodes>
HIPIMAGE_SOFTWARE float linear_of_srgb(u32 code) {
  static SrgbTable table = make_srgb_table<kCodes>();
  return as_float(read_bits<0, 4>(Pointer(&table.linear[code])).x);
}

// The 10- and 11-bit floats have a half's exponent and no sign. Finite values stay finite.
template <int kMantissa>
HIPIMAGE_SOFTWARE u32 to_unsigned_float(float value) {
  HIPIMAGE_IN_THIS_ORDER
  constexpr u32 kInfinity = 31U << kMantissa;
  constexpr float kLargest = 65536 - (32768 >> kMantissa);
  if ((as_bits(value) & 0x7fffffff) > 0x7f800000) return kInfinity | 1U << (kMantissa - 1);
  if (as_bits(value) == 0x7f800000) return kInfinity;
  const float held = clamp(value, 0, kLargest);
  const u32 exponent = most(as_bits(held) >> 23 & 255, 127U - 14);
  // The sum's last place is the small float's, so adding rounds to it.
  const u32 rounder = (exponent + 23 - kMantissa) << 23;
  return as_bits(held + as_float(rounder)) - rounder + ((exponent - (127 - 14)) << kMantissa);
}

constexpr int first_bit_of(Format format, int channel) {
  return channel == 0 ? 0
                      : first_bit_of(format, channel - 1) + format_info(format).bits[channel - 1];
}

// A channel is first decoded to a *code*, which for a normalised format is still a whole number.
// Filtering blends codes, which is exact, and scales once.
template <Format kFormat, int kChannel>
class ChannelOf {
  static constexpr int kStoredBits = format_info(kFormat).bits[kChannel];
  static constexpr bool kIsRaw = kStoredBits == 0 || kStoredBits == 32;
  static constexpr int kBits = kIsRaw ? 16 : kStoredBits;  // keeps unused shifts in range
  static constexpr int kShift = kIsRaw ? 0 : first_bit_of(kFormat, kChannel) % 32;
  static constexpr int kMantissa = kBits > 5 && kBits < 16 ? kBits - 5 : 10;
  static constexpr u32 kMask = (1U << kBits) - 1;
  static constexpr int kMostSigned = int(kMask / 2);
  static constexpr Numeric kNumeric = format_info(kFormat).numeric;
  static constexpr bool kIsSrgb = kNumeric == Numeric::Srgb && kChannel < 3;

 public:
  static constexpr int kWord = first_bit_of(kFormat, kChannel) / 32 % 4;
  static constexpr bool kIsScaled = !kIsRaw && !kIsSrgb && kNumeric != Numeric::Uint &&
                                    kNumeric != Numeric::Sint && kNumeric != Numeric::Float;
  // The code that stands for 1.
  static constexpr float kUnit = !kIsScaled ? 1 : kNumeric == Numeric::Snorm ? kMostSigned : kMask;

  static HIPIMAGE_SOFTWARE float decode(Bits raw) {
    const u32 word = raw[kWord];
    if (kIsRaw) return kStoredBits == 0 ? 0 : as_float(word);
    const u32 field = word >> kShift & kMask;
    const int signed_field = int(word << (32 - kBits - kShift)) >> (32 - kBits);
    if (kNumeric == Numeric::Uint) return as_float(field);
    if (kNumeric == Numeric::Sint) return as_float(u32(signed_field));
    if (kNumeric == Numeric::Snorm) return float(most(signed_field, -kMostSigned));
    if (kNumeric == Numeric::Float) {
      return float(__builtin_bit_cast(_Float16, (unsigned short)(field << (10 - kMantissa))));
    }
    return kIsSrgb ? linear_of_srgb<kIsSrgb ? 256 : 0>(field) : float_of_field<kShift, kBits>(word);
  }

  // The channel's bits, in their place within dword kWord. Saturates, and rounds to nearest even.
  static HIPIMAGE_SOFTWARE u32 encode(float value) {
    if (kIsRaw) return kStoredBits == 0 ? 0 : as_bits(value);
    // What stands above a rounded field leaves with a shift of eight.
    const bool is_clean = kNumeric != Numeric::Snorm && kNumeric != Numeric::Sint && kShift >= 8;
    return (is_clean ? field_of(value) : field_of(value) & kMask) << kShift;
  }

 private:
  static HIPIMAGE_SOFTWARE u32 field_of(float value) {
    HIPIMAGE_IN_THIS_ORDER
    constexpr float kWhole = 1 << 23;  // a sum with it has the nearest integer in its low bits
    if (kNumeric == Numeric::Uint) return least(as_bits(value), u32(kMask));
    if (kNumeric == Numeric::Sint) {
      return u32(most(least(int(as_bits(value)), int(kMostSigned)), -kMostSigned - 1));
    }
    if (kNumeric == Numeric::Float) {
      if (kBits < 16) return to_unsigned_float<kMantissa>(value);
      return __builtin_bit_cast(unsigned short, _Float16(value));
    }
    if (kNumeric == Numeric::Snorm) {
      const float held = saturate(value) - saturate(-value);  // 0 for a NaN
      return as_bits(__builtin_fmaf(held, kMostSigned, 1.5F * kWhole));
    }
    return as_bits(__builtin_fmaf(saturate(kIsSrgb ? encode_srgb(value) : value), kMask, kWhole));
  }
};

}  // namespace software
}  // namespace detail
}  // namespace hipimage
