// How much memory the texture unit addresses for an image. AMD's addrlib is the reference.
#pragma once

#include <hipimage/detail/view.hpp>

#include "surface/units.hpp"

namespace hipimage::detail {

enum class Tiling { Linear, Thin4K, Thin64K, Thick64K, Thick4K };

// The value of the descriptor's sw_mode field.
int swizzle_mode(Generation generation, Tiling tiling, Format format = Format::Undefined);

struct Footprint {
  size_t size_bytes;
  size_t alignment;
  Pitch pitch;  // of the first level, for Tiling::Linear
};

constexpr size_t kLinearAlignment = 256;

// What the row pitch of a lone linear 2D level must be a multiple of.
constexpr size_t custom_pitch_alignment(Generation generation) {
  return generation == Generation::Gfx12 ? 128 : 256;
}

// These take a valid `desc`.
Footprint footprint(Generation generation, Tiling tiling, const ImageDesc& desc);
Tiling choose_tiling(Generation generation, const ImageDesc& desc);

// A tiled image is a run of slabs. Each holds every level of a few slices, the smallest level
// first.
struct Slab {
  size_t bytes;
  int slices;
  int first_level_in_tail;  // or the number of levels
};
Slab slab_of(Generation generation, Tiling tiling, const ImageDesc& desc);

// What a level has room for, which may be more than it holds.
Elements stored_elements(const ImageDesc& desc, int level);

}  // namespace hipimage::detail
