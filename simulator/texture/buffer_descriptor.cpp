#include "texture/buffer_descriptor.hpp"

#include "common/fault.hpp"

namespace hipimage::sim {

Buffer::Buffer(Generation generation, const uint32_t* words)
    : BufferExtent(words),
      generation_(generation),
      swizzle_(field(words[3], 0, 12)),
      format_(field(words[3], 12, generation == Generation::Gfx10 ? 7 : 6)),
      log2_group_(3 + field(words[3], 21, 2)),
      adds_lane_(field(words[3], 23, 1) != 0),
      bounds_(static_cast<Bounds>(field(words[3], 28, 2))) {
  if (const uint32_t type = field(words[3], 30, 2); type != 0) {
    fail("a buffer instruction was given an image's descriptor");
  }
  if (format_ == 0 && !adds_lane_) {
    bounds_ = Bounds::Unbound;
    return;
  }
  const uint32_t swizzling = field(words[1], 30, 2);
  if (generation == Generation::Gfx10) {
    if (field(words[3], 24, 1) == 0) fail("the buffer descriptor's resource_level must be 1");
    element_bytes_ = swizzling & 2 ? 4 : 0;
  } else {
    if (swizzling == 2) fail("the buffer descriptor's swizzle_enable has the reserved value 2");
    element_bytes_ = swizzling == 0 ? 0 : swizzling == 1 ? 4 : 16;
  }
  if (generation >= Generation::Gfx12 && field(words[3], 18, 2) != 0) {
    fail("the buffer descriptor's stride_scale is not simulated");
  }
  if (bounds_ == Bounds::Bytes && element_bytes_ != 0 && stride != 0) {
    bounds_ = Bounds::IndexAndOffset;
  }
}

TexelView Buffer::texel_view() const {
  if (bounds_ == Bounds::Unbound) return {};
  return {Format::find(generation_, format_), swizzle_};
}

}  // namespace hipimage::sim
