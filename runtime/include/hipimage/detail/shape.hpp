// What each shape of image has.
#pragma once

#include <hipimage/detail/abi.hpp>

namespace hipimage {
namespace detail {

constexpr int kCubeFaces = 6;

constexpr bool is_cube(abi::Shape shape) {
  return shape == abi::Shape::ImageCube || shape == abi::Shape::ImageCubeArray;
}

constexpr bool is_array(abi::Shape shape) {
  return shape == abi::Shape::Image1DArray || shape == abi::Shape::Image2DArray ||
         shape == abi::Shape::ImageCubeArray || shape == abi::Shape::Image2DMSArray;
}

constexpr bool is_multisampled(abi::Shape shape) {
  return shape == abi::Shape::Image2DMS || shape == abi::Shape::Image2DMSArray;
}

// Of a texel's coordinate, without its layer or face.
constexpr int axes_of(abi::Shape shape) {
  return shape == abi::Shape::Image3D ? 3 : shape >= abi::Shape::Image2D ? 2 : 1;
}

// The same for a handle's type, as constants even in unoptimised code.
template <abi::u32 kType, abi::Shape kShape = abi::unpack(kType).shape>
struct ShapeOf {
  static constexpr int kAxes = axes_of(kShape);
  static constexpr bool kIsCube = is_cube(kShape);
  static constexpr bool kIsArray = is_array(kShape);
  static constexpr bool kIsMultisampled = is_multisampled(kShape);
  static constexpr bool kHasLevels = !kIsMultisampled && kShape != abi::Shape::ImageBuffer;
  // Its position has a layer or a face after the coordinates.
  static constexpr bool kIsLayered = kIsCube || kIsArray;
};

}  // namespace detail
}  // namespace hipimage
