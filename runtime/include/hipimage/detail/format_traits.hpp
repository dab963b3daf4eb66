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

  int block_width, block_height;
  Format family;
  int abi_level;
  unsigned capabilities;

  constexpr bool can(Capability capability) const { return (capabilities & capability) != 0; }

  static constexpr FormatTraits of(Format format) {
    constexpr unsigned S = Store, F = Filter, C = Compare, A = Atomic, M = Multisample, B = Buffer;
    switch (format) {
#define HIPIMAGE_FORMAT(name, number, x, y, z, w, numeric, order, gfx10, gfx11, width, height, \
                        family, level, can)                                                    \
  case Format::name:                                                                           \
    return {width, height, Format::family, level, can};
#include <hipimage/detail/formats.def>
      default:
        return {1, 1, Format::Undefined, 0, 0};
    }
  }
};

}  // namespace detail
}  // namespace hipimage
