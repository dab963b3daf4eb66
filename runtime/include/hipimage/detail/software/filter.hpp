// Filtered reads: chooses levels and taps, and combines what it reads of them.
#pragma once

#include <hipimage/detail/software/level_of_detail.hpp>
#include <hipimage/detail/software/level_read.hpp>

namespace hipimage {
namespace detail {
namespace software {

// kMode is an op::SampleMode. LevelRead describes a Source.
template <u32 kType, u32 kMode, class Source>
class Filter {
  using Read = KindOfRead<kType, kMode>;
  using Exact = typename Read::Formats::Exact;
  using Value = typename Read::Value;

 public:
  HIPIMAGE_SOFTWARE explicit Filter(const Source& source)
      : levels_(source), image_(source.image()), sampler_(source.sampler()) {}

  HIPIMAGE_SOFTWARE Float4 read(Float4 at, float layer, const op::SampleOptions& options) const {
    const Float4 result = widened(
        read(request_of<kType>(image_, at, layer, options), options, HasLod<Read::kHasLod>()));
    return Read::kScalesLast ? Exact::arrange(Exact::scale(result)) : result;
  }

 private:
  template <bool>
  struct HasLod {};

  HIPIMAGE_SOFTWARE Value read(const Request& request, const op::SampleOptions&,
                               HasLod<false>) const {
    return levels_.read(request, 0);
  }

  HIPIMAGE_SOFTWARE Value read(const Request& request, const op::SampleOptions& options,
                               HasLod<true>) const {
    Detail detail = {options.level, 1, 0};
    if (Read::kHasGradients) {
      detail = detail_of_gradients<kType>(image_, sampler_, options.dx, options.dy);
    }
    const u32 lod = choose_level(image_, sampler_, detail.lod);
    const float next_weight = float(lod % 256) / 256;
    const bool is_straight = sampler_.blends_levels() && sampler_.max_anisotropy() == 1;
    if (Read::Formats::kIsExact && !Read::kIsInteger && __builtin_constant_p(is_straight) &&
        is_straight) {
      const Value first = levels_.read(request, lod / 256);
      const Value next = levels_.read(request, (lod + 255) / 256);
      constexpr bool kMayBeInfinite = Exact::kMayBeInfinite && !Read::kCompares;
      return Read::averages(sampler_) ? interpolate<kMayBeInfinite>(first, next, next_weight)
                                      : extreme(first, next);
    }

    // One copy of the filter serves every level and tap.
    const int level_bits = Read::may_combine(sampler_) && lod % 256 != 0 ? 1 : 0;
    const int taps = Read::may_combine(sampler_) ? detail.taps : 1, count = taps << level_bits;
    Value result = 0;
    int i = 0;
#pragma nounroll
    do {
      const u32 step = u32(i & level_bits);
      const float along =
          multiply_add(float((i >> level_bits) + 1), quick_reciprocal(float(taps + 1)), -0.5F);
      Request tap = request;
      if (taps > 1) tap.at = multiply_add(detail.long_axis, along, request.at);
      const Value read = levels_.read(tap, lod / 256 + step);
      const float weight = (step != 0 ? next_weight : 1 - next_weight) / float(taps);
      if (count > 1 && Read::averages(sampler_)) {
        result = multiply_add(read, Value(weight), result);
      } else {
        result = i == 0 ? read : extreme(result, read);
      }
    } while (++i < count);
    return result;
  }

  HIPIMAGE_SOFTWARE Value extreme(Value a, Value b) const {
    return Read::narrow(
        software::extreme<Read::kScalar>(sampler_.reduction(), widened(a), widened(b)));
  }

  LevelRead<kType, kMode, Source> levels_;
  const abi::ImageWords& image_;
  SamplerState sampler_;
};

// x is the level that a read would use, y the level of detail before any clamp.
template <u32 kType>
HIPIMAGE_SOFTWARE Float4 query_lod(const abi::ImageWords& image, const abi::SamplerWords& words,
                                   Float4 dx, Float4 dy) {
  const SamplerState sampler(words);
  if (!ShapeOf<kType>::kIsCube && !sampler.is_normalized()) {
    const Float4 size = {float(image.width), float(image.height), float(image.depth), 1};
    dx /= size;
    dy /= size;
  }
  const float lod = detail_of_gradients<kType>(image, sampler, dx, dy).lod;
  return {float(choose_level(image, sampler, lod)) / 256, lod - sampler.negated_lod_bias() / 256, 0,
          0};
}

}  // namespace software
}  // namespace detail
}  // namespace hipimage
