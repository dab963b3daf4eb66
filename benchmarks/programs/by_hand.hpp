// Linear filters on raw pointers.
#pragma once

#include <type_traits>

#include "workloads.hpp"

namespace programs {

template <Format>
struct Texel;
template <>
struct Texel<Format::R32Float> {
  using Stored = float;
  static constexpr float kScale = 1;
  static PROGRAM_INLINE float code(Stored texel) { return texel; }
};
template <>
struct Texel<Format::R8Unorm> {
  using Stored = unsigned char;
  static constexpr float kScale = 1 / 255.0F;
  static PROGRAM_INLINE float code(Stored texel) { return texel; }
};
template <>
struct Texel<Format::Rgba32Float> {
  using Stored = float4;
  static constexpr float kScale = 1;
  static PROGRAM_INLINE float4 code(Stored texel) { return texel; }
};
template <>
struct Texel<Format::Rgba8Unorm> {
  using Stored = unsigned;
  static constexpr float kScale = 1 / 255.0F;
  static PROGRAM_INLINE float4 code(Stored texel) {
    return {float(texel & 255), float(texel >> 8 & 255), float(texel >> 16 & 255),
            float(texel >> 24)};
  }
};

// What a porter writes in an afternoon: each texel by itself, with weights of full precision.
template <class In>
struct Simple : Memory {
  using Of = Texel<In::kFormat>;
  using Value = decltype(Of::code({}));

  PROGRAM_INLINE Value texel(const int (&index)[3]) const {
    size_t place = 0;
    for (int axis = In::kAxes - 1; axis >= 0; --axis) {
      int at = index[axis];
      if (In::kAddress == Address::ClampToBorder && (at < 0 || at >= size[axis]))
        return Value(0.0F);
      if (In::kAddress == Address::ClampToEdge) at = min(max(at, 0), size[axis] - 1);
      if (In::kAddress == Address::Repeat) at = (at % size[axis] + size[axis]) % size[axis];
      place = place * size[axis] + at;
    }
    return Of::code(reinterpret_cast<const typename Of::Stored*>(texels)[place]);
  }

  PROGRAM_INLINE Value operator()(float x, float y = 0, float z = 0) const {
    float at[] = {x, y, z};
    int first[3] = {};
    for (int axis = 0; axis < In::kAxes; ++axis) {
      at[axis] = at[axis] * (In::kIsNormalized ? float(size[axis]) : 1) - 0.5F;
      first[axis] = int(floorf(at[axis]));
      at[axis] -= float(first[axis]);
    }
    Value values[1 << In::kAxes];
#pragma unroll
    for (int i = 0; i < 1 << In::kAxes; ++i) {
      values[i] = texel({first[0] + (i & 1), first[1] + (i >> 1 & 1), first[2] + (i >> 2)});
    }
#pragma unroll
    for (int axis = 0; axis < In::kAxes; ++axis) {
#pragma unroll
      for (int i = 0; i < 1 << (In::kAxes - 1 - axis); ++i) {
        values[i] = values[2 * i] + (values[2 * i + 1] - values[2 * i]) * at[axis];
      }
    }
    return values[0] * Of::kScale;
  }
};

// As fast as we can make it, for finite texels in under 16 MiB, axes of two texels or more, and
// repeats of a power of two. A clamped footprint has one address and fixed offsets from it.
template <class In>
struct Tuned : Memory {
  using Of = Texel<In::kFormat>;
  using Value = decltype(Of::code({}));
  static constexpr unsigned kBytes = sizeof(typename Of::Stored);

  static PROGRAM_INLINE float clamp(float value, float low, float high) {
#if defined(__AMDGCN__)
    return __builtin_amdgcn_fmed3f(value, low, high);
#else
    return fminf(fmaxf(value, low), high);
#endif
  }

  // One of two neighbours, which AMD loads together at any address.
  PROGRAM_INLINE Value texel(size_t further, unsigned offset, int side = 0) const {
    using Stored = typename Of::Stored;
    const auto* global = (const __attribute__((address_space(1))) char*)(size_t(texels) + further);
    const auto* first = (const char*)(global + offset);
#if defined(__AMDGCN__)
    if constexpr (In::kAddress != Address::Repeat && kBytes <= 4) {
      std::conditional_t<kBytes == 4, unsigned long long, unsigned short> pair;
      __builtin_memcpy(&pair, first, sizeof pair);
      using Bits = std::conditional_t<kBytes == 4, unsigned, unsigned char>;
      return Of::code(__builtin_bit_cast(Stored, Bits(pair >> 8 * kBytes * side)));
    }
#endif
    return Of::code(reinterpret_cast<const Stored*>(first)[side]);
  }

  PROGRAM_INLINE Value operator()(float x, float y = 0, float z = 0) const {
    const float at[] = {x, y, z};
    const unsigned pitch[] = {kBytes, kBytes * size[0], kBytes * size[0] * size[1]};
    unsigned offsets[3][2] = {};
    float weights[3][2];
#pragma unroll
    for (int axis = 0; axis < In::kAxes; ++axis) {
      float place = In::kIsNormalized ? fmaf(at[axis], float(size[axis]), -0.5F) : at[axis] - 0.5F;
      if (In::kAddress == Address::ClampToEdge) place = clamp(place, 0, float(size[axis] - 1));
      float first = floorf(place);
      if (In::kAddress != Address::Repeat) first = clamp(first, 0, float(size[axis] - 2));
      const float past = place - first;
      const bool fades = In::kAddress == Address::ClampToBorder;
      weights[axis][0] = fades ? clamp(1 - fabsf(past), 0, 1) : 1 - past;
      weights[axis][1] = fades ? clamp(1 - fabsf(past - 1), 0, 1) : past;
      const int mask = In::kAddress == Address::Repeat ? size[axis] - 1 : -1;
      for (int side = 0; side < 2; ++side) {
        offsets[axis][side] = __umul24((int(first) + side) & mask, pitch[axis]);
      }
    }
    Value values[1 << In::kAxes];
#pragma unroll
    for (int i = 0; i < 1 << In::kAxes; ++i) {
      const int a = i & 1, b = i >> 1 & 1, c = i >> 2;
      values[i] = In::kAddress == Address::Repeat
                      ? texel(0, offsets[0][a] + offsets[1][b] + offsets[2][c])
                      : texel(size_t(b) * pitch[1] + size_t(c) * pitch[2],
                              offsets[0][0] + offsets[1][0] + offsets[2][0], a);
    }
    // The first axis goes last, so that the two texels of a row stay together.
#pragma unroll
    for (int axis = In::kAxes - 1; axis >= 0; --axis) {
#pragma unroll
      for (int i = 0; i < 1 << axis; ++i) {
        values[i] = values[i] * weights[axis][0] + values[i + (1 << axis)] * weights[axis][1];
      }
    }
    return values[0] * Of::kScale;
  }
};

}  // namespace programs
