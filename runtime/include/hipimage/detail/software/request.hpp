// One filtered read, in the terms of the software sampler.
#pragma once

#include <hipimage/detail/cube.hpp>
#include <hipimage/detail/shape.hpp>
#include <hipimage/detail/software/formats.hpp>
#include <hipimage/detail/software/sampler_state.hpp>

namespace hipimage {
namespace detail {
namespace software {

// What the handle's type and an op::SampleMode say.
template <u32 kType, u32 kMode>
struct KindOfRead : ShapeOf<kType> {
  using Formats = FormatsOf<kType>;
  static constexpr abi::Scalar kScalar = abi::unpack(kType).scalar;
  static constexpr bool kIsInteger = abi::is_integer(kScalar);
  static constexpr bool kCompares = (kMode & op::kCompare) != 0;
  static constexpr bool kGathers = (kMode & op::kGather) != 0;
  static constexpr bool kHasOffset = (kMode & op::kOffset) != 0;
  static constexpr bool kHasGradients = (kMode & op::kGradients) != 0;
  static constexpr bool kHasLod = (kMode & op::kLevel) != 0 || kHasGradients;
  // It reads the levels that the sampler's bias and clamps make of zero.
  static constexpr bool kIsAtLodZero = !kHasLod && !kGathers;
  static constexpr int kGathered = kCompares ? 0 : kMode >> op::kGatherChannelShift;
  // Of the result.
  static constexpr int kChannels = kGathers ? 4 : kCompares ? 1 : abi::unpack(kType).channels;
  static constexpr bool kMayBlend = !kIsInteger && !kGathers;
  // AMD loads from any address, so two floats of a row are one load.
  static constexpr bool kLoadsPairs = kGpuMaker == GpuMaker::Amd && kMayBlend && !kCompares &&
                                      !kHasLod && Formats::kFirst == Format::R32Float;
  // A level gives an exact format's codes, which are scaled once, after all blending.
  static constexpr bool kScalesLast = Formats::kIsExact && !kCompares && !kGathers;

  using Value = typename Narrow<kChannels>::Type;
  static HIPIMAGE_SOFTWARE Value narrow(Float4 texel) { return Narrow<kChannels>::of(texel); }

  static HIPIMAGE_SOFTWARE bool averages(SamplerState sampler) {
    return kCompares || sampler.reduction() == Reduction::WeightedAverage;
  }
  // Integers have no average, so without Min or Max they are read with Filter::Nearest.
  static HIPIMAGE_SOFTWARE bool may_combine(SamplerState sampler) {
    return !kIsInteger || !averages(sampler);
  }
};

struct Request {
  Float4 at;    // within the slice; on a cube's face, from 0 to 1
  int slice;    // among all layers and faces
  int offsets;  // from pack_offset
  float reference;

  HIPIMAGE_SOFTWARE int offset(int axis) const {
    return int(u32(offsets) << (26 - 8 * axis)) >> 26;
  }
};

template <u32 kType>
HIPIMAGE_SOFTWARE Request request_of(const abi::ImageWords& image, Float4 at, float layer,
                                     const op::SampleOptions& options) {
  using Shape = ShapeOf<kType>;
  const float last = float(most(image.layers - 1, 0));
  const int held = Shape::kIsArray ? int(clamp(__builtin_rintf(layer), 0, last)) : 0;
  if (!Shape::kIsCube) return {at, held, options.offset, options.reference};
  const FacePlace place = place_on_face(at);
  return {{place.s, place.t, 0, 0}, kCubeFaces * held + int(place.face), 0, options.reference};
}

}  // namespace software
}  // namespace detail
}  // namespace hipimage
