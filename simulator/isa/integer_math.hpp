// Integer operations that the scalar and vector units share.
#pragma once

#include <cstdint>
#include <type_traits>

namespace hipimage::sim {

// The short names of the instruction set's own types, which keep its tables to a line a row.
using u32 = uint32_t;
using i32 = int32_t;
using u64 = uint64_t;
using i64 = int64_t;

// The searches give all ones when they find nothing.
inline u32 lowest_set_bit(u64 value) { return value != 0 ? __builtin_ctzll(value) : ~0U; }

template <class T>
u32 leading_zeros(T value) {
  return value != 0 ? __builtin_clzll(value) - (64 - 8 * sizeof(T)) : ~0U;
}

template <class T>
u32 leading_sign_bits(T value) {
  return leading_zeros(static_cast<std::make_unsigned_t<T>>(value < 0 ? ~value : value));
}

inline u32 multiply_high(u32 a, u32 b) { return u64{a} * b >> 32; }
inline i32 multiply_high(i32 a, i32 b) { return static_cast<i32>(i64{a} * b >> 32); }

// Sign-extends if T is signed.
template <class T>
T extract_bits(T value, u32 first, u32 width) {
  constexpr u32 kBits = 8 * sizeof(T);
  const T shifted = value >> (first % kBits);
  const u32 unused = (kBits - width) % kBits;
  const T cut = static_cast<T>(static_cast<std::make_unsigned_t<T>>(shifted) << unused) >> unused;
  return width == 0 ? 0 : width >= kBits ? shifted : cut;
}

}  // namespace hipimage::sim
