// What a texture or surface object points to in device memory. The runtime writes it once.
// Built programs depend on the layout, so members are only ever added at the end.
//
// There are three shapes beside the buffer: a 1D array is a 2D image of one row, since programs mix
// the two freely, and a cube is an array of faces, since CUDA filters each face by itself.
#pragma once

#include <hipimage/detail/abi.hpp>
#include <hipimage/detail/scalar.hpp>
#include <hipimage/detail/software/plan.hpp>

namespace hipimage {
namespace detail {
namespace drop_in {

using abi::u32;

// TextureWords::kind is an abi::Shape and these, so that one comparison finds all that is unusual.
constexpr u32 kShapeBits = 255;
constexpr u32 kReadBySoftware = 1 << 8;
constexpr u32 kHasOwnBorder = 1 << 9;            // of a colour other than zero
constexpr u32 kBlendsLevelsAtLodZero = 1 << 10;  // by its bias or clamps, and is read by software

// As in HIP, a 2D image is also an array of one layer, and an array is also its first layer.
constexpr u32 axes_of(abi::Shape shape) {
  return shape == abi::Shape::ImageBuffer ? 1 : shape == abi::Shape::Image3D ? 3 : 2;
}

// The two bits that a software::Plan's path has to spare.
constexpr u32 path_of(abi::Shape shape) { return axes_of(shape) << 30; }

struct TextureWords {
  abi::ImageWords for_texture_unit;  // null under kReadBySoftware
  abi::SamplerWords sampler;
  u32 kind = 0;
  float first_row = 0;  // the coordinate of its middle
  int last_cube = 0;
  // Software reads all integers as unsigned. A signed one has its sign this far from the top bit.
  u32 sign_distance = 0;
  u32 border[4] = {0, 0, 0, 0};
  abi::ImageWords for_software;
  // The level that a level of detail of zero reads after the bias and clamps.
  abi::ImageWords at_lod_zero;
  // For that level. Its path also has the shape, as `path_of` gives it.
  software::Plan plan = {};
  u32 lod_at_zero = 0;  // in 256ths of a level
};

struct SurfaceWords {
  abi::ImageWords image;  // in raw_format(texel_bytes)
  abi::Shape shape = abi::Shape::Absent;
  int texel_bytes = 0;
};

enum class ObjectState : u32 { Texture = 0x74786574, Surface = 0x66727573, Destroyed = 0x64616564 };

// An object is the address of one.
struct ObjectSlot {
  char words[508];
  ObjectState state;
};

}  // namespace drop_in
}  // namespace detail
}  // namespace hipimage
