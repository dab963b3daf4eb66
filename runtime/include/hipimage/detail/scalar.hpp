#pragma once

#include <hipimage/detail/abi.hpp>
#include <hipimage/format.hpp>

namespace hipimage {
namespace detail {

// What a format's channels read as.
constexpr abi::Scalar scalar_of(Format format) {
  Numeric numeric = format_info(format).numeric;
  if (numeric == Numeric::Uint) return abi::Scalar::Uint;
  return numeric == Numeric::Sint ? abi::Scalar::Int : abi::Scalar::Float;
}

}  // namespace detail
}  // namespace hipimage
