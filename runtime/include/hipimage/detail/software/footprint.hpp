// The texels of one level that a filtered read takes.
#pragma once

#include <hipimage/detail/cube.hpp>
#include <hipimage/detail/software/addressing.hpp>
#include <hipimage/detail/software/level.hpp>
#include <hipimage/detail/software/position.hpp>
#include <hipimage/detail/software/sampler_state.hpp>

namespace hipimage {
namespace detail {
namespace software {

// Bit n of a texel's number says which of the two it is along axis n.
template <int kAxes>
struct Footprint {
  static constexpr int kCount = 1 << kAxes;

  Pointer texels[kCount];
  float weights[3];
  u32 steps[3];     // the same in 256ths
  bool has_border;  // the same in all lanes
  u32 border;       // a bit for each texel that the border colour replaces
  u32 missing;      // a bit for the texel past a cube's corner, where only three faces meet
};

template <u32 kType, Pick kPick, bool kHasOffset>
class FootprintFinder {
  using Shape = ShapeOf<kType>;

 public:
  using Result = Footprint<kPick == Pick::Nearest ? 0 : Shape::kAxes>;

  // `offsets` is from pack_offset.
  static HIPIMAGE_SOFTWARE Result find(const abi::ImageWords& image, const SamplerState& sampler,
                                       u32 level_index, Position position, int offsets) {
    const Level<kType> level(image, level_index);
    const bool seamless = Shape::kIsCube && sampler.is_seamless();
    Result result = {};
    Span spans[3] = {};
#pragma unroll
    for (int axis = 0; axis < Shape::kAxes; ++axis) {
      Address mode = sampler.address(axis);
      float coordinate = position.at[axis];
      if (seamless) {
        mode = kPick == Pick::Nearest ? Address::ClampToEdge : Address::ClampToBorder;
        coordinate = saturate(coordinate);
      }
      const int offset = int(u32(offsets) << (26 - 8 * axis)) >> 26;
      spans[axis] = span_of<kPick, kHasOffset>(coordinate, offset, level.axes[axis], mode,
                                               Shape::kIsCube || sampler.is_normalized());
      result.weights[axis] = spans[axis].weight;
      result.steps[axis] = spans[axis].steps;
      result.has_border |= mode == Address::ClampToBorder;
    }
    if (result.has_border) result.border = mark_border(level, spans);

    const int slice = position.slice.index;
#pragma unroll
    for (int i = 0; i < Result::kCount; ++i) {
      result.texels[i] = level.pixel(spans[0].index[i & 1], spans[1].index[i >> 1 & 1],
                                     Shape::kAxes > 2 ? spans[2].index[i >> 2] : slice);
    }
    if (Shape::kIsCube && kPick != Pick::Nearest && seamless) {
      if (result.border != 0) cross_edges(level, spans, position.slice.face, slice, result);
      result.has_border = false;
    }
    return result;
  }

 private:
  // Also moves the texels that are outside to the nearest within, which may be read.
  static HIPIMAGE_SOFTWARE u32 mark_border(const Level<kType>& level, Span (&spans)[3]) {
    constexpr u32 kAll = (1U << Result::kCount) - 1;
    u32 border = 0;
#pragma unroll
    for (int axis = 0; axis < Shape::kAxes; ++axis) {
      const u32 firsts = axis == 0 ? 0x55 : axis == 1 ? 0x33 : 0x0f;
#pragma unroll
      for (int side = 0; side < 2; ++side) {
        int& index = spans[axis].index[side];
        if (u32(index) >= u32(level.axes[axis].size)) {
          border |= (side == 0 ? firsts : ~firsts) & kAll;
        }
        index = apply_address_mode(Address::ClampToEdge, index, level.axes[axis].size);
      }
    }
    return border;
  }

  // The direction to a texel past an edge selects the face beyond, and the texel on it. Directions
  // are in half texels from the cube's centre.
  static HIPIMAGE_SOFTWARE void cross_edges(const Level<kType>& level, const Span (&spans)[3],
                                            int face, int slice, Result& result) {
    const int size = level.axes[0].size;
    // Only one side of each axis can be outside, and then so are both texels on that side.
    const auto is_past = [&](u32 side) { return (result.border & side) == side; };
    const bool past[2][2] = {{is_past(0x5), is_past(0xa)}, {is_past(0x3), is_past(0xc)}};
    const auto from_centre = [&](int axis, int side) {
      const int index = spans[axis].index[side] + (past[axis][side] ? 2 * side - 1 : 0);
      return float(2 * index + 1 - size);
    };
    const auto index_of = [&](float along) { return least((int(along) + size - 1) / 2, size - 1); };
#pragma unroll
    for (int i = 0; i < Result::kCount; ++i) {
      const int x = i & 1, y = i >> 1 & 1;
      const CubeFace next =
          cube_face(cube_direction(face, from_centre(0, x), from_centre(1, y), float(size)));
      result.texels[i] = level.pixel(most(index_of(next.s), 0), most(index_of(next.t), 0),
                                     slice - face + int(next.index));
      if (past[0][x] && past[1][y]) result.missing = 1U << i;
    }
  }
};

}  // namespace software
}  // namespace detail
}  // namespace hipimage
