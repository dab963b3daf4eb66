// Turns one coordinate into texel indices and a weight, by the numbers of a plan.
//
// The texels always lie within the image. A read near a border is that of the edge, faded into the
// border's colour by how far the position is beyond.
#pragma once

#include <hipimage/detail/software/math.hpp>
#include <hipimage/detail/software/plan.hpp>

namespace hipimage {
namespace detail {
namespace software {

// `images` is the coordinate that `texels` has.
HIPIMAGE_SOFTWARE float folded(float texels, float images, const Fold& fold) {
  HIPIMAGE_IN_THIS_ORDER
  const float periods = __builtin_floorf(weighted(images, fold.rate) + fold.phase);
  const float rest = __builtin_fmaf(-periods, fold.period, texels);
  return as_float(as_bits(rest) & fold.kept_bits);
}

// The two texels that a linear filter takes along an axis.
class Span {
 public:
  Span() = default;

  static HIPIMAGE_SOFTWARE Span of(float texels, const AxisPlan& axis) {
    HIPIMAGE_IN_THIS_ORDER
    const float free = texels + (kRounder - 0.5F);
    return {free, clamp(free, axis.low, axis.high)};
  }

  // The same for Address::ClampToEdge, with no number but the handle's own.
  static HIPIMAGE_SOFTWARE Span within_edges(float texels, float last) {
    HIPIMAGE_IN_THIS_ORDER
    const float held = clamp(texels - 0.5F, 0, last) + kRounder;
    return {held, held};
  }

  // A gather takes both texels, whatever their weights.
  HIPIMAGE_SOFTWARE void take_both(const AxisPlan& axis) {
    HIPIMAGE_IN_THIS_ORDER
    index[1] = index_of(clamp(free_ + 1, kRounder, axis.high + (kRounder - axis.low)));
  }

  // A repeat may have reached one texel past either end.
  HIPIMAGE_SOFTWARE void wrap(const AxisPlan& axis) {
    const u32 last = index_of(axis.high);
    index[0] = least(index[0], last);
    index[1] = least(index[1], index[1] + ~last);
  }

  // Of the second texel.
  HIPIMAGE_SOFTWARE float weight() const {
#if defined(__AMDGCN__)
    return __builtin_amdgcn_fractf(held_);
#else
    HIPIMAGE_IN_THIS_ORDER
    return held_ - as_float(as_bits(held_) & ~255U);
#endif
  }
  HIPIMAGE_SOFTWARE u32 steps() const { return as_bits(held_) & 255; }  // the same in 256ths

  // How far the clamp has moved the position.
  HIPIMAGE_SOFTWARE float beyond() const {
    HIPIMAGE_IN_THIS_ORDER
    return __builtin_fabsf(free_ - held_);
  }

  // Two neighbours within the row that include both texels.
  struct Pair {
    u32 bytes;     // from the row's start, for texels of four
    float weight;  // of the second
  };
  HIPIMAGE_SOFTWARE Pair pair(const AxisPlan& axis) const {
    HIPIMAGE_IN_THIS_ORDER
    const float first = as_float(least(as_bits(held_) & ~255U, as_bits(axis.high) - 256));
    return {bit_field(as_bits(first), 6, 16), held_ - first};
  }

  u32 index[2] = {0, 0};

 private:
  HIPIMAGE_SOFTWARE Span(float free, float held) : free_(free), held_(held) {
    HIPIMAGE_IN_THIS_ORDER
    // If the second has no weight, it is the first again, and so spoils nothing.
    index[0] = index_of(held), index[1] = index_of(held + 255 / 256.0F);
  }

  static HIPIMAGE_SOFTWARE u32 index_of(float rounded) {
    return bit_field(as_bits(rounded), 8, 14);
  }

  float free_ = 0, held_ = 0;  // the position with kRounder, before and after its clamp
};

}  // namespace software
}  // namespace detail
}  // namespace hipimage
