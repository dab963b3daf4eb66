// Turns a user's coordinates into what the texture unit takes.
#pragma once

#include <hipimage/detail/abi.hpp>
#include <hipimage/detail/macros.hpp>
#include <hipimage/detail/operations.hpp>

namespace hipimage {
namespace detail {

// Coordinates, then the layer if there is one.
HIPIMAGE_DEVICE op::Int4 pack(int x, int layer = 0) { return {x, layer, 0, 0}; }
HIPIMAGE_DEVICE op::Int4 pack(int2 at, int layer = 0) { return {at.x, at.y, layer, 0}; }
HIPIMAGE_DEVICE op::Int4 pack(int3 at) { return {at.x, at.y, at.z, 0}; }
HIPIMAGE_DEVICE op::Float4 pack(float x, float layer = 0) { return {x, layer, 0, 0}; }
HIPIMAGE_DEVICE op::Float4 pack(float2 at, float layer = 0) { return {at.x, at.y, layer, 0}; }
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

// Filtered reads of every shape but cubes. The texture unit clamps a layer but does not round it.
struct FlatProjection {
  template <class Coord, class... Layer>
  static HIPIMAGE_DEVICE op::Float4 position(int /*layers*/, Coord at, Layer... layer) {
    return pack(at, __builtin_rintf(layer)...);
  }
  template <class Coord>
  static HIPIMAGE_DEVICE op::Float4 gradient(Coord /*at*/, Coord step) {
    return pack(step);
  }
};

// The texture unit takes a face and coordinates from 1 to 2 on it, with eight slices to a cube.
struct CubeProjection {
  static HIPIMAGE_DEVICE op::Float4 position(int /*layers*/, float3 to) {
    const Face face = face_of(to);
    return {face.s + 1.5F, face.t + 1.5F, face.index, 0};
  }

  // Its own clamp would land on another face.
  static HIPIMAGE_DEVICE op::Float4 position(int layers, float3 to, float layer) {
    op::Float4 result = position(layers, to);
    const float last = float(layers - 1);
    result.z += 8 * __builtin_fmaxf(0, __builtin_fminf(__builtin_rintf(layer), last));
    return result;
  }

  // The quotient rule on s = sc / (2 |major|), with the axes of the face that `to` selects.
  static HIPIMAGE_DEVICE op::Float4 gradient(float3 to, float3 step) {
    const Face face = face_of(to);
    const bool along_x = face.index < 2;
    const bool along_z = face.index >= 4;
    const bool along_y = !along_x && !along_z;
    const float sign = (int(face.index) & 1) != 0 ? -1 : 1;
    const float x = step.x, y = step.y, z = step.z;
    const float sc = along_x ? -sign * z : along_y ? x : sign * x;
    const float tc = along_y ? sign * z : -y;
    const float twice_major = 2 * sign * (along_x ? x : along_y ? y : z);
    return {(sc - face.s * twice_major) * face.scale, (tc - face.t * twice_major) * face.scale, 0,
            0};
  }

 private:
  struct Face {
    float index, s, t;  // s and t are from -0.5 to 0.5
    float scale;        // 1 / (2 |major|)
  };

  static HIPIMAGE_DEVICE Face face_of(float3 to) {
    const float x = to.x, y = to.y, z = to.z;
    const float scale = __builtin_amdgcn_rcpf(__builtin_fabsf(__builtin_amdgcn_cubema(x, y, z)));
    return {__builtin_amdgcn_cubeid(x, y, z), __builtin_amdgcn_cubesc(x, y, z) * scale,
            __builtin_amdgcn_cubetc(x, y, z) * scale, scale};
  }
};

}  // namespace detail
}  // namespace hipimage
