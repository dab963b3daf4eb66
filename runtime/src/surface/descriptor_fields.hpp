// Where each generation keeps the fields of its image and buffer descriptors.
#pragma once

#include <array>
#include <cstdint>

#include <hipimage/detail/view.hpp>

namespace hipimage::detail {

using Descriptor = std::array<uint32_t, 8>;

// Counted over the whole descriptor. A width of zero means that the generation lacks the field.
struct BitField {
  int first_bit, width;
};

struct ImageFields {
  BitField format, width_minus_one, height_minus_one, base_level, last_level, max_mip;
  BitField last_slice;       // or the depth less one
  BitField pitch_minus_one;  // overlaps last_slice, for images that have no slices
  BitField resource_level, max_uncompressed_block;

  BitField base_address{0, 40}, dst_sel{96, 12}, sw_mode{116, 5}, bc_swizzle{121, 3}, type{124, 4};
  BitField base_array{144, 13}, perf_mod{180, 3};
};

struct BufferFields {
  BitField format, resource_level;

  BitField base_address{0, 48}, stride{48, 14}, records{64, 32}, dst_sel{96, 12};
};

// clang-format off
inline constexpr ImageFields kImageFields[] = {
//   format   width     height    base_level last_level max_mip  last_slice  pitch     resource  block
    {{52, 9}, {62, 14}, {78, 14}, {108, 4},  {112, 4}, {164, 4}, {128, 13}, {128, 14}, {95, 1}, {}},        // gfx10.3
    {{52, 8}, {62, 14}, {78, 14}, {108, 4},  {112, 4}, {48, 4},  {128, 13}, {128, 14}, {},      {}},        // gfx11
    {{49, 8}, {62, 16}, {78, 16}, {57, 5},   {111, 5}, {44, 5},  {128, 14}, {128, 16}, {},      {207, 1}},  // gfx12
};
inline constexpr BufferFields kBufferFields[] = {
    {{108, 7}, {120, 1}},  // gfx10.3
    {{108, 6}, {}},        // gfx11
    {{108, 6}, {}},        // gfx12
};
// clang-format on

// In dword 6.
constexpr uint32_t kGfx12BlockSize = 1 << 15, kGfx12Compression = 1 << 21;

constexpr const ImageFields& image_fields(Generation generation) {
  return kImageFields[int(generation)];
}

constexpr const BufferFields& buffer_fields(Generation generation) {
  return kBufferFields[int(generation)];
}

// No field spans more than two dwords.
constexpr uint64_t get(const Descriptor& descriptor, BitField field) {
  size_t dword = field.first_bit / 32;
  uint64_t high = dword + 1 < descriptor.size() ? descriptor[dword + 1] : 0;
  return (high << 32 | descriptor[dword]) >> field.first_bit % 32 &
         ((uint64_t{1} << field.width) - 1);
}

}  // namespace hipimage::detail
