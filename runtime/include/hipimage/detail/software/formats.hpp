// Chooses the code for a handle's format: its exact one, a common one, or the general decoder.
#pragma once

#include <hipimage/detail/software/any_format.hpp>
#include <hipimage/detail/software/common_formats.hpp>
#include <hipimage/detail/software/known_format.hpp>

namespace hipimage {
namespace detail {
namespace software {

// Whether a handle of the type can be given a format of three channels.
constexpr bool takes_three_channels(abi::ResourceType type) {
  const bool has_samples = type.shape >= abi::Shape::Image2DMS && type.scalar != abi::Scalar::Any;
  return type.layout == abi::Layout::Plain && !abi::is_integer(type.scalar) && !has_samples &&
         (type.kind == abi::Kind::ReadImage || type.channels == 0 || type.channels >= 3);
}

// The common format with that index among those that read as the type.
constexpr Format common_format(abi::ResourceType type, int index) {
  const abi::Scalar scalar = type.scalar == abi::Scalar::Half ? abi::Scalar::Float : type.scalar;
  const int channels = type.channels == 3 ? 4 : int(type.channels);
  const int first = type.channels == 3 && takes_three_channels(type) ? -kThreeChannelCount : 0;
  for (int number = first; number < kCommonFormatCount; ++number) {
    const Format format =
        number < 0 ? common_three_channel_format(number - first) : common_format(number);
    const FormatInfo info = format_info(format);
    const bool fits = number < 0 || (scalar_of(format) == scalar && info.channels == channels);
    // A volume's eight texels would take too much code.
    if (info.numeric == Numeric::Srgb && type.shape == abi::Shape::Image3D) continue;
    if (fits && index-- == 0) return format;
  }
  return Format::Undefined;
}

template <u32 kType, int kIndex = 0, Format kCommon = common_format(abi::unpack(kType), kIndex)>
struct CommonFormats {
  using Later = CommonFormats<kType, kIndex + 1>;
  static constexpr Format kFirst = kCommon;
  static constexpr u32 kFirstBit = common_format_bit(kCommon), kBits = kFirstBit | Later::kBits;

  template <class Use>
  static HIPIMAGE_SOFTWARE auto with(const abi::ImageWords& image, Use use) {
    if (image.descriptor[abi::kUnswizzledFormatWord] == u32(kCommon)) {
      return use(KnownFormat<kCommon>());
    }
    return Later::with(image, use);
  }

  // One of `bits` is set. Tests of bits stay a plain run of skips, where a chain of comparisons
  // becomes a switch, which AMD's back end runs through at several times the cost.
  template <class Use>
  static HIPIMAGE_SOFTWARE void with_common(u32 bits, Use use) {
    if ((kIndex == 0 && Later::kBits == 0) || (bits & kFirstBit) != 0) use(KnownFormat<kCommon>());
    Later::with_common(bits, use);
  }
};

template <u32 kType, int kIndex>
struct CommonFormats<kType, kIndex, Format::Undefined> {
  static constexpr u32 kBits = 0;

  template <class Use>
  static HIPIMAGE_SOFTWARE auto with(const abi::ImageWords& image, Use use) {
    return use(
        AnyFormat<abi::unpack(kType).scalar, takes_three_channels(abi::unpack(kType))>(image));
  }
  template <class Use>
  static HIPIMAGE_SOFTWARE void with_common(u32 /*bits*/, Use /*use*/) {}
};

// `with(image, use)` calls `use` with the format of a handle of this type.
template <u32 kType, Format kExact = decoded_format(Format(abi::unpack(kType).format))>
struct FormatsOf {
  static constexpr bool kIsExact = true;
  static constexpr Format kFirst = kExact;
  static constexpr u32 kFirstBit = 1, kBits = 1;
  using Exact = KnownFormat<kExact>;

  template <class Use>
  static HIPIMAGE_SOFTWARE void with_common(u32 /*bits*/, Use use) {
    use(Exact());
  }

  template <class Use>
  static HIPIMAGE_SOFTWARE auto with(const abi::ImageWords& /*image*/, Use use) {
    return use(Exact());
  }
  static HIPIMAGE_SOFTWARE u32 bytes(const abi::ImageWords& /*image*/) {
    return Size<format_info(kExact).bytes>::kBytes;
  }
  static HIPIMAGE_SOFTWARE abi::ImageWords hinted(abi::ImageWords image) { return image; }
};

template <u32 kType>
struct FormatsOf<kType, Format::Undefined> : CommonFormats<kType> {
  static constexpr bool kIsExact = false;
  using Exact = KnownFormat<Format::Rgba32Float>;  // converts nothing

  static HIPIMAGE_SOFTWARE u32 bytes(const abi::ImageWords& image) {
    return image.descriptor[abi::kTexelBytesWord];
  }

  // The same image. Each load and store starts with this, so that the passes can take the choice
  // among the common formats out of a loop.
  static HIPIMAGE_SOFTWARE abi::ImageWords hinted(abi::ImageWords image) {
    constexpr op::Int8 kCommon = {common(0), common(1), common(2), common(3), 0, 0, 0, 0};
    u32& format = image.descriptor[abi::kUnswizzledFormatWord];
    format = op::common_word(format, kCommon);
    return image;
  }

 private:
  static constexpr int common(int index) { return int(common_format(abi::unpack(kType), index)); }
};

}  // namespace software
}  // namespace detail
}  // namespace hipimage
