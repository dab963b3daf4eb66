// Puts a user's coordinates and offsets into the forms that both engines take.
#pragma once

#include <hipimage/detail/abi.hpp>
#include <hipimage/detail/cube.hpp>
#include <hipimage/detail/operations.hpp>
#include <hipimage/detail/shape.hpp>

namespace hipimage {
namespace detail {

// Coordinates, then the layer if there is one.
HIPIMAGE_DEVICE op::Int4 pack(int x, int layer = 0) { return {x, layer, 0, 0}; }
HIPIMAGE_DEVICE op::Int4 pack(int2 at, int layer = 0) { return {at.x, at.y, layer, 0}; }
HIPIMAGE_DEVICE op::Int4 pack(int3 at) { return {at.x, at.y, at.z, 0}; }
HIPIMAGE_DEVICE op::Float4 pack(float x) { return {x, 0, 0, 0}; }
HIPIMAGE_DEVICE op::Float4 pack(float2 at) { return {at.x, at.y, 0, 0}; }
HIPIMAGE_DEVICE op::Float4 pack(float3 at) { return {at.x, at.y, at.z, 0}; }

// The texture unit checks x against the width for every shape, so this puts a texel out of bounds
// without relying on how it treats a level, layer or sample that the image lacks.
HIPIMAGE_DEVICE op::Int4 outside_unless_below(op::Int4 position, int index, int count) {
  position.x = unsigned(index) < unsigned(count) ? position.x : -1;
  return position;
}

__attribute__((device, error("hipimage: a texel offset must be from -32 to 31"))) void
texel_offset_out_of_range();

HIPIMAGE_DEVICE int pack_offset(int x) {
  if (__builtin_constant_p(x) && (x < -32 || x > 31)) texel_offset_out_of_range();
  return x & 63;
}
HIPIMAGE_DEVICE int pack_offset(int2 by) { return pack_offset(by.x) | pack_offset(by.y) << 8; }
HIPIMAGE_DEVICE int pack_offset(int3 by) {
  return pack_offset(by.x) | pack_offset(by.y) << 8 | pack_offset(by.z) << 16;
}

// A step of a filtered read's coordinate, as a step within its layer or face.
template <abi::u32 kType>
HIPIMAGE_DEVICE op::Float4 gradient_in_slice(op::Float4 at, op::Float4 step) {
  return ShapeOf<kType>::kIsCube ? gradient_on_face(at, step) : step;
}

}  // namespace detail
}  // namespace hipimage
