// What generated programs are made of. Every operation has one defined result on host and GPU.
#pragma once

#include "prelude.hpp"

namespace arithmetic {

using u8 = uint8_t;
using i8 = int8_t;
using u16 = uint16_t;
using i16 = int16_t;
using u32 = uint32_t;
using i32 = int32_t;
using u64 = uint64_t;
using i64 = int64_t;
using f16 = _Float16;
using f32 = float;
using f64 = double;
using f16x2 = f16 __attribute__((vector_size(4)));
using u16x2 = u16 __attribute__((vector_size(4)));

constexpr int kInputsPerType = 2;
constexpr int kResults = 32;

// A program gets one set for each lane, and one for all, which goes through the scalar unit.
struct Inputs {
  u64 bits[kInputsPerType];
  f64 doubles[kInputsPerType];
  f32 floats[kInputsPerType];
  u16 halves[kInputsPerType * 2];
};

template <class To, class From>
DEVICE To reinterpret(From value) {
  To result;
  __builtin_memcpy(&result, &value, sizeof result);
  return result;
}

// The sign and payload of a NaN are anyone's choice.
template <class T>
DEVICE T tidy(T value) {
  return __builtin_isnan(value) ? T(77) : value;
}

template <class T>
DEVICE u64 record(T value) {
  return static_cast<u64>(value);
}
DEVICE u64 record(f16 value) { return reinterpret<u16>(tidy(value)); }
DEVICE u64 record(f32 value) { return reinterpret<u32>(tidy(value)); }
DEVICE u64 record(f64 value) { return reinterpret<u64>(tidy(value)); }
DEVICE u64 record(u16x2 value) { return reinterpret<u32>(value); }
DEVICE u64 record(f16x2 value) { return record(f16{value[0]}) << 16 | record(f16{value[1]}); }

// A parameter rounds a half that the host has computed as a float.
DEVICE f16 rounded(f16 value) { return value; }

template <class T>
DEVICE T least(T a, T b) {
  return a < b ? a : b;
}

template <class T>
DEVICE T most(T a, T b) {
  return a > b ? a : b;
}

template <class T>
DEVICE T divisor(T value) {
  return value == 0 || value == T(-1) ? T(3) : value;
}

template <class Integer, class T>
DEVICE Integer truncated(T value) {
  constexpr T kLimit = static_cast<T>(u64{1} << (8 * sizeof(Integer) - 1));
  return value > (Integer(-1) < 0 ? -kLimit : 0) && value < kLimit ? static_cast<Integer>(value)
                                                                   : 5;
}

template <class T>
DEVICE T saturating_sum(T a, T b) {
  const T sum = a + b;
  return sum < a ? T(-1) : sum;
}

DEVICE u32 rotate(u32 value, u32 by) { return value << (by & 31) | value >> (-by & 31); }
DEVICE u32 leading_zeros(u64 value) { return value != 0 ? __builtin_clzll(value) : 64; }
DEVICE u32 trailing_zeros(u32 value) { return value != 0 ? __builtin_ctz(value) : 32; }

}  // namespace arithmetic
