// The formats that a handle of a value type is most often given, which get code of their own.
#pragma once

#include <hipimage/detail/abi.hpp>
#include <hipimage/format.hpp>

namespace hipimage {
namespace detail {
namespace software {

// Format number n is bit n of abi::kCommonFormatWord, so the list only grows at its end. Among
// formats that read as one type, the most common comes first.
constexpr int kCommonFormatCount = 22;
constexpr Format common_format(int number) {
  using F = Format;
  const F formats[kCommonFormatCount] = {
      F::R32Float,   F::R16Float,   F::R8Unorm,     F::R16Unorm,    F::Rg32Float, F::Rg16Float,
      F::Rg8Unorm,   F::Rgba8Unorm, F::Rgba16Float, F::Rgba32Float, F::R32Uint,   F::R8Uint,
      F::R16Uint,    F::Rg32Uint,   F::Rgba8Uint,   F::Rgba32Uint,  F::R32Sint,   F::Rg32Sint,
      F::Rgba32Sint, F::Rgba8Srgb,  F::Rgba16Unorm, F::R16Snorm};
  return formats[number];
}

// Those of a float3 handle with Layout::Plain. No bit is left for them, so they have the bits of
// integer formats, which such a handle cannot be given.
constexpr int kThreeChannelCount = 3, kFirstThreeChannelBit = 10;
constexpr Format common_three_channel_format(int number) {
  return number == 0 ? Format::Rgb8Unorm : number == 1 ? Format::Rgb32Float : Format::Rgb8Srgb;
}

// Zero for any other.
constexpr abi::u32 common_format_bit(Format format) {
  for (int number = 0; number < kThreeChannelCount; ++number) {
    if (common_three_channel_format(number) == format)
      return 1U << (kFirstThreeChannelBit + number);
  }
  for (int number = 0; number < kCommonFormatCount; ++number) {
    if (common_format(number) == format) return 1U << number;
  }
  return 0;
}

}  // namespace software
}  // namespace detail
}  // namespace hipimage
