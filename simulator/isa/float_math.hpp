// Floating-point operations as the GPU defines them, where C++ differs or leaves a choice.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

#include "common/bits.hpp"

namespace hipimage::sim {

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;

template <class T>
constexpr int kMantissaBits = std::numeric_limits<T>::digits - 1;

template <class T>
constexpr int kExponentBias = std::numeric_limits<T>::max_exponent - 1;

template <class T>
int biased_exponent(T value) {
  return static_cast<int>(bit_cast<BitsOf<T>>(value) >> kMantissaBits<T>) &
         (2 * kExponentBias<T> + 1);
}

// These pass over a NaN, and hold -0 to be less than +0.
template <class T>
T min_number(T a, T b) {
  const T either = bit_cast<T>(bit_cast<BitsOf<T>>(a) | bit_cast<BitsOf<T>>(b));
  return a == b ? either : (a < b || std::isnan(b)) ? a : b;
}

template <class T>
T max_number(T a, T b) {
  const T both = bit_cast<T>(bit_cast<BitsOf<T>>(a) & bit_cast<BitsOf<T>>(b));
  return a == b ? both : (a > b || std::isnan(b)) ? a : b;
}

// Truncates and saturates. NaN gives zero.
template <class Integer, class T>
Integer to_integer(T value) {
  constexpr Integer kLeast = std::numeric_limits<Integer>::min();
  constexpr Integer kMost = std::numeric_limits<Integer>::max();
  const bool fits = value > static_cast<T>(kLeast) && value < static_cast<T>(kMost);
  const auto converted = static_cast<Integer>(fits ? value : 0);
  return fits ? converted : value > 0 ? kMost : value < 0 ? kLeast : 0;
}

// An inexact result gets an odd last bit, so that rounding it again to fewer bits is still right.
inline float round_to_odd(double value) {
  const auto nearest = static_cast<float>(value);
  const uint32_t toward_zero = as_bits(nearest) - (std::abs(nearest) > std::abs(value) ? 1 : 0);
  return nearest == value || std::isnan(value) ? nearest : as_float(toward_zero | 1);
}

}  // namespace hipimage::sim
