// Bilinear blending of texels with four byte channels, by NVIDIA's integer dot products. It gives
// the same bits as converting each channel first, in half the instructions.
#pragma once

#include <hipimage/detail/software/math.hpp>

namespace hipimage {
namespace detail {
namespace software {

#if defined(__NVPTX__)

constexpr bool kHasByteBlend = true;

// Weights are in 256ths. Along an axis whose weight is zero, the texels are the same.
HIPIMAGE_SOFTWARE Float4 blend_bytes(const u32 (&texels)[4], u32 x_weight, u32 y_weight) {
  // Two weights in each word. None may be a whole, which would take 17 bits.
  const u32 along_x = most(x_weight, 1U) * 0xffff + 256;
  const u32 lower = along_x * y_weight, upper = along_x * 256 - lower;
  const auto two_channels = [&](u32 selector, float& first, float& second) HIPIMAGE_INLINED {
    const u32 above = __nvvm_prmt(texels[0], texels[1], selector);
    const u32 below = __nvvm_prmt(texels[2], texels[3], selector);
    u32 sums[2];
    __asm__(
        "dp2a.lo.u32.u32 %0, %2, %3, 0; dp2a.hi.u32.u32 %1, %2, %3, 0;"
        "dp2a.lo.u32.u32 %0, %4, %5, %0; dp2a.hi.u32.u32 %1, %4, %5, %1;"
        : "=&r"(sums[0]), "=&r"(sums[1])
        : "r"(upper), "r"(above), "r"(lower), "r"(below));
    first = float(sums[0]), second = float(sums[1]);
  };
  float r, g, b, a;
  two_channels(0x5140, r, g);
  two_channels(0x7362, b, a);
  return Float4{r, g, b, a} / 65536;
}

#else

constexpr bool kHasByteBlend = false;

HIPIMAGE_SOFTWARE Float4 blend_bytes(const u32 (&)[4], u32, u32) { __builtin_unreachable(); }

#endif

}  // namespace software
}  // namespace detail
}  // namespace hipimage
