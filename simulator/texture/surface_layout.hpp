// Where an image's texels lie.
//
// Blocks, mip chains, sizes and alignments are those of AMD's address library, and so is every
// address in a linear image. The order inside a tiled block is the simulator's own: columns four
// texels wide, scrambled by the tiling mode. So code that assumes any order gets wrong texels.
#pragma once

#include <array>
#include <cstdint>

#include "common/bits.hpp"
#include "common/gpu_model.hpp"

namespace hipimage::sim {

using Extent = std::array<uint32_t, 3>;

constexpr uint32_t kMaxLevels = 17;

struct SurfaceShape {
  Generation generation = Generation::Gfx10;
  uint32_t sw_mode = 0;
  int axes = 2;
  uint32_t element_bytes = 4;
  uint32_t samples = 1;
  Extent extent{1, 1, 1};  // the third is the depth, or the number of layers
  uint32_t levels = 1;
  uint32_t pitch = 0;  // in texels; zero for the usual one
};

struct LevelLayout {
  uint32_t first_block = 0;  // within a slab, which is a layer or a block's depth of slices
  uint32_t blocks_per_row = 0;
  // The smallest levels share a block.
  uint32_t origin_x = 0;
  uint32_t origin_y = 0;
};

struct SurfaceLayout {
  SurfaceLayout() = default;
  // Throws a Fault if the hardware has no such surface.
  explicit SurfaceLayout(const SurfaceShape& shape);

  uint32_t block_of(const LevelLayout& level, uint32_t x, uint32_t y, uint32_t z) const {
    return (z >> log2_block[2]) * blocks_per_slab + level.first_block +
           (y >> log2_block[1]) * level.blocks_per_row + (x >> log2_block[0]);
  }

  uint32_t byte_in_block(const LevelLayout& level, uint32_t x, uint32_t y, uint32_t z,
                         uint32_t sample) const {
    const uint32_t column = (x + level.origin_x) & ((1U << log2_block[0]) - 1);
    const uint32_t row = (y + level.origin_y) & ((1U << log2_block[1]) - 1);
    const uint32_t slice = z & ((1U << log2_block[2]) - 1);
    const uint32_t strip = (slice << log2_block[0] | column) >> log2_strip;
    const uint32_t run = (strip << log2_block[1] | row) << log2_samples | sample;
    return ((run << log2_strip | (column & ((1U << log2_strip) - 1))) ^ scramble) << log2_element;
  }

  uint32_t log2_block_bytes = 0;
  Extent log2_block{};
  uint32_t log2_strip = 0;
  uint32_t log2_samples = 0;
  uint32_t log2_element = 0;
  uint32_t scramble = 0;
  uint32_t blocks_per_slab = 0;
  std::array<LevelLayout, kMaxLevels> levels{};

  uint64_t size_bytes = 0;
  // Less than the size only for a linear image, whose last row needs no padding.
  uint64_t reached_bytes = 0;
  uint64_t alignment = 0;

 private:
  void lay_out_linear(const SurfaceShape& shape);
  void lay_out_tiled(const SurfaceShape& shape);
  void choose_block(const SurfaceShape& shape, bool thick);
  void place_tail(const SurfaceShape& shape, uint32_t first_level, int halved_axis);
  void set_size(const SurfaceShape& shape, uint64_t slab_blocks);
};

}  // namespace hipimage::sim
