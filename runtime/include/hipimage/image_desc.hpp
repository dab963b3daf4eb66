// The values that describe images, views and parts of them.
#pragma once

#include <cstddef>
#include <limits>

#include <hipimage/format.hpp>
#include <hipimage/layout.hpp>

namespace hipimage {

// As in CUDA, a zero height, depth or layer count means that the image lacks that axis.
struct ImageDesc {
  Format format = Format::Undefined;
  int width = 0;
  int height = 0;
  int depth = 0;
  int layers = 0;  // with `cube`, the number of cubes, each stored as six faces
  int levels = 1;
  int samples = 1;
  bool cube = false;
  Layout layout = Layout::Native;
};

// As a count or a size: all that remains.
inline constexpr int kAll = std::numeric_limits<int>::max();

enum class Channel { Zero = 0, One = 1, R = 4, G, B, A };

// Where each channel that a kernel reads comes from.
struct Swizzle {
  Channel r = Channel::R;
  Channel g = Channel::G;
  Channel b = Channel::B;
  Channel a = Channel::A;
};

struct ViewDesc {
  Format format = Format::Undefined;  // another of the same size; Undefined keeps the image's
  int first_level = 0;
  int levels = kAll;
  int first_layer = 0;  // counts cubes in a cube array
  int layers = kAll;
  Swizzle swizzle = {};
};

// A box of texels in one level. Here each face of a cube is a layer: 6 * cube + face.
struct Region {
  int x = 0;
  int y = 0;
  int z = 0;
  int width = kAll;
  int height = kAll;
  int depth = kAll;
  int level = 0;
  int first_layer = 0;
  int layers = kAll;
};

// Distances in bytes between rows, and between layers or z slices. Zero means no padding.
struct Pitch {
  std::size_t row = 0;
  std::size_t slice = 0;
};

// A texel's value. A double holds any float, int or unsigned exactly.
struct Color {
  double r = 0;
  double g = 0;
  double b = 0;
  double a = 0;
};

enum class Resolve { Average, Min, Max, SampleZero };

// The number of levels in a whole mip chain.
constexpr int full_mip_levels(int width, int height = 0, int depth = 0) {
  int levels = 1;
  for (int sizes = width | height | depth; sizes > 1; sizes >>= 1) ++levels;
  return levels;
}

}  // namespace hipimage
