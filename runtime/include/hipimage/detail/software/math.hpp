// Arithmetic that the software sampler needs from each kind of GPU.
#pragma once

#include <hipimage/detail/fast_math.hpp>
#include <hipimage/detail/operations.hpp>

// Without optimisation, each inlined copy would have stack slots of its own.
#if defined(__OPTIMIZE__)
#define HIPIMAGE_INLINED __attribute__((always_inline))
#else
#define HIPIMAGE_INLINED
#endif
#define HIPIMAGE_SOFTWARE __attribute__((device)) HIPIMAGE_INLINED inline

namespace hipimage {
namespace detail {
namespace software {

using abi::u32;
using abi::u64;
using op::Float4;  // a texel's channels; integers keep their bits in it
using op::Int4;
using Bits = u32 __attribute__((ext_vector_type(4)));

HIPIMAGE_SOFTWARE u32 as_bits(float value) { return __builtin_bit_cast(u32, value); }
HIPIMAGE_SOFTWARE float as_float(u32 bits) { return __builtin_bit_cast(float, bits); }

template <class T>
HIPIMAGE_SOFTWARE T least(T a, T b) {
  return a < b ? a : b;
}
template <class T>
HIPIMAGE_SOFTWARE T most(T a, T b) {
  return a > b ? a : b;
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
HIPIMAGE_SOFTWARE int middle_bytes(u32 word) {
#if defined(__AMDGCN__)
  return int(__builtin_amdgcn_perm(0, word, 0x0c0c0201));
#elif defined(__NVPTX__)
  return int(__nvvm_prmt(word, 0, 0x4421));
#else
  return int(word >> 8 & 0xffff);
#endif
}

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
