// Between directions and the faces of a cube: +X, -X, +Y, -Y, +Z, -Z.
#pragma once

#include <hipimage/detail/fast_math.hpp>
#include <hipimage/detail/macros.hpp>
#include <hipimage/detail/operations.hpp>

namespace hipimage {
namespace detail {

// A direction in the axes of the face that it selects.
struct CubeFace {
  float index, s, t;
  float twice_major;
};

// s, t and the major coordinate of any vector, in the axes of a face. Neighbouring lanes often have
// different faces, so it chooses among plain values, which needs no branch.
HIPIMAGE_DEVICE op::Float4 on_cube_face(int face, op::Float4 v) {
  const float sign = (face & 1) != 0 ? -1 : 1, x = v.x, y = v.y, z = v.z, down = -y, back = -z;
  const bool is_x = face < 2, is_y = face >> 1 == 1;
  const float along = is_x ? back : x, other = is_y ? y : z, up = sign * z;
  return {(is_y ? 1 : sign) * along, is_y ? up : down, sign * (is_x ? x : other), 0};
}

// Its inverse.
HIPIMAGE_DEVICE op::Float4 cube_direction(int face, float s, float t, float major) {
  const float sign = (face & 1) != 0 ? -1 : 1, out = sign * major, down = -t, back = -s;
  const bool is_x = face < 2, is_y = face >> 1 == 1;
  const float along = (is_y ? 1 : sign) * s, other = is_y ? t : major;
  return {is_x ? out : along, is_y ? out : down, sign * (is_x ? back : other), 0};
}

HIPIMAGE_DEVICE CubeFace cube_face(op::Float4 to) {
#if defined(__AMDGCN__)
  return {__builtin_amdgcn_cubeid(to.x, to.y, to.z), __builtin_amdgcn_cubesc(to.x, to.y, to.z),
          __builtin_amdgcn_cubetc(to.x, to.y, to.z),
          __builtin_fabsf(__builtin_amdgcn_cubema(to.x, to.y, to.z))};
#else
  const float x = __builtin_fabsf(to.x), y = __builtin_fabsf(to.y), z = __builtin_fabsf(to.z);
  const int face = z >= x && z >= y ? 4 + (to.z < 0) : y >= x ? 2 + (to.y < 0) : to.x < 0;
  const op::Float4 on_face = on_cube_face(face, to);
  return {float(face), on_face.x, on_face.y, 2 * on_face.z};
#endif
}

struct FacePlace {
  float s, t;  // from `from` to one more
  float face;
};

// Where a direction meets its face. Between 1 and 2 all of the face has one precision.
HIPIMAGE_DEVICE FacePlace place_on_face(op::Float4 to, float from = 0) {
  const CubeFace face = cube_face(to);
  const float scale = quick_reciprocal(face.twice_major);
  const auto place = [&](float along) __attribute__((always_inline)) {
    HIPIMAGE_IN_THIS_ORDER
    return __builtin_fmaf(along, scale, 1.5F) - (1 - from);
  };
  return {place(face.s), place(face.t), face.index};
}

// How that place moves with the direction: the quotient rule on s = sc / (2 |major|).
HIPIMAGE_DEVICE op::Float4 gradient_on_face(op::Float4 to, op::Float4 step) {
  const CubeFace face = cube_face(to);
  const float scale = quick_reciprocal(face.twice_major);
  const op::Float4 moved = on_cube_face(int(face.index), step);
  const float shrinking = 2 * moved.z * scale;
  return {__builtin_fmaf(-face.s, shrinking, moved.x) * scale,
          __builtin_fmaf(-face.t, shrinking, moved.y) * scale, 0, 0};
}

}  // namespace detail
}  // namespace hipimage
