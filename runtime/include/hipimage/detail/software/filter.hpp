// Filtered reads: fetches each level's footprint, compares, and blends.
#pragma once

#include <hipimage/detail/software/byte_blend.hpp>
#include <hipimage/detail/software/footprint.hpp>
#include <hipimage/detail/software/level_of_detail.hpp>

namespace hipimage {
namespace detail {
namespace software {

// kMode is an op::SampleMode.
template <u32 kType, u32 kMode>
class Filter {
  using Formats = FormatsOf<kType>;
  static constexpr abi::Scalar kScalar = abi::unpack(kType).scalar;
  static constexpr bool kIsInteger = abi::is_integer(kScalar);
  static constexpr bool kCompares = (kMode & op::kCompare) != 0;
  static constexpr bool kHasOffset = (kMode & op::kOffset) != 0;
  static constexpr bool kHasLod = (kMode & (op::kLevel | op::kGradients)) != 0;
  // An exact format's codes are scaled once, after all blending.
  static constexpr bool kScalesLast = Formats::kIsExact && !kCompares;

 public:
  HIPIMAGE_SOFTWARE Filter(const abi::ImageWords& image, const abi::SamplerWords& sampler,
                           Slice slice, const op::SampleOptions& options)
      : image_(image),
        sampler_(SamplerState(sampler)
                     .hinted<ShapeOf<kType>::kAxes, ShapeOf<kType>::kIsCube, kHasLod,
                             (kMode & op::kGradients) != 0>()),
        slice_(slice),
        options_(options) {}

  HIPIMAGE_SOFTWARE Float4 read(Float4 position) const {
    return read(position, Gathers<(kMode & op::kGather) != 0>());
  }

 private:
  template <bool>
  struct Gathers {};

  HIPIMAGE_SOFTWARE Float4 read(Float4 position, Gathers<false>) const {
    Detail detail = {options_.level, 1, 0};
    if ((kMode & op::kGradients) != 0) {
      detail = detail_of_gradients<kType>(image_, sampler_, options_.dx, options_.dy);
    }
    const Float4 result = read_levels(position, detail);
    return kScalesLast ? Formats::Exact::value(result) : result;
  }

  HIPIMAGE_SOFTWARE Float4 read(Float4 position, Gathers<true>) const {
    constexpr int kChannel = kCompares ? 0 : kMode >> op::kGatherChannelShift;
    const auto footprint = find<Pick::Gather>(0, position);
    return Formats::with(image_, [&](auto format) HIPIMAGE_INLINED {
      Float4 texels[decltype(footprint)::kCount];
      fetch(format, footprint, texels);
      const auto channel = [&](int i) HIPIMAGE_INLINED {
        return (kCompares ? texels[i] : format.value(texels[i]))[kChannel];
      };
      return Float4{channel(2), channel(3), channel(1), channel(0)};
    });
  }

  // Integers have no average, so without Min or Max they are read with Filter::Nearest.
  HIPIMAGE_SOFTWARE bool may_combine() const { return !kIsInteger || !averages(); }
  HIPIMAGE_SOFTWARE bool averages() const {
    return kCompares || sampler_.reduction() == Reduction::WeightedAverage;
  }

  template <Pick kPick>
  HIPIMAGE_SOFTWARE auto find(u32 level, Float4 position) const {
    using Finder = FootprintFinder<kType, kPick, kHasOffset>;
    return Finder::find(image_, sampler_, level, {position, slice_}, options_.offset);
  }

  HIPIMAGE_SOFTWARE Float4 read_levels(Float4 position, const Detail& detail) const {
    const u32 lod = choose_level(image_, sampler_, detail.lod);
    const float next_weight = float(lod % 256) / 256;
    const bool is_straight = sampler_.blends_levels() && sampler_.max_anisotropy() == 1;
    if (Formats::kIsExact && kHasLod && !kIsInteger && __builtin_constant_p(is_straight) &&
        is_straight) {
      const Float4 first = read_level(lod / 256, position);
      const Float4 next = read_level((lod + 255) / 256, position);
      return averages() ? blend<typename Formats::Exact>(first, next, next_weight)
                        : extreme(first, next);
    }

    // One copy of the filter serves every level and tap.
    const int level_bits = may_combine() && lod % 256 != 0 ? 1 : 0;
    const int taps = may_combine() ? detail.taps : 1, count = taps << level_bits;
    Float4 result = 0;
    int i = 0;
#pragma nounroll
    do {
      const u32 step = u32(i & level_bits);
      const float along =
          multiply_add(float((i >> level_bits) + 1), quick_reciprocal(float(taps + 1)), -0.5F);
      const Float4 read = read_level(
          lod / 256 + step, taps > 1 ? multiply_add(detail.long_axis, along, position) : position);
      const float weight = (step != 0 ? next_weight : 1 - next_weight) / float(taps);
      if (count > 1 && averages()) {
        result = multiply_add(read, weight, result);
      } else {
        result = i == 0 ? read : extreme(result, read);
      }
    } while (++i < count);
    return result;
  }

  HIPIMAGE_SOFTWARE Float4 read_level(u32 level, Float4 position) const {
    if (may_combine() && sampler_.is_linear()) return reduce(find<Pick::Blend>(level, position));
    return reduce(find<Pick::Nearest>(level, position));
  }

  template <int kAxes>
  HIPIMAGE_SOFTWARE Float4 reduce(const Footprint<kAxes>& footprint) const {
    return Formats::with(image_, [&](auto format) HIPIMAGE_INLINED {
      const Float4 result = reduce(format, footprint);
      return kScalesLast || kCompares ? result : format.value(result);
    });
  }

