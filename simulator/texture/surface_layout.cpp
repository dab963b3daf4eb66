#include "texture/surface_layout.hpp"

#include <algorithm>

#include "common/fault.hpp"

namespace hipimage::sim {
namespace {

constexpr uint32_t kLinear = 0;
constexpr uint32_t kLinearAlignment = 256;

constexpr uint32_t modes(std::initializer_list<int> numbers) {
  uint32_t set = 0;
  for (const int number : numbers) set |= 1U << number;
  return set;
}

// Sets of sw_mode values.
struct TilingModes {
  uint32_t by_axes[3];
  uint32_t multisampled;
  uint32_t thick;  // those whose blocks have depth, in a 3D image
  uint32_t z_order;
};

constexpr TilingModes kTilingModes[] = {
    {{modes({0, 24, 27}), modes({0, 1, 2, 5, 6, 9, 10, 17, 18, 21, 22, 24, 25, 26, 27}),
      modes({0, 5, 9, 17, 21, 24, 25, 26, 27})},
     modes({24, 27}),
     modes({5, 9, 17, 21, 25, 26}),
     modes({24})},
    {{modes({0, 24, 27}), modes({0, 2, 6, 10, 18, 22, 24, 26, 27, 28, 30, 31}),
      modes({0, 5, 9, 17, 21, 24, 25, 26, 27, 28, 29, 30, 31})},
     modes({24, 27, 28, 31}),
     modes({5, 9, 17, 21, 25, 26, 29, 30}),
     modes({24, 28})},
    {{modes({0, 1, 2, 3, 4}), modes({0, 1, 2, 3, 4}), modes({0, 2, 3, 4, 5, 6, 7})},
     modes({1, 2, 3, 4}),
     modes({5, 6, 7}),
     modes({})},
};

const TilingModes& modes_of(const SurfaceShape& shape) {
  return kTilingModes[static_cast<int>(shape.generation)];
}

uint32_t log2_block_size(const SurfaceShape& shape) {
  constexpr uint32_t kGfx12[] = {8, 8, 12, 16, 18, 12, 16, 18};
  constexpr uint32_t kEarlier[] = {8, 12, 16, 0, 16, 12, 16, 18};
  return shape.generation >= Generation::Gfx12 ? kGfx12[shape.sw_mode]
                                               : kEarlier[shape.sw_mode / 4];
}

// Memory is laid out for sizes rounded up, though a level's own size is rounded down.
uint32_t padded_extent(const SurfaceShape& shape, int axis, uint32_t level) {
  return divide_up(shape.extent[axis], uint64_t{1} << level);
}

uint32_t tail_capacity(uint32_t log2_block_bytes, bool thick) {
  const uint32_t bits = log2_block_bytes - (thick ? (log2_block_bytes - 8) / 3 : 0);
  return bits == 11 ? 5 : bits - 4;
}

// Z order is for depth and stencil, whose texels of one or two bytes enter the tail later.
bool tail_is_halved(const SurfaceShape& shape, int axis) {
  if ((modes_of(shape).z_order >> shape.sw_mode & 1) == 0 || shape.element_bytes > 2) return false;
  return axis == 0 || shape.element_bytes == 1 || shape.generation == Generation::Gfx11;
}

}  // namespace

SurfaceLayout::SurfaceLayout(const SurfaceShape& shape)
    : log2_samples(floor_log2(shape.samples)), log2_element(floor_log2(shape.element_bytes)) {
  const TilingModes& allowed = modes_of(shape);
  if (shape.samples > 1 && (allowed.multisampled >> shape.sw_mode & 1) == 0) {
    fail("a multisampled image cannot have sw_mode %u%s", shape.sw_mode,
         shape.sw_mode == kLinear ? " (linear)" : "");
  }
  if ((allowed.by_axes[shape.axes - 1] >> shape.sw_mode & 1) == 0) {
    fail("a %dD image cannot have sw_mode %u", shape.axes, shape.sw_mode);
  }
  shape.sw_mode == kLinear ? lay_out_linear(shape) : lay_out_tiled(shape);
}

void SurfaceLayout::set_size(const SurfaceShape& shape, uint64_t slab_blocks) {
  const uint64_t blocks = slab_blocks * divide_up(shape.extent[2], 1U << log2_block[2]);
  if (blocks > UINT32_MAX) fail("the image is larger than any allocation can be");
  blocks_per_slab = slab_blocks;
  reached_bytes = size_bytes = blocks << log2_block_bytes;
}

// A block is the unit of pitch. gfx12 halves that unit, yet leaves room for rows of 256
// bytes in every level that has another, or a slice, after it.
void SurfaceLayout::lay_out_linear(const SurfaceShape& shape) {
  log2_block_bytes = shape.generation >= Generation::Gfx12 ? 7 : 8;
  log2_block[0] = log2_block_bytes - log2_element;
  alignment = kLinearAlignment;
  const uint32_t unit = 1U << log2_block_bytes;
  const uint64_t given_pitch = uint64_t{shape.pitch} << log2_element;
  if (given_pitch % unit != 0) {
    fail("the pitch of %u bytes is not a multiple of %u", static_cast<uint32_t>(given_pitch), unit);
  }

  uint64_t blocks = 0;
  for (uint32_t level = shape.levels; level-- > 0;) {
    const uint64_t row_bytes = uint64_t{padded_extent(shape, 0, level)} << log2_element;
    const bool custom = level == 0 && given_pitch != 0;
    if (custom && shape.levels > 1 && given_pitch != align_up(row_bytes, unit)) {
      fail("an image with mip levels cannot have a pitch of its own");
    }
    levels[level].first_block = blocks;
    levels[level].blocks_per_row = divide_up(custom ? given_pitch : row_bytes, unit);
    const bool is_last_in_memory = level == 0 && shape.axes < 3 && shape.extent[2] == 1;
    const uint64_t room =
        custom ? given_pitch : align_up(row_bytes, is_last_in_memory ? unit : kLinearAlignment);
    blocks += room / unit * padded_extent(shape, 1, level);
  }
  set_size(shape, blocks);
  const auto [width, height, depth] = shape.extent;
  reached_bytes = uint64_t{block_of(levels[0], 0, height - 1, depth - 1)} * unit +
                  (uint64_t{width} << log2_element);
}

// A block's address bits go to its axes in turn.
void SurfaceLayout::choose_block(const SurfaceShape& shape, bool thick) {
  log2_block_bytes = log2_block_size(shape);
  const uint32_t bits = log2_block_bytes - log2_element - log2_samples;
  if (thick) {
    // A larger block grows along x, then z, then y. A larger texel shrinks it in the same order.
    const auto share = [&](uint32_t lead) {
      return (log2_block_bytes + lead) / 3 - (log2_element + lead) / 3;
    };
    log2_block = {share(2), share(0), share(1)};
  } else {
    const bool wide = shape.generation >= Generation::Gfx12 || log2_samples % 2 == 0;
    const uint32_t width = (bits + (wide ? 1 : 0)) / 2;
    log2_block = {width, bits - width, 0};
  }
  log2_strip = std::min(log2_block[0], 2U);
  scramble = shape.sw_mode & low_mask(bits + log2_samples);
}

void SurfaceLayout::lay_out_tiled(const SurfaceShape& shape) {
  const bool thick = shape.axes == 3 && (modes_of(shape).thick >> shape.sw_mode & 1) != 0;
  choose_block(shape, thick);
  alignment = uint64_t{1} << log2_block_bytes;
  const auto blocks_along = [&](int axis, uint32_t level) {
    return divide_up(padded_extent(shape, axis, level), 1U << log2_block[axis]);
  };
  if (shape.pitch > blocks_along(0, 0) << log2_block[0]) {
    fail("a tiled image cannot have a pitch of its own");
  }

  // The tail starts with the first level that fits in half a block.
  const int halved_axis = thick && log2_block_bytes % 3 == 0 ? 1 : 0;
  const auto fits_along = [&](int axis, uint32_t level) {
    const int halvings = (axis == halved_axis ? 1 : 0) + (tail_is_halved(shape, axis) ? 1 : 0);
    return padded_extent(shape, axis, level) <= 1U << log2_block[axis] >> halvings;
  };
  const auto fits_tail = [&](uint32_t level) {
    return shape.levels > 1 && log2_block_bytes > 8 &&
           shape.levels - level <= tail_capacity(log2_block_bytes, thick) && fits_along(0, level) &&
           fits_along(1, level);
  };
  uint32_t tail = 0;
  while (tail < shape.levels && !fits_tail(tail)) ++tail;
  place_tail(shape, tail, halved_axis);

  uint64_t blocks = tail < shape.levels ? 1 : 0;
  for (uint32_t level = tail; level-- > 0;) {
    levels[level].first_block = blocks;
    levels[level].blocks_per_row = blocks_along(0, level);
    blocks += blocks_along(0, level) * blocks_along(1, level);
  }
  set_size(shape, blocks);
}

// Each level takes half of what is left along one axis. The last line of texels holds the rest.
void SurfaceLayout::place_tail(const SurfaceShape& shape, uint32_t first_level, int halved_axis) {
  uint32_t along = 1U << log2_block[halved_axis];
  uint32_t across = 0;
  for (uint32_t level = first_level; level < shape.levels; ++level) {
    along /= 2;
    levels[level].origin_x = halved_axis == 0 ? along : across;
    levels[level].origin_y = halved_axis == 0 ? across : along;
    if (along == 0) across += padded_extent(shape, 1 - halved_axis, level);
  }
}

}  // namespace hipimage::sim
