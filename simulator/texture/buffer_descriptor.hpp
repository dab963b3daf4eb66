// The four-dword descriptor of a buffer, with its addressing and bounds.
#pragma once

#include <cstdint>

#include "common/bits.hpp"
#include "texture/format.hpp"

namespace hipimage::sim {

// The part that scalar loads use too.
struct BufferExtent {
  explicit BufferExtent(const uint32_t* words)
      : base(join(words[0], words[1] & 0xffff)),
        stride(field(words[1], 16, 14)),
        records(words[2]) {}

  uint64_t base;
  uint32_t stride;
  uint32_t records;
};

class Buffer : public BufferExtent {
 public:
  struct Position {
    uint32_t index;
    uint32_t offset;
    uint32_t scalar_offset;
    uint32_t lane;
  };

  // Throws a Fault for a descriptor that hardware would not take.
  Buffer(Generation generation, const uint32_t* words);

  TexelView texel_view() const;

  bool holds(const Position& at, uint32_t bytes) const {
    const uint64_t end = uint64_t{at.offset} + bytes;
    switch (bounds_) {
      case Bounds::IndexAndOffset:
        return index_of(at) < records && end <= stride;
      case Bounds::Index:
        return index_of(at) < records;
      case Bounds::Unchecked:
        return records != 0;
      case Bounds::Bytes:
        return end + at.scalar_offset <= records;
      default:
        return false;
    }
  }

  uint64_t address(const Position& at) const {
    const uint64_t index = index_of(at);
    const uint64_t start = base + at.scalar_offset;
    if (element_bytes_ == 0) return start + index * stride + at.offset;
    // Swizzled: the same element of several consecutive records lies together.
    const uint32_t within = at.offset & (element_bytes_ - 1);
    const uint64_t group = (index >> log2_group_) * stride + (at.offset - within);
    return start + (group << log2_group_) + (index & low_mask(log2_group_)) * element_bytes_ +
           within;
  }

 private:
  enum class Bounds { IndexAndOffset, Index, Unchecked, Bytes, Unbound };

  uint32_t index_of(const Position& at) const { return at.index + (adds_lane_ ? at.lane : 0); }

  Generation generation_;
  uint32_t swizzle_;
  uint32_t format_;
  uint32_t log2_group_;
  bool adds_lane_;
  Bounds bounds_;
  uint32_t element_bytes_ = 0;
};

}  // namespace hipimage::sim
