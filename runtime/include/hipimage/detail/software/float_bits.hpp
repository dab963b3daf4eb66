// A float as its bits, and back, on the host and in kernels.
#pragma once

#include <hipimage/detail/abi.hpp>
#include <hipimage/detail/macros.hpp>

namespace hipimage {
namespace detail {
namespace software {

HIPIMAGE_HOST_DEVICE abi::u32 as_bits(float value) { return __builtin_bit_cast(abi::u32, value); }
HIPIMAGE_HOST_DEVICE float as_float(abi::u32 bits) { return __builtin_bit_cast(float, bits); }

}  // namespace software
}  // namespace detail
}  // namespace hipimage
