// Whole texels of a format that is known only at run time, for loads and stores.
#pragma once

#include <hipimage/detail/format_traits.hpp>
#include <hipimage/detail/software/known_format.hpp>

namespace hipimage {
namespace detail {
namespace software {

// Every format that reads as kScalar, with any swizzle. Its branches depend on the handle alone.
template <abi::Scalar kScalar, bool kTakesThree>
class AnyFormat {
 public:
  HIPIMAGE_SOFTWARE explicit AnyFormat(const abi::ImageWords& image)
      : family_(Format(image.descriptor[abi::kFamilyWord])),
        bytes_(image.descriptor[abi::kTexelBytesWord]),
        swizzle_(image.swizzle) {}

  template <class Use>
  HIPIMAGE_SOFTWARE void with_size(Use use) const {
    if (bytes_ == 4) return use(Size<4>());
    if (bytes_ == 8) return use(Size<8>());
    if (bytes_ == 16) return use(Size<16>());
    if (kTakesThree && bytes_ == 3) return use(Size<kTakesThree ? 3 : 1>());
    if (kTakesThree && bytes_ == 6) return use(Size<kTakesThree ? 6 : 1>());
    if (kTakesThree && bytes_ == 12) return use(Size<kTakesThree ? 12 : 1>());
    return bytes_ == 2 ? use(Size<2>()) : use(Size<1>());
  }

  HIPIMAGE_SOFTWARE Float4 read(Bits raw) const {
    const Float4 texel =
        with_family([&](auto format) HIPIMAGE_INLINED { return format.scale(format.decode(raw)); });
    return {select(texel, 0), select(texel, 1), select(texel, 2), select(texel, 3)};
  }

  // A handle that writes has no swizzle but that of a BGR format.
  HIPIMAGE_SOFTWARE Bits encode(Float4 value) const {
    const Float4 texel = (swizzle_ & 3) == 2 ? value.zyxw : value;
    return with_family([&](auto format) HIPIMAGE_INLINED { return format.pack(texel); });
  }

 private:
  static constexpr bool takes(abi::Scalar scalar) {
    return kScalar == abi::Scalar::Any || kScalar == scalar ||
           (kScalar == abi::Scalar::Half && scalar == abi::Scalar::Float);
  }
  static constexpr bool kFloats = takes(abi::Scalar::Float);

  static constexpr bool decodes(Format format) {
    return FormatTraits::of(format).family == format && takes(scalar_of(format)) &&
           format_info(format).bits[0] < 32;
  }
  template <Format kFormat>
  static constexpr bool kDecodes = decodes(kFormat);

  template <class Use>
  HIPIMAGE_SOFTWARE auto with_family(Use use) const {
#define HIPIMAGE_FORMAT(name, number, x, y, z, w, numeric, order, gfx10, gfx11, block, family, \
                        ...)                                                                   \
  if (kDecodes<Format::name> && family_ == Format::name)                                       \
    return use(KnownFormat<kDecodes<Format::name> ? Format::family : Format::Rgba32Float>());
#include <hipimage/detail/formats.def>
    return use(KnownFormat<Format::Rgba32Float>());  // bits as they are, integers too
  }

  HIPIMAGE_SOFTWARE float one() const {
    if (kScalar != abi::Scalar::Any) return one_of(!kFloats);
    return one_of(scalar_of(family_) != abi::Scalar::Float);
  }

  // By masks, since LLVM makes a variable index of a choice among elements, and NVIDIA then puts
  // the texel in memory.
  HIPIMAGE_SOFTWARE float select(Float4 texel, int channel) const {
    constexpr u32 kOne = 1, kFirstStored = 4;
    const u32 source = swizzle_ >> 8 * channel & 7;
    u32 bits = source == kOne ? as_bits(one()) : 0;
#pragma unroll
    for (u32 i = 0; i < 4; ++i) bits |= source == kFirstStored + i ? as_bits(texel[i]) : 0;
    return as_float(bits);
  }

  Format family_;
  u32 bytes_;
  u32 swizzle_;
};

}  // namespace software
}  // namespace detail
}  // namespace hipimage
