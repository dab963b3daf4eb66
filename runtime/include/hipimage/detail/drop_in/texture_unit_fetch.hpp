// Reads a texture object on a Radeon.
#pragma once

#include <hipimage/detail/drop_in/software_fetch.hpp>

namespace hipimage {
namespace detail {
namespace drop_in {

template <u32 kTypeOfCall>
struct FetchFrom<Storage::TextureUnit, kTypeOfCall> {
  static constexpr abi::Shape kShape = stored_as(abi::unpack(kTypeOfCall).shape);
  static constexpr u32 kType = with(kTypeOfCall, kShape, abi::Layout::Native);

  // The usual read comes first, so that it does not wait for the test, and so that what it takes
  // from the object can leave a loop.
  template <u32 kMode>
  static HIPIMAGE_DEVICE op::Float4 sample(const TextureWords& words, op::Float4 at, float layer,
                                           const op::SampleOptions& options) {
    const op::Float4 texel = read<kMode>(words, BorderColor::TransparentBlack, at, layer, options);
    if (__builtin_expect(constant<u32>(words.kind) == u32(kShape), 1)) return texel;
    return finish<kMode>(texel, at, layer, options.level, options.dx, options.dy,
                         reinterpret_cast<abi::u64>(&words));
  }

  static HIPIMAGE_DEVICE op::Float4 load(const TextureWords& words, int x) {
    const op::Float4 texel =
        TextureUnit<kType>::load(constant<abi::ImageWords>(words.for_texture_unit), pack(x), 0);
    if (constant<u32>(words.kind) != u32(kShape)) HIPIMAGE_TRAP();
    return texel;
  }

 private:
  template <u32 kMode>
  static HIPIMAGE_DEVICE op::Float4 read(const TextureWords& words, BorderColor border,
                                         op::Float4 at, float layer,
                                         const op::SampleOptions& options) {
    auto sampler = constant<abi::SamplerWords>(words.sampler);
    if (border != BorderColor::TransparentBlack) sampler_words::border().set(sampler, u32(border));
    return TextureUnit<kType>::template sample<kMode>(
        constant<abi::ImageWords>(words.for_texture_unit), at, layer, sampler, options);
  }

  // All that is rare.
  template <u32 kMode>
  static HIPIMAGE_OUT_OF_LINE op::Float4 finish(op::Float4 black, op::Float4 at, float layer,
                                                float level, op::Float4 dx, op::Float4 dy,
                                                abi::u64 object) {
    const auto& words = *reinterpret_cast<const TextureWords*>(object);
    require_shape(words, kShape);
    // What no descriptor can describe: it is too large, or has an odd pitch. It has one level.
    if (axes_of(kShape) == 2 && (constant<u32>(words.kind) & kReadBySoftware) != 0) {
      constexpr u32 kPitched = with(kType, abi::Shape::Image2D, abi::Layout::Plain);
      constexpr u32 kAtOneLevel = kMode & ~(op::kLevel | op::kGradients);
      return with_signs<kType>(words,
                               read_generally<kPitched, kAtOneLevel>(words, {at, 0, 0, 0}, 0));
    }

    // A white border gives more than a black one by the border's share of the result.
    const op::Float4 white =
        read<kMode>(words, BorderColor::OpaqueWhite, at, layer, {0, level, 0, dx, dy});
    const op::Float4 own = (kMode & op::kGather) != 0
                               ? constant<float>(words.border[kMode >> op::kGatherChannelShift])
                               : constant<op::Float4>(words.border);
    constexpr bool kIsFloat = abi::unpack(kType).scalar == abi::Scalar::Float;
    const op::Float4 mixed = kIsFloat ? black + (white - black) * own : own;
    return op::Int4(white) == op::Int4(black) ? black : mixed;
  }
};

}  // namespace drop_in
}  // namespace detail
}  // namespace hipimage
