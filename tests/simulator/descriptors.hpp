// Writes descriptors for the tests, dword by dword. It checks nothing, so that it can write bad
// ones.
#pragma once

#include <array>
#include <cstdint>

namespace descriptors {

enum Type : uint32_t { k1D = 8, k2D, k3D, kCube, k1DArray, k2DArray, kMsaa, kMsaaArray };

struct Format {
  uint32_t on_gfx10, later;
  uint32_t number(int generation) const { return generation == 10 ? on_gfx10 : later; }
};

constexpr Format kR8Unorm{1, 1}, kR8Snorm{2, 2}, kR16Unorm{7, 7}, kR32Uint{20, 20},
    kR32Sint{21, 21}, kR32Float{22, 22}, kRg11B10Float{36, 30}, kRgb10A2Unorm{50, 36},
    kRgba8Unorm{56, 42}, kRgba8Snorm{57, 43}, kRgba8Uint{60, 46}, kRgba8Sint{61, 47},
    kRgba16Float{71, 57}, kRgba32Float{77, 63}, kRgba8Srgb{130, 66}, kR5G6B5Unorm{133, 68};

// From "XYZW", "ZYXW", "X001" and the like.
constexpr uint32_t swizzle(const char* letters) {
  uint32_t bits = 0;
  for (int i = 0; i < 4; ++i) {
    const char c = letters[i];
    bits |= (c == 'W' ? 7 : c >= 'X' ? 4 + c - 'X' : c - '0') << 3 * i;
  }
  return bits;
}

// The tiling with blocks of 64 KiB that takes any shape.
constexpr uint32_t tiled(int generation) { return generation == 12 ? 3 : 27; }

struct Image {
  Format format = kR32Float;
  uint32_t width = 1;
  uint32_t height = 1;
  Type type = k2D;
  uint32_t depth_field = 0;
  uint32_t last_level = 0;
  uint32_t max_mip = last_level;
  uint32_t sw_mode = 0;
  uint32_t select = swizzle("X001");
  uint32_t base_level = 0;
  uint32_t base_array = 0;
  uint32_t bc_swizzle = 0;

  std::array<uint32_t, 8> encode(int generation, uint64_t address) const {
    std::array<uint32_t, 8> words{static_cast<uint32_t>(address >> 8),
                                  static_cast<uint32_t>(address >> 40) | (width - 1) << 30,
                                  (width - 1) >> 2 | (height - 1) << 14,
                                  select | sw_mode << 20 | bc_swizzle << 25 | type << 28,
                                  depth_field | base_array << 16};
    if (generation == 12) {
      words[1] |= max_mip << 12 | format.later << 17 | base_level << 25;
      words[3] |= last_level << 15;
      return words;
    }
    words[1] |= format.number(generation) << 20 | (generation == 11 ? max_mip << 16 : 0);
    words[3] |= base_level << 12 | last_level << 16;
    if (generation == 10) words[2] |= 1U << 31, words[5] = max_mip << 4;
    return words;
  }
};

enum Address : uint32_t { kRepeat, kMirror, kEdge, kMirrorOnce, kHalfBorder, kBorder = 6 };
enum Filter : uint32_t { kNearest, kLinear, kAnisotropic = 3 };

struct Sampler {
  Filter filter = kLinear;
  Address address = kEdge;
  bool unnormalized = false;
  uint32_t mip_filter = 2;
  uint32_t comparison = 0;
  uint32_t reduction = 0;
  uint32_t border = 0;
  uint32_t log2_anisotropy = 0;
  bool truncates = false;
  bool seams = false;
  // In 256ths.
  uint32_t min_lod = 0;
  uint32_t max_lod = 4095;
  int32_t bias = 0;

  std::array<uint32_t, 4> encode(int generation) const {
    return {address * 0111 | log2_anisotropy << 9 | comparison << 12 |
                uint32_t{unnormalized} << 15 | uint32_t{truncates} << 27 | uint32_t{seams} << 28 |
                reduction << 29,
            min_lod | max_lod << (generation == 12 ? 13 : 12),
            (bias & 0x3fff) | filter << 20 | filter << 22 | mip_filter << 26, border << 30};
  }
};

}  // namespace descriptors
