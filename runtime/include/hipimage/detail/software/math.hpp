// Arithmetic that the software sampler needs from each kind of GPU.
#pragma once

#include <hipimage/detail/fast_math.hpp>
#include <hipimage/detail/operations.hpp>
#include <hipimage/detail/software/float_bits.hpp>

// Without optimisation, each inlined copy would have stack slots of its own.
#if defined(__OPTIMIZE__)
#define HIPIMAGE_INLINED __attribute__((always_inline))
#else
#define HIPIMAGE_INLINED
#endif
#define HIPIMAGE_SOFTWARE __attribute__((device)) HIPIMAGE_INLINED inline
// For what is rare. It reads only memory that does not change, and is no tail call, so that it need
// save no register.
#define HIPIMAGE_OUT_OF_LINE __attribute__((device, noinline, const, not_tail_called))

namespace hipimage {
namespace detail {
namespace software {

using abi::u32;
using abi::u64;
using op::Float4;  // a texel's channels; integers keep their bits in it
using op::Int4;
using Float2 = float __attribute__((ext_vector_type(2)));
using Bits = u32 __attribute__((ext_vector_type(4)));

// A texel's first channels alone, so that no code is spent on the others where branches meet.
template <int kChannels>
struct Narrow {
  using Type = Float4;
  static HIPIMAGE_SOFTWARE Type of(Float4 texel) { return texel; }
};
template <>
struct Narrow<1> {
  using Type = float;
  static HIPIMAGE_SOFTWARE Type of(Float4 texel) { return texel.x; }
};
template <>
struct Narrow<2> {
  using Type = Float2;
  static HIPIMAGE_SOFTWARE Type of(Float4 texel) { return texel.xy; }
};
HIPIMAGE_SOFTWARE Float4 widened(float texel) { return {texel, 0, 0, 0}; }
HIPIMAGE_SOFTWARE Float4 widened(Float2 texel) { return {texel.x, texel.y, 0, 0}; }
HIPIMAGE_SOFTWARE Float4 widened(Float4 texel) { return texel; }

template <class T>
HIPIMAGE_SOFTWARE T least(T a, T b) {
  return a < b ? a : b;
}
template <class T>
HIPIMAGE_SOFTWARE T most(T a, T b) {
  return a > b ? a : b;
}

// The same value, of which nothing is worked out ahead of a loop and then held in registers.
template <class T>
HIPIMAGE_SOFTWARE T afresh(T value) {
#if defined(__AMDGCN__)
  __asm__ volatile("" : "+v"(value));
#endif
  return value;
}

// A NaN becomes `low`.
HIPIMAGE_SOFTWARE float clamp(float value, float low, float high) {
#if defined(__AMDGCN__)
  if (!__builtin_constant_p(value)) return __builtin_amdgcn_fmed3f(value, low, high);
#endif
  return __builtin_fminf(__builtin_fmaxf(value, low), high);
}

HIPIMAGE_SOFTWARE float saturate(float value) {
#if defined(__NVPTX__)
  return __nvvm_saturate_f(value);
#else
  return clamp(value, 0, 1);
#endif
}

// In one instruction, which the compiler would split in order to merge a part with a later shift.
HIPIMAGE_SOFTWARE u32 bit_field(u32 word, u32 first, u32 count) {
#if defined(__AMDGCN__)
  return __builtin_amdgcn_ubfe(word, first, count);
#else
  return word >> first & ((1U << count) - 1);
#endif
}

// A product that is zero if the weight is, even beside an infinity or a NaN.
#if defined(__AMDGCN__)
__attribute__((device, const)) float legacy_product(float,
                                                    float) __asm__("llvm.amdgcn.fmul.legacy");

HIPIMAGE_SOFTWARE float weighted(float value, float weight) {
  u32 bits = as_bits(value);
#if __FINITE_MATH_ONLY__
  // Without the plugin, LLVM would make it an ordinary product.
  bits &= afresh(as_bits(weight) << 1) != 0 ? ~0U : 0;
#endif
  return legacy_product(as_float(bits), weight);
}
#else
HIPIMAGE_SOFTWARE float weighted(float value, float weight) {
  return weight == 0 ? 0 : value * weight;
}
#endif

// A field of 16 bits at most, as a float.
template <int kShift, int kBits>
HIPIMAGE_SOFTWARE float float_of_field(u32 word) {
  HIPIMAGE_IN_THIS_ORDER
#if defined(__NVPTX__)
  // NVIDIA converts bytes at an eighth of the rate at which it adds.
  if (kBits % 8 == 0) {
    constexpr u32 kSelector = 0x7400 | (kBits == 8 ? 4 : kShift / 8 + 1) << 4 | kShift / 8;
    return as_float(__nvvm_prmt(word, 0x4b000000, kSelector)) - (1 << 23);
  }
#endif
  return float(word >> kShift & ((1U << kBits) - 1));
}

// Fused whatever the compiler's options, so that every GPU gives the same bits.
HIPIMAGE_SOFTWARE float multiply_add(float a, float b, float c) {
  HIPIMAGE_IN_THIS_ORDER
  return __builtin_fmaf(a, b, c);
}
HIPIMAGE_SOFTWARE Float2 multiply_add(Float2 a, Float2 b, Float2 c) {
  HIPIMAGE_IN_THIS_ORDER
#if __has_builtin(__builtin_elementwise_fma)
  return __builtin_elementwise_fma(a, b, c);
#else
  return {__builtin_fmaf(a.x, b.x, c.x), __builtin_fmaf(a.y, b.y, c.y)};
#endif
}
HIPIMAGE_SOFTWARE Float4 multiply_add(Float4 a, Float4 b, Float4 c) {
  HIPIMAGE_IN_THIS_ORDER
#if __has_builtin(__builtin_elementwise_fma)
  return __builtin_elementwise_fma(a, b, c);
#else
  return {__builtin_fmaf(a.x, b.x, c.x), __builtin_fmaf(a.y, b.y, c.y),
          __builtin_fmaf(a.z, b.z, c.z), __builtin_fmaf(a.w, b.w, c.w)};
#endif
}

}  // namespace software
}  // namespace detail
}  // namespace hipimage
