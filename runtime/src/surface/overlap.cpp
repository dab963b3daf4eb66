#include "surface/overlap.hpp"

#include <algorithm>

#include "surface/shapes.hpp"

namespace hipimage::detail {
namespace {

using Range = Extent::Range;

bool intersect(Range one, Range other) {
  return std::max(one.first, other.first) <
         std::min(one.first + one.count, other.first + other.count);
}

Range row_of(const Extent& extent, uint64_t slice, uint64_t row) {
  return {
      extent.address + (extent.slices.first + slice) * extent.pitch.slice + row * extent.pitch.row,
      extent.row_bytes};
}

Range bounds_of(const Extent& extent) {
  uint64_t first = row_of(extent, 0, 0).first;
  Range last = row_of(extent, extent.slices.count - 1, extent.rows - 1);
  return {first, last.first + last.count - first};
}

// Rows ascend, so only the last one that starts before the end of `bytes` need be looked at.
bool touches(const Extent& extent, Range bytes) {
  uint64_t start = row_of(extent, 0, 0).first;
  if (bytes.first + bytes.count <= start) return false;
  uint64_t offset = bytes.first + bytes.count - 1 - start;
  auto steps = [&offset](uint64_t pitch, uint64_t count) {
    uint64_t taken = pitch == 0 ? 0 : std::min(offset / pitch, count - 1);
    offset -= taken * pitch;
    return taken;
  };
  uint64_t slice = steps(extent.pitch.slice, extent.slices.count);
  return intersect(row_of(extent, slice, steps(extent.pitch.row, extent.rows)), bytes);
}

Extent level_of(Extent extent, int level) {
  if (level == 0) return extent;
  const Extent::Later& later = extent.later;
  const int width = size_at_level(int(extent.row_bytes / later.texel_bytes), level);
  extent.address += uint64_t(abi::level_offset(later.base, level, width)) * later.texel_bytes;
  extent.row_bytes = uint64_t(width) * later.texel_bytes;
  extent.rows = size_at_level(int(extent.rows), level);
  if (later.halves_slices) extent.slices.count = size_at_level(int(extent.slices.count), level);
  return extent;
}

bool share_bytes(const Extent& one, const Extent& other) {
  if (!intersect(bounds_of(one), bounds_of(other))) return false;
  for (uint64_t slice = 0; slice < one.slices.count; ++slice) {
    for (uint64_t row = 0; row < one.rows; ++row) {
      if (touches(other, row_of(one, slice, row))) return true;
    }
  }
  return false;
}

}  // namespace

Extent extent_of_bytes(uint64_t address, uint64_t bytes) {
  if (bytes == 0) return {};
  return {address, {0, 1}, {0, 1}, 1, bytes, {}, {}};
}

bool overlap(const Extent& one, const Extent& other) {
  if (one.rows == 0 || other.rows == 0) {
    return one.address == other.address && intersect(one.levels, other.levels) &&
           intersect(one.slices, other.slices);
  }
  for (int i = 0; i <= one.later.count; ++i) {
    for (int j = 0; j <= other.later.count; ++j) {
      if (share_bytes(level_of(one, i), level_of(other, j))) return true;
    }
  }
  return false;
}

}  // namespace hipimage::detail
