#include "surface/footprint.hpp"

#include "surface/shapes.hpp"

namespace hipimage::detail {
namespace {

struct BlockSize {
  size_t width, height, depth;
};

// Memory is laid out for sizes halved upwards, though a level's visible size is halved downwards.
size_t stored_size(int size, int level) {
  return (std::max(size, 1) + (size_t{1} << level) - 1) >> level;
}

size_t stored_slices(const ImageDesc& desc) {
  return desc.depth > 0 ? desc.depth : slices_of(desc);
}

Footprint linear_footprint(Generation generation, const ImageDesc& desc) {
  bool lone_slice = desc.depth == 0 && stored_slices(desc) == 1;
  size_t row_step = custom_pitch_alignment(generation), slice = 0;
  for (int level = 0; level < desc.levels; ++level) {
    // gfx12 has rows of 128 bytes, but pads a level as if they had 256 unless nothing follows it.
    size_t step = lone_slice && level == 0 ? row_step : kLinearAlignment;
    const Elements stored = stored_elements(desc, level);
    slice += round_up(stored.row_bytes(), step) * stored.rows;
  }
  return {slice * stored_slices(desc),
          kLinearAlignment,
          {round_up(elements_of(desc).row_bytes(), row_step), slice}};
}

bool is_thick(Tiling tiling) { return tiling == Tiling::Thick64K || tiling == Tiling::Thick4K; }

// A block's texels are shared out among the axes as evenly as powers of two allow.
BlockSize block_extent(Generation generation, Tiling tiling, int block_log2,
                       const ImageDesc& desc) {
  int samples_log2 = log2_of(desc.samples);
  int texels_log2 = block_log2 - log2_of(elements_of(desc).bytes_each);
  if (is_thick(tiling)) {
    const auto side = [&](int turn) {
      return size_t{1} << ((block_log2 + turn) / 3 - (block_log2 - texels_log2 + turn) / 3);
    };
    return {side(2), side(0), side(1)};
  }
  bool wide = generation == Generation::Gfx12 || samples_log2 % 2 == 0;
  int width_log2 = (texels_log2 + wide) / 2;
  return {size_t{1} << width_log2, size_t{1} << (texels_log2 - width_log2), 1};
}

int block_log2_of(Tiling tiling) {
  return tiling == Tiling::Thin4K || tiling == Tiling::Thick4K ? 12 : 16;
}

Footprint tiled_footprint(Generation generation, Tiling tiling, const ImageDesc& desc) {
  const Slab slab = slab_of(generation, tiling, desc);
  const size_t slabs = round_up(stored_slices(desc), slab.slices) / slab.slices;
  return {slabs * slab.bytes, size_t{1} << block_log2_of(tiling), {}};
}

}  // namespace

Elements stored_elements(const ImageDesc& desc, int level) {
  return elements_of(desc, stored_size(desc.width, level), stored_size(desc.height, level));
}

Slab slab_of(Generation generation, Tiling tiling, const ImageDesc& desc) {
  const int block_log2 = block_log2_of(tiling);
  BlockSize block = block_extent(generation, tiling, block_log2, desc);
  int most_levels_in_tail = tiling == Tiling::Thick64K  ? 10
                            : tiling == Tiling::Thick4K ? 5
                                                        : block_log2 - 4;
  BlockSize tail = block;
  (tiling == Tiling::Thick4K ? tail.height : tail.width) /= 2;
  size_t blocks = 0;
  int level = 0;
  for (; level < desc.levels; ++level) {
    const auto [width, height, bytes_each] = stored_elements(desc, level);
    blocks += round_up(width, block.width) / block.width *
              (round_up(height, block.height) / block.height);
    // The smallest levels share one block, the mip tail.
    if (width <= tail.width && height <= tail.height &&
        desc.levels - level <= most_levels_in_tail) {
      break;
    }
  }
  return {blocks << block_log2, int(block.depth), level};
}

int swizzle_mode(Generation generation, Tiling tiling, Format format) {
  // It has the same blocks as 64KB_R_X, and is what AMD's drivers use here.
  constexpr int k64KbDx = 26;
  if (is_compressed(format) && tiling == Tiling::Thin64K && generation != Generation::Gfx12)
    return k64KbDx;
  // Linear, 4KB_D_X, 64KB_R_X, 64KB_S_X, 4KB_S_X; on gfx12 linear, 4KB_2D, 64KB_2D, 64KB_3D,
  // 4KB_3D.
  constexpr int kModes[2][5] = {{kLinearTiling, 22, 27, 25, 21}, {kLinearTiling, 2, 3, 6, 5}};
  return kModes[generation == Generation::Gfx12][int(tiling)];
}

Footprint footprint(Generation generation, Tiling tiling, const ImageDesc& desc) {
  return tiling == Tiling::Linear ? linear_footprint(generation, desc)
                                  : tiled_footprint(generation, tiling, desc);
}

Tiling choose_tiling(Generation generation, const ImageDesc& desc) {
  if (desc.height == 0) return Tiling::Linear;
  if (desc.samples > 1) return Tiling::Thin64K;
  const auto size = [&](Tiling tiling) { return footprint(generation, tiling, desc).size_bytes; };
  const bool is_volume = desc.depth > 0;
  const Tiling large = is_volume ? Tiling::Thick64K : Tiling::Thin64K;
  const Tiling small = is_volume ? Tiling::Thick4K : Tiling::Thin4K;
  // Large blocks are what AMD's drivers prefer, until their padding costs a quarter. Rows are
  // slower to read than any, and are for an image so thin that small blocks too would cost more.
  constexpr size_t kPage = 4096;
  // No driver shows how a descriptor holds the pitch of compressed rows.
  if (desc.levels == 1 && !is_compressed(desc.format) &&
      size(small) > std::max(size(Tiling::Linear) * 5 / 4, kPage))
    return Tiling::Linear;
  const size_t least = desc.levels == 1 ? std::min(size(small), size(Tiling::Linear)) : size(small);
  return size(large) <= least * 5 / 4 ? large : small;
}

}  // namespace hipimage::detail
