// What producer.cpp sends, and receiver_test.cpp expects.
#pragma once

#include <cstring>

#include <hipimage/capabilities.hpp>
#include <hipimage/format_numbers.hpp>

#include "support/random.hpp"

constexpr int kWidth = 67, kHeight = 5, kLayers = 3;

// Lavapipe has no sRGB format of fewer than four channels.
inline std::vector<hipimage::Format> sent_formats() {
  std::vector<hipimage::Format> formats;
  for (const hipimage::Format format : hipimage::all_formats()) {
    const hipimage::FormatInfo info = hipimage::format_info(format);
    if (info.numeric != hipimage::Numeric::Srgb || info.channels == 4) formats.push_back(format);
  }
  return formats;
}

// Random, but without the codes that read as another does: NaNs, and the lowest signed one. Small
// floats are also left out, which a shader may take for zero.
inline std::vector<unsigned char> texels_for(hipimage::Format format) {
  const hipimage::FormatInfo info = hipimage::format_info(format);
  std::vector<unsigned char> bytes = testing_support::Random(unsigned(format))
                                         .bytes(size_t{kWidth} * kHeight * kLayers * info.bytes);
  const auto set = [&](size_t bit, bool value) {
    bytes[bit / 8] = (bytes[bit / 8] & ~(1 << bit % 8)) | value << bit % 8;
  };
  for (size_t bit = 0, channel = 0; bit < 8 * bytes.size();
       bit += info.bits[channel++ % info.channels]) {
    const int bits = info.bits[channel % info.channels];
    if (info.numeric == hipimage::Numeric::Snorm) set(bit, true);
    if (info.numeric != hipimage::Numeric::Float) continue;
    const size_t top_of_exponent = bit + bits - (bits < 16 ? 1 : 2);
    set(top_of_exponent, false), set(top_of_exponent - 1, true);
    if (info.order == hipimage::ChannelOrder::Depth) set(top_of_exponent + 1, false);
  }
  return bytes;
}
