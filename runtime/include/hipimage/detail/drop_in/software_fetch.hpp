// Reads a texture object with the software sampler.
#pragma once

#include <hipimage/detail/drop_in/object_access.hpp>

namespace hipimage {
namespace detail {
namespace drop_in {

// CUDA leaves it undefined to read a texture as another shape.
HIPIMAGE_DEVICE void require_shape(const TextureWords& words, abi::Shape shape) {
  if (axes_of(abi::Shape(constant<u32>(words.kind) & kShapeBits)) != axes_of(shape))
    HIPIMAGE_TRAP();
}

// The object's sampler, but with constants where no texture has a choice.
HIPIMAGE_DEVICE abi::SamplerWords sampler_of(const TextureWords& words) {
  auto sampler = constant<abi::SamplerWords>(words.sampler);
  sampler_words::reduction().set(sampler, u32(Reduction::WeightedAverage));
  return sampler;
}

template <u32 kType>
HIPIMAGE_DEVICE op::Float4 with_signs(const TextureWords& words, op::Float4 texel) {
  if (abi::unpack(kType).scalar == abi::Scalar::Float) return texel;
  const int distance = constant<int>(words.sign_distance);
  return op::Float4(op::Int4(texel) << distance >> distance);
}

template <u32 kType, u32 kMode>
HIPIMAGE_DEVICE op::Float4 read_generally(const TextureWords& words,
                                          const software::Request& request, u32 lod,
                                          bool is_next = false, op::Float4 earlier = 0) {
  const auto image = constant<abi::ImageWords>(words.for_software);
  const software::SamplerState sampler(sampler_of(words));
  return software::GeneralRead<kType, kMode>(image, sampler, constant<op::Float4>(words.border),
                                             request)
      .at_level(lod, is_next, earlier);
}

// An object as the Source of a filtered read.
template <u32 kType, u32 kMode>
class ObjectSource {
  using Read = software::KindOfRead<kType, kMode>;
  static constexpr abi::Shape kStoredShape = stored_as(abi::unpack(kType).shape);

 public:
  HIPIMAGE_DEVICE explicit ObjectSource(abi::u64 object)
      : words_(*reinterpret_cast<const TextureWords*>(object)),
        image_(constant<abi::ImageWords>(Read::kIsAtLodZero ? words_.at_lod_zero
                                                            : words_.for_software)) {
    __builtin_assume(image_.address != 0);
  }

  template <class Use>
  HIPIMAGE_DEVICE auto spread(Use use) const {
    return use(reinterpret_cast<abi::u64>(&words_));
  }

  HIPIMAGE_DEVICE const abi::ImageWords& image() const { return image_; }
  HIPIMAGE_DEVICE software::SamplerState sampler() const {
    return software::SamplerState(sampler_of(words_));
  }

  // An object of another shape keeps bits in its path, which send it the general way.
  HIPIMAGE_DEVICE software::Plan plan(const software::Level<kType>& level) const {
    auto plan = constant<software::Plan>(words_.plan);
    plan.path ^= path_of(kStoredShape);
    if (Read::kIsAtLodZero) return plan;
    // The host has seen to this for a linear filter, but a gather ignores the filter.
    if (Read::kGathers &&
        software::most(image_.width, image_.height) > software::kMostRoundedTexels) {
      plan.path |= software::kUncommon;
    }
    software::Plan own =
        software::plan_of<Read::kAxes, false>(0, 0, level.axes, sampler_of(words_), 0);
    own.path = (plan.path & ~software::kOtherLevel) | (own.path & software::kFades);
    __builtin_memcpy(own.border, plan.border, sizeof own.border);
    return own;
  }

  HIPIMAGE_DEVICE op::Float4 read_generally(const software::Request& request, u32 index,
                                            op::Float4 earlier) const {
    require_shape(words_, kStoredShape);
    const u32 lod = Read::kIsAtLodZero ? constant<u32>(words_.lod_at_zero) : 256 * index;
    return drop_in::read_generally<with(kType, kStoredShape, abi::Layout::Plain), kMode>(
        words_, request, lod, Read::kIsAtLodZero && index != 0, earlier);
  }

 private:
  const TextureWords& words_;
  abi::ImageWords image_;
};

template <u32 kNativeType>
struct FetchFrom<Storage::Software, kNativeType> {
  // An object may lie over any pitched memory.
  static constexpr u32 kType =
      with(kNativeType, abi::unpack(kNativeType).shape, abi::Layout::Plain);

  template <u32 kMode>
  static HIPIMAGE_DEVICE op::Float4 sample(const TextureWords& words, op::Float4 at, float layer,
                                           const op::SampleOptions& options) {
    using Source = ObjectSource<kType, kMode>;
    const Source source(reinterpret_cast<abi::u64>(&words));
    return with_signs<kType>(
        words, software::Filter<kType, kMode, Source>(source).read(at, layer, options));
  }

  static HIPIMAGE_DEVICE op::Float4 load(const TextureWords& words, int x) {
    const op::Float4 texel =
        Software<kType>::load(constant<abi::ImageWords>(words.for_software), pack(x), 0);
    require_shape(words, abi::Shape::ImageBuffer);
    return with_signs<kType>(words, texel);
  }
};

}  // namespace drop_in
}  // namespace detail
}  // namespace hipimage
