// The texels of one level that the general read takes.
#pragma once

#include <hipimage/detail/software/level.hpp>
#include <hipimage/detail/software/request.hpp>
#include <hipimage/detail/software/sampler_state.hpp>

namespace hipimage {
namespace detail {
namespace software {

// A texel from -1 to twice the size, or any if the mode does not repeat. One of a border is -1.
HIPIMAGE_SOFTWARE int apply_address_mode(Address mode, int index, int size) {
  const int mirrored = index ^ index >> 31, turned = least(mirrored, 2 * size - 1 - mirrored);
  const int single = mode == Address::MirrorClampToEdge ? mirrored : index;
  const int held = most(least(mode == Address::MirroredRepeat ? turned : single, size - 1), 0);
  const int wrapped = size - 1 - held, other = mode == Address::Repeat ? wrapped : held;
  const int outside = mode == Address::ClampToBorder ? -1 : other;
  return u32(index) < u32(size) ? index : outside;
}

// Bit n of a texel's number says which of the two it is along axis n.
template <u32 kType, u32 kMode>
class Footprint {
  using Read = KindOfRead<kType, kMode>;

 public:
  static constexpr int kCount = Read::kAxes > 1 ? 4 : 2;  // in one slice

  HIPIMAGE_SOFTWARE Footprint(const Level<kType>& level, SamplerState sampler, bool is_linear,
                              const Request& request) {
    const bool is_seamless = Read::kIsCube && sampler.is_seamless();
    int index[3][2] = {{}, {}, {request.slice, request.slice}};
#pragma unroll
    for (int axis = 0; axis < Read::kAxes; ++axis) {
      const int size = level.axes[axis].size;
      const Address mode = is_seamless ? Address::ClampToEdge : sampler.address(axis);
      const float at = is_seamless ? saturate(request.at[axis]) : request.at[axis];
      const int fixed = position_of(at, request.offset(axis), size, mode, is_linear,
                                    Read::kIsCube || sampler.is_normalized());
      steps |= u32(fixed & 255) << 8 * axis;
#pragma unroll
      for (int side = 0; side < 2; ++side) {
        const int free = (fixed + side * (Read::kGathers ? 256 : 255)) >> 8;
        const int held = apply_address_mode(mode, free, size);
        index[axis][side] = afresh(is_seamless && is_linear ? free : held);
      }
    }
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
      int at[3] = {index[0][i % 2], index[1][i / 2], index[2][0]};
      if (is_seamless && cross_edges(level.axes[0].size, at)) missing = 1U << i;
      of_border |= u32(at[0] | at[1] | at[2]) >> 31 << i;
      if (Read::kAxes > 2) of_border |= u32(at[0] | at[1] | index[2][1]) >> 31 << (kCount + i);
      texels[i] = level.template texel<true>(u32(most(at[0], 0)), u32(most(at[1], 0)),
                                             u32(most(at[2], 0)), level.pixel_bytes());
    }
    if (Read::kAxes > 2) {
      to_second_slice =
          (most(index[2][1], 0) - most(index[2][0], 0)) * (long long)level.slice_pitch();
    }
  }

  Pointer texels[kCount];         // all may be read
  long long to_second_slice = 0;  // bytes
  u32 steps = 0;                  // a byte for each axis: the second's weight, in 256ths
  u32 of_border = 0;              // a bit for each texel that the border's colour replaces
  u32 missing = 0;  // a bit for the texel past a cube's corner, where only three faces meet

 private:
  // In 256ths of a texel from the first one's centre, as on the texture unit.
  static HIPIMAGE_SOFTWARE int position_of(float at, int offset, int size, Address mode,
                                           bool is_linear, bool is_normalized) {
    HIPIMAGE_IN_THIS_ORDER
    const float extent = float(size * 256), exact = at * (is_normalized ? extent : 256);
    const float rounded = __builtin_rintf(exact), cut = __builtin_floorf(exact);
    float steps = is_linear ? rounded : cut;
    if (Read::kHasOffset) steps += float(offset * 256);

    constexpr float kFar = 1 << 26;
    const float rate = mode == Address::Repeat ? 1 : 0.5F, twice = 2 * extent;
    const float period = mode == Address::Repeat ? extent : twice;
    const float images = Read::kHasOffset ? (steps + 0.5F) * quick_reciprocal(extent) : at;
    const float periods = __builtin_floorf(images * rate);
    const float rest = clamp(__builtin_fmaf(-periods, period, steps), 0, period);
    const float held = clamp(steps, -kFar, kFar);
    const int fixed = int(u32(mode) <= u32(Address::MirroredRepeat) ? rest : held);
    return is_linear ? fixed - 128 : fixed & ~255;
  }

  // The direction to a texel past an edge selects the face beyond, and the texel on it. Directions
  // are in half texels from the cube's centre. Gives whether it is past two edges.
  static HIPIMAGE_SOFTWARE bool cross_edges(int size, int (&at)[3]) {
    const bool is_corner = u32(at[0]) >= u32(size) && u32(at[1]) >= u32(size);
    const int face = int(u32(at[2]) % kCubeFaces);
    const CubeFace next = cube_face(cube_direction(face, float(2 * at[0] + 1 - size),
                                                   float(2 * at[1] + 1 - size), float(size)));
    const auto index_of = [&](float along) HIPIMAGE_INLINED {
      return most(least((int(along) + size - 1) >> 1, size - 1), 0);
    };
    at[0] = index_of(next.s), at[1] = index_of(next.t), at[2] += int(next.index) - face;
    return is_corner;
  }
};

}  // namespace software
}  // namespace detail
}  // namespace hipimage
