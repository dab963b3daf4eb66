// The sRGB curve. The texture unit decodes it but cannot encode it, so a handle that may write
// carries a unorm descriptor and converts in the kernel.
#pragma once

#include <hipimage/detail/fast_math.hpp>
#include <hipimage/detail/operations.hpp>
#include <hipimage/format.hpp>

namespace hipimage {
namespace detail {

// Among the formats that the texture unit can store from a value of so many channels.
HIPIMAGE_DEVICE bool is_srgb(Format format, int channels) {
#define HIPIMAGE_FORMAT(name, number, x, y, z, w, numeric, order, gfx10, gfx11, block, ...) \
  if (Numeric::numeric == Numeric::Srgb && (gfx10) != 0 && (block) == 0 &&                  \
      (x) + (y) + (z) + (w) <= 8 * channels && format == Format::name)                      \
    return true;
#include <hipimage/detail/formats.def>
  return false;
}

HIPIMAGE_DEVICE float power(float base, float exponent) {
  return quick_exp2(exponent * quick_log2(base));
}

// The store saturates the result, and turns a NaN into 0.
HIPIMAGE_DEVICE float encode_srgb(float linear) {
  return linear > 0.0031308F ? __builtin_fmaf(1.055F, power(linear, 1 / 2.4F), -0.055F)
                             : 12.92F * linear;
}

// White must come back as exactly 1, which the rounded constants would miss.
HIPIMAGE_DEVICE float decode_srgb(float encoded) {
  if (encoded >= 1) return 1;
  return encoded > 0.04045F ? power((encoded + 0.055F) * (1 / 1.055F), 2.4F)
                            : encoded * (1 / 12.92F);
}

HIPIMAGE_DEVICE op::Float4 encode_srgb(op::Float4 c) {
  return {encode_srgb(c.x), encode_srgb(c.y), encode_srgb(c.z), c.w};
}

HIPIMAGE_DEVICE op::Float4 decode_srgb(op::Float4 c) {
  return {decode_srgb(c.x), decode_srgb(c.y), decode_srgb(c.z), c.w};
}

}  // namespace detail
}  // namespace hipimage
