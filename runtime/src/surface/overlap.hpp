// Whether two of a launch's arguments reach the same memory. It needs no device.
#pragma once

#include <cstdint>

#include <hipimage/detail/view.hpp>

namespace hipimage::detail {

struct Extent {
  struct Range {
    uint64_t first = 0;
    uint64_t count = 0;
  };

  uint64_t address = 0;  // of the buffer, or of the whole surface
  Range levels, slices;

  // Where each byte is known: a buffer, or a linear image of one level. Otherwise `rows` is 0.
  uint64_t rows = 0;  // in each slice
  uint64_t row_bytes = 0;
  Pitch pitch;

  // The levels after the first of an image that software reads. Their bytes are known too.
  struct Later {
    int count = 0;
    uint32_t texel_bytes = 0;
    uint32_t base = 0;  // for abi::level_offset
    bool halves_slices = false;
  } later;
};

Extent extent_of_bytes(uint64_t address, uint64_t bytes);

// Exact for rectangles that lie side by side in pitched memory. An empty extent overlaps nothing.
bool overlap(const Extent& one, const Extent& other);

}  // namespace hipimage::detail
