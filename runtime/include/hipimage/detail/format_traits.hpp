// The columns of formats.def that FormatInfo leaves out.
#pragma once

#include <hipimage/format.hpp>

namespace hipimage {
namespace detail {

struct FormatTraits {
  enum Capability : unsigned {
    Store = 1,
    Filter = 2,
    Compare = 4,
    Atomic = 8,
    Multisample = 16,
    Buffer = 32,
  };

  Format family;
  int abi_level;
  unsigned capabilities;

  constexpr bool can(Capability capability) const { return (capabilities & capability) != 0; }

  static constexpr FormatTraits of(Format format) {
    constexpr unsigned S = Store, F = Filter, C = Compare, A = Atomic, M = Multisample, B = Buffer;
    switch (format) {
#define HIPIMAGE_FORMAT(name, number, x, y, z, w, numeric, order, gfx10, gfx11, block, family, \
                        level, can)                                                            \
  case Format::name:                                                                           \
    return {Format::family, level, can};
#include <hipimage/detail/formats.def>
      default:
        return {Format::Undefined, 0, 0};
    }
  }
};

// Texels on each side of what is stored together.
constexpr int block_side(Format format) { return is_compressed(format) ? 4 : 1; }

// What software reads in place of a compressed format. Any other stays.
constexpr Format decoded_format(Format format) {
  return is_compressed(format) ? FormatTraits::of(format).family : format;
}

// Three channels of whole bytes and no padding, which no texture unit reads.
constexpr bool is_three_channel(Format format) {
  return format_info(format).bytes != 0 && format_info(format).bytes % 3 == 0;
}

}  // namespace detail
}  // namespace hipimage
