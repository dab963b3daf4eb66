// Whole texels of a format that is known when compiling.
//
// `decode` gives codes in the order of memory, which may be blended. `scale` makes values of them,
// and `arrange` puts those in the order that a kernel reads. `read` does all three.
#pragma once

#include <hipimage/detail/scalar.hpp>
#include <hipimage/detail/software/channels.hpp>

namespace hipimage {
namespace detail {
namespace software {

template <int kValue>
struct Size {
  static constexpr int kBytes = kValue;
};

HIPIMAGE_SOFTWARE float one_of(bool integer) { return integer ? as_float(1) : 1; }

template <Format kFormat>
class KnownFormat {
  template <int kChannel>
  using Channel = ChannelOf<kFormat, kChannel>;
  static constexpr Numeric kNumeric = format_info(kFormat).numeric;
  static constexpr bool kIsInteger = scalar_of(kFormat) != abi::Scalar::Float;
  static constexpr bool kIsBgra = format_info(kFormat).order == ChannelOrder::Bgra;

 public:
  static constexpr int kBytes = format_info(kFormat).bytes;
  static constexpr int kChannels = format_info(kFormat).channels;
  static constexpr bool kIsScaled = Channel<0>::kIsScaled || Channel<3>::kIsScaled;
  static constexpr bool kMayBeInfinite = kNumeric == Numeric::Float;
  static constexpr bool kIsFourBytes =
      kNumeric == Numeric::Unorm && kChannels == 4 && format_info(kFormat).bits[0] == 8;

  // Calls `use(Size<bytes>)`.
  template <class Use>
  static HIPIMAGE_SOFTWARE void with_size(Use use) {
    use(Size<kBytes>());
  }

  static HIPIMAGE_SOFTWARE Float4 decode(Bits raw) {
    return {Channel<0>::decode(raw), Channel<1>::decode(raw), Channel<2>::decode(raw),
            Channel<3>::decode(raw)};
  }

  // The codes of (1, 1, 1, 1).
  static HIPIMAGE_SOFTWARE Float4 white() {
    if (kIsInteger) return one_of(true);
    return {Channel<0>::kUnit, Channel<1>::kUnit, Channel<2>::kUnit, Channel<3>::kUnit};
  }

  static HIPIMAGE_SOFTWARE bool is_unorm() { return kNumeric == Numeric::Unorm; }

  // c / (2^n - 1) = (c + c / (2^n - 1)) / 2^n, which rounds correctly for every code. The last step
  // is exact, so fusing it with the caller's arithmetic changes nothing.
  static HIPIMAGE_SOFTWARE Float4 scale(Float4 codes) {
    HIPIMAGE_IN_THIS_ORDER
    if (!kIsScaled) return codes;
    const Float4 fraction = {fraction_of<0>(), fraction_of<1>(), fraction_of<2>(),
                             fraction_of<3>()};
    return multiply_add(codes, fraction, codes) *
           Float4{step_of<0>(), step_of<1>(), step_of<2>(), step_of<3>()};
  }

  static HIPIMAGE_SOFTWARE Float4 arrange(Float4 scaled) {
    const Float4 texel = kIsBgra ? scaled.zyxw : scaled;
    return {texel.x, kChannels > 1 ? texel.y : 0, kChannels > 2 ? texel.z : 0,
            kChannels > 3 ? texel.w : one_of(kIsInteger)};
  }

  static HIPIMAGE_SOFTWARE Float4 read(Bits raw) { return arrange(scale(decode(raw))); }

  static HIPIMAGE_SOFTWARE Bits encode(Float4 value) { return pack(kIsBgra ? value.zyxw : value); }

  // Takes channels in the order of memory.
  static HIPIMAGE_SOFTWARE Bits pack(Float4 texel) {
    Bits raw = 0;
    raw[Channel<0>::kWord] |= Channel<0>::encode(texel.x);
    raw[Channel<1>::kWord] |= Channel<1>::encode(texel.y);
    raw[Channel<2>::kWord] |= Channel<2>::encode(texel.z);
    raw[Channel<3>::kWord] |= Channel<3>::encode(texel.w);
    return raw;
  }

 private:
  template <int kChannel>
  static constexpr float fraction_of() {
    return Channel<kChannel>::kIsScaled ? 1 / Channel<kChannel>::kUnit : 0;
  }
  template <int kChannel>
  static constexpr float step_of() {
    return Channel<kChannel>::kIsScaled ? 1 / (Channel<kChannel>::kUnit + 1) : 1;
  }
};

}  // namespace software
}  // namespace detail
}  // namespace hipimage
