// Texel formats and what each holds, for host and device code.
#pragma once

namespace hipimage {

enum class Format : unsigned {
  Undefined = 0,
#define HIPIMAGE_FORMAT(name, number, ...) name = (number),
#include <hipimage/detail/formats.def>
};

// How a channel's bits are read. All but Uint and Sint read as floating point.
enum class Numeric { Unorm, Snorm, Uint, Sint, Float, Srgb };

enum class ChannelOrder { Rgba, Bgra, Depth };

struct FormatInfo {
  const char* name;
  int bytes;  // of one sample of one texel, or of one block of a compressed format
  int channels;
  int bits[4];  // of each channel in memory, from the least significant
  Numeric numeric;
  ChannelOrder order;
};

// A value that names no format gives zero bytes and channels.
constexpr FormatInfo format_info(Format format) {
  switch (format) {
#define HIPIMAGE_FORMAT(name, number, x, y, z, w, numeric, order, gfx10, gfx11, block, ...) \
  case Format::name:                                                                        \
    return {#name,                                                                          \
            (block) > 0 ? (block) : ((x) + (y) + (z) + (w)) / 8,                            \
            1 + ((y) > 0) + ((z) > 0) + ((w) > 0),                                          \
            {x, y, z, w},                                                                   \
            Numeric::numeric,                                                               \
            ChannelOrder::order};
#include <hipimage/detail/formats.def>
    default:
      return {"Undefined", 0, 0, {}, Numeric::Unorm, ChannelOrder::Rgba};
  }
}

// Whether it keeps each 4x4 texels in one block of bytes.
constexpr bool is_compressed(Format format) {
  return format >= Format::Bc1Unorm && format <= Format::Bc1RgbSrgb;
}

}  // namespace hipimage
