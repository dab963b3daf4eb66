// Turns one coordinate into texel indices and a weight. Like the texture unit, it works in 256ths
// of a texel.
#pragma once

#include <hipimage/detail/software/level.hpp>
#include <hipimage/sampler.hpp>

namespace hipimage {
namespace detail {
namespace software {

enum class Pick {
  Nearest,  // one texel
  Blend,    // two. If the second has no weight, it is the first again, and so spoils nothing
  Gather,   // two, whatever their weights
};

struct Span {
  int index[2];  // within the image, but with Address::ClampToBorder
  float weight;  // of the second
  u32 steps;     // the same in 256ths
};

// A texel from -1 to twice the size, or any if the mode does not repeat.
HIPIMAGE_SOFTWARE int apply_address_mode(Address mode, int index, int size) {
  if (mode == Address::ClampToBorder) return index;
  if (mode == Address::Repeat) return index < 0 ? size - 1 : index >= size ? 0 : index;
  if (mode == Address::MirroredRepeat) return most(least(index, 2 * size - 1 - index), 0);
  if (mode == Address::MirrorClampToEdge) return least(index ^ index >> 31, size - 1);
  return least(most(index, 0), size - 1);
}

// A sum with it has a texel's index in its middle bytes, and 256ths below. That rounds and converts
// faster than the instructions for it.
constexpr float kRounder = 1 << 15;

HIPIMAGE_SOFTWARE Span span_of_rounded(float rounded) {
  HIPIMAGE_IN_THIS_ORDER
  const u32 fixed = as_bits(rounded);
#if defined(__AMDGCN__)
  const float weight = __builtin_amdgcn_fractf(rounded);
#else
  const float weight = rounded - as_float(fixed & ~255U);
#endif
  return {
      {middle_bytes(fixed), middle_bytes(as_bits(rounded + 255 / 256.0F))}, weight, fixed & 255};
}

// Clamping the coordinate keeps both texels inside.
template <Pick kPick>
HIPIMAGE_SOFTWARE Span span_within_edges(float texels, float last) {
  HIPIMAGE_IN_THIS_ORDER
  if (kPick == Pick::Blend) return span_of_rounded(clamp(texels - 0.5F, 0, last) + kRounder);
  const int index = int(clamp(texels, 0, last));
  return {{index, index}, 0, 0};
}

HIPIMAGE_SOFTWARE Span repeating_span(float texels, float repeats, Axis axis) {
  HIPIMAGE_IN_THIS_ORDER
  const float size = axis.last + 1;
  // Counted from texel -1.
  Span span =
      span_of_rounded(clamp(__builtin_fmaf(-repeats, size, texels), 0, size) + (kRounder + 0.5F));
  const u32 first = u32(span.index[0] - 1), second = u32(span.index[1] - 1);
  span.index[0] = int(least(first, u32(axis.size - 1)));
  span.index[1] = int(least(second, second - u32(axis.size)));
  return span;
}

template <Pick kPick, bool kHasOffset>
HIPIMAGE_SOFTWARE Span span_of(float coordinate, int offset, Axis axis, Address mode,
                               bool normalized) {
  HIPIMAGE_IN_THIS_ORDER
  const float texels = normalized ? __builtin_fmaf(coordinate, axis.last, coordinate) : coordinate;
  if (kPick != Pick::Gather && !kHasOffset && mode == Address::ClampToEdge) {
    return span_within_edges<kPick>(texels, axis.last);
  }
  if (kPick == Pick::Blend && !kHasOffset && mode == Address::Repeat) {
    return repeating_span(texels, __builtin_floorf(coordinate), axis);
  }
  const float extent = (axis.last + 1) * 256;
  float steps =
      kPick == Pick::Nearest ? __builtin_floorf(texels * 256) : __builtin_rintf(texels * 256);
  if (kHasOffset) steps += float(offset * 256);

  constexpr float kFar = 1 << 24;
  float low = -kFar, high = kFar;
  if (mode == Address::Repeat || mode == Address::MirroredRepeat) {
    const bool mirrors = mode == Address::MirroredRepeat;
    const float images = kHasOffset ? steps / extent : coordinate;
    low = 0;
    high = mirrors ? 2 * extent : extent;
    steps = __builtin_fmaf(-__builtin_floorf(mirrors ? images / 2 : images), high, steps);
  }
  const int fixed = int(clamp(steps, low, high)) - (kPick == Pick::Nearest ? 0 : 128);
  const int second = (fixed + (kPick == Pick::Gather ? 256 : 255)) >> 8;
  return {{apply_address_mode(mode, fixed >> 8, axis.size),
           apply_address_mode(mode, second, axis.size)},
          float(fixed & 255) / 256,
          u32(fixed & 255)};
}

}  // namespace software
}  // namespace detail
}  // namespace hipimage