  template <class Format, int kAxes>
  HIPIMAGE_SOFTWARE Float4 reduce(const Format& format, const Footprint<kAxes>& footprint) const {
    constexpr int kCount = 1 << kAxes;
    constexpr bool kMayBlendBytes = kHasByteBlend && Format::kIsFourBytes && kAxes == 2 &&
                                    !kCompares && !ShapeOf<kType>::kIsCube;
    if (kMayBlendBytes && averages() && !footprint.has_border) {
      const auto read = [&](int i) HIPIMAGE_INLINED {
        return read_bits<kType, 4>(footprint.texels[i % kCount]).x;
      };
      return blend_bytes({read(0), read(1), read(2), read(3)}, footprint.steps[0],
                         footprint.steps[1]);
    }

    Float4 texels[kCount];
    fetch(format, footprint, texels);
    if (!kIsInteger && averages()) {
#pragma unroll
      for (int axis = 0; axis < kAxes; ++axis) {
#pragma unroll
        for (int i = 0; i < kCount >> axis >> 1; ++i) {
          texels[i] = blend<Format>(texels[2 * i], texels[2 * i + 1], footprint.weights[axis]);
        }
      }
    } else {
#pragma unroll
      for (const Float4& texel : texels) texels[0] = extreme(texels[0], texel);
    }
    return texels[0];
  }

  // Gives codes, or the results of comparing.
  template <class Format, int kAxes, int kCount>
  HIPIMAGE_SOFTWARE void fetch(const Format& format, const Footprint<kAxes>& footprint,
                               Float4 (&texels)[kCount]) const {
    Bits raw[kCount];
    format.with_size([&](auto size) HIPIMAGE_INLINED {
#pragma unroll
      for (int i = 0; i < kCount; ++i) {
        raw[i] = read_bits<kType, decltype(size)::kBytes>(footprint.texels[i]);
      }
    });
    format.decode_each(raw);
#pragma unroll
    for (int i = 0; i < kCount; ++i) texels[i] = Float4(raw[i]);

    if (footprint.has_border) {
      Float4 border = sampler_.border() == BorderColor::OpaqueWhite ? format.white() : 0;
      if (sampler_.border() == BorderColor::OpaqueBlack) border.w = format.white().w;
#pragma unroll
      for (int i = 0; i < kCount; ++i) {
        if ((footprint.border >> i & 1) != 0) texels[i] = border;
      }
    }
    if (kCompares) {
      const float reference = format.is_unorm() ? saturate(options_.reference) : options_.reference;
#pragma unroll
      for (Float4& texel : texels) {
        texel = sampler_.passes(reference, format.value(texel).x) ? 1 : 0;
      }
    }
    if (ShapeOf<kType>::kIsCube && !kIsInteger && footprint.missing != 0) {
      fill_corner(footprint.missing, texels);
    }
  }

  // With the average of the other three.
  template <int kCount>
  static HIPIMAGE_SOFTWARE void fill_corner(u32 missing, Float4 (&texels)[kCount]) {
    Float4 sum = 0;
#pragma unroll
    for (int i = 0; i < kCount; ++i) sum += missing == 1U << i ? 0 : texels[i] / 4;
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
      if (missing == 1U << i) texels[i] = multiply_add(sum, 1 / 3.0F, sum);
    }
  }

  template <class Format>
  static HIPIMAGE_SOFTWARE Float4 blend(Float4 a, Float4 b, float weight) {
    constexpr bool kMayBeInfinite = Format::kMayBeInfinite && !kCompares;
    if (!kCompares && Format::kChannels > 1) return interpolate<kMayBeInfinite>(a, b, weight);
    return {interpolate<kMayBeInfinite>(a.x, b.x, weight), 0, 0, 0};
  }

  // Where `weight` is zero, a and b are the same texel. Both forms then give it back exactly. The
  // second does so for an infinity too, since it multiplies nothing by zero.
  template <bool kMayBeInfinite, class Value>
  static HIPIMAGE_SOFTWARE Value interpolate(Value a, Value b, float weight) {
    HIPIMAGE_IN_THIS_ORDER
    if (!kMayBeInfinite) return multiply_add(b - a, Value(weight), a);
    constexpr float kNegligible = 1e-18F;
    return multiply_add(b, Value(weight + kNegligible), a * (1 - weight));
  }

  HIPIMAGE_SOFTWARE Float4 extreme(Float4 a, Float4 b) const {
    const auto choose = [&](auto p, auto q) HIPIMAGE_INLINED {
      return Float4(sampler_.reduction() == Reduction::Min ? __builtin_elementwise_min(p, q)
                                                           : __builtin_elementwise_max(p, q));
    };
    if (kScalar == abi::Scalar::Uint) return choose(Bits(a), Bits(b));
    if (kScalar == abi::Scalar::Int) return choose(Int4(a), Int4(b));
    const auto choose_float = [&](float p, float q) HIPIMAGE_INLINED {
      return sampler_.reduction() == Reduction::Min ? __builtin_fminf(p, q) : __builtin_fmaxf(p, q);
    };
    return {choose_float(a.x, b.x), choose_float(a.y, b.y), choose_float(a.z, b.z),
            choose_float(a.w, b.w)};
  }

  const abi::ImageWords& image_;
  SamplerState sampler_;
  Slice slice_;
  const op::SampleOptions& options_;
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
