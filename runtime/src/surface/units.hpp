// Sizes are counted in texels, in elements or in bytes, and converted here alone. An element is
// what memory holds side by side: one block of a format's texels, with all its samples.
#pragma once

#include <cstddef>

#include <hipimage/detail/format_traits.hpp>
#include <hipimage/image_desc.hpp>

namespace hipimage::detail {

struct Elements {
  size_t columns, rows;
  size_t bytes_each;

  // Without padding.
  constexpr size_t row_bytes() const { return columns * bytes_each; }
  constexpr size_t bytes() const { return rows * row_bytes(); }
};

// Those that cover a rectangle of texels. At a corner, they are those before it.
constexpr Elements elements_of(Format format, int samples, size_t width, size_t height) {
  const size_t side = block_side(format);
  return {(width + side - 1) / side, (height + side - 1) / side,
          size_t(format_info(format).bytes) * samples};
}

// The same in an image's format.
constexpr Elements elements_of(const ImageDesc& desc, size_t width, size_t height) {
  return elements_of(desc.format, desc.samples, width, height);
}

// Of one slice of the first level.
constexpr Elements elements_of(const ImageDesc& desc) {
  return elements_of(desc, desc.width, desc.height > 0 ? desc.height : 1);
}

}  // namespace hipimage::detail
