// Chooses the code for a handle's format: its exact one, a common one, or the general decoder.
#pragma once

#include <hipimage/detail/software/any_format.hpp>
#include <hipimage/detail/software/known_format.hpp>

namespace hipimage {
namespace detail {
namespace software {

// The formats that a handle of a value type is most often given, which get code of their own.
constexpr Format common_format(abi::ResourceType type, int index) {
  using F = Format;
  const F floats[3][4] = {{F::R32Float, F::R16Float, F::R8Unorm, F::R16Unorm},
                          {F::Rg32Float, F::Rg16Float},
                          {F::Rgba8Unorm, F::Rgba16Float, F::Rgba32Float}};
  const F uints[3][4] = {{F::R32Uint, F::R8Uint}, {F::Rg32Uint}, {F::Rgba8Uint, F::Rgba32Uint}};
  const F ints[3][4] = {{F::R32Sint}, {F::Rg32Sint}, {F::Rgba32Sint}};
  if (type.scalar == abi::Scalar::Any || index > 3) return F::Undefined;
  const u32 row = type.channels < 3 ? type.channels - 1 : 2;
  return (type.scalar == abi::Scalar::Uint  ? uints
          : type.scalar == abi::Scalar::Int ? ints
                                            : floats)[row][index];
}

template <u32 kType, int kIndex = 0, Format kCommon = common_format(abi::unpack(kType), kIndex)>
struct CommonFormats {
  template <class Use>
  static HIPIMAGE_SOFTWARE auto with(const abi::ImageWords& image, Use use) {
    if (image.descriptor[abi::kUnswizzledFormatWord] == u32(kCommon)) {
      return use(KnownFormat<kCommon>());
    }
    return CommonFormats<kType, kIndex + 1>::with(image, use);
  }
};

template <u32 kType, int kIndex>
struct CommonFormats<kType, kIndex, Format::Undefined> {
  template <class Use>
  static HIPIMAGE_SOFTWARE auto with(const abi::ImageWords& image, Use use) {
    return use(AnyFormat<abi::unpack(kType).scalar>(image));
  }
};

// `with(image, use)` calls `use` with the format of a handle of this type.
template <u32 kType, Format kExact = Format(abi::unpack(kType).format)>
struct FormatsOf {
  static constexpr bool kIsExact = true;
  using Exact = KnownFormat<kExact>;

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

  // The same image. Each access starts with this, so that the passes can take the choice among the
  // common formats out of a loop.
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
