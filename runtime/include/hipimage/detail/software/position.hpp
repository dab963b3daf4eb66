// Where a filtered read is, in the terms of the software sampler.
#pragma once

#include <hipimage/detail/cube.hpp>
#include <hipimage/detail/shape.hpp>
#include <hipimage/detail/software/math.hpp>

namespace hipimage {
namespace detail {
namespace software {

struct Slice {
  int index;  // among all layers and faces
  int face;
};

struct Position {
  Float4 at;  // within the slice; on a cube's face, from 0 to 1
  Slice slice;
};

template <u32 kType>
HIPIMAGE_SOFTWARE Position position_of(const abi::ImageWords& image, Float4 at, float layer) {
  using Shape = ShapeOf<kType>;
  const float last = float(most(image.layers - 1, 0));
  const int held = Shape::kIsArray ? int(clamp(__builtin_rintf(layer), 0, last)) : 0;
  if (!Shape::kIsCube) return {at, {held, 0}};
  const FacePlace place = place_on_face(at);
  const int face = int(place.face);
  return {{place.s, place.t, 0, 0}, {kCubeFaces * held + face, face}};
}

}  // namespace software
}  // namespace detail
}  // namespace hipimage
