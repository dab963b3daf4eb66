// Any filtered read of one level: every format and swizzle, Min and Max, the edges of cubes.
//
// It is compiled out of line. Each kernel that may call it pays for its registers, so it takes one
// channel of one slice at a time.
#pragma once

#include <hipimage/detail/software/any_channel.hpp>
#include <hipimage/detail/software/blend.hpp>
#include <hipimage/detail/software/footprint.hpp>

namespace hipimage {
namespace detail {
namespace software {

template <u32 kType, u32 kMode>
class GeneralRead {
  using Read = KindOfRead<kType, kMode>;
  static constexpr int kCount = Footprint<kType, kMode>::kCount;

 public:
  // `border` is as in a plan.
  HIPIMAGE_SOFTWARE GeneralRead(const abi::ImageWords& image, SamplerState sampler, Float4 border,
                                const Request& request)
      : image_(image), sampler_(sampler), border_(border), request_(request) {}

  // `lod` is in 256ths of a level. With `is_next`, it reads the level after and adds `earlier`.
  HIPIMAGE_SOFTWARE Float4 at_level(u32 lod, bool is_next = false, Float4 earlier = 0) const {
    const bool may_combine = Read::may_combine(sampler_);
    const bool is_linear = Read::kGathers || (may_combine && sampler_.is_linear());
    const u32 steps = is_next && may_combine ? lod % 256 : 0;
    if (is_next && steps == 0) return earlier;
    const Footprint<kType, kMode> footprint(Level<kType>(image_, lod / 256 + is_next), sampler_,
                                            is_linear, request_);
    if (Read::kGathers) return gather(footprint);
    Float4 result = earlier;
#pragma nounroll
    for (u32 channel = 0; channel < Read::kChannels; ++channel) {
      const float value = filter(footprint, channel);
      const float joint = steps != 0 ? combine({result.x, value}, afresh(steps)) : value;
      // The channels take turns in the first place.
      result = result.yzww;
      result[Read::kChannels - 1] = joint;
    }
    return result;
  }

 private:
  // Where the kernel's channel comes from: 0 zero, 1 one, 4 to 7 a stored channel.
  HIPIMAGE_SOFTWARE u32 source_of(u32 channel) const {
    return Read::kScalesLast ? kFirstStored + channel : image_.swizzle >> 8 * channel & 7;
  }
  static constexpr u32 kOne = 1, kFirstStored = 4;

  // Format number 0 has no channels, and so loads nothing.
  HIPIMAGE_SOFTWARE AnyChannel<kType> channel_of(u32 source) const {
    const u32 family = image_.descriptor[abi::kFamilyWord];
    return {source >= kFirstStored ? family : 0, source % 4};
  }

  HIPIMAGE_SOFTWARE Float4 gather(const Footprint<kType, kMode>& footprint) const {
    const u32 source = source_of(Read::kGathered);
    const AnyChannel<kType> channel = channel_of(source);
    float codes[kCount];
    fetch(footprint, 0, source, channel, codes);
    const auto value = [&](int i) HIPIMAGE_INLINED {
      return Read::kCompares ? codes[i % kCount] : channel.scale(codes[i % kCount]);
    };
    return {value(2), value(3), value(1), value(0)};
  }

  HIPIMAGE_SOFTWARE float filter(const Footprint<kType, kMode>& footprint, u32 number) const {
    const u32 source = source_of(number);
    const AnyChannel<kType> channel = channel_of(source);
    float result = 0;
    u32 side = 0;
#pragma nounroll
    do {
      const AnyChannel<kType> own = channel.afresh();
      float codes[kCount];
      fetch(footprint, side, afresh(source), own, codes);
      const u32 steps = afresh(footprint.steps);
      const float of_slice = combine(codes, steps);
      result = side == 0 ? of_slice : combine({result, of_slice}, steps >> 16);
    } while (Read::kAxes > 2 && ++side < 2);
    return Read::kCompares || Read::kScalesLast ? result : channel.scale(result);
  }

  // `steps` has a byte for each axis. Along one whose steps are zero, the values are the same.
  template <int kMany>
  HIPIMAGE_SOFTWARE float combine(const float (&values)[kMany], u32 steps) const {
    const auto mix = [&](float a, float b, int axis) HIPIMAGE_INLINED {
      return interpolate<true>(a, b, float(steps >> 8 * axis & 255) / 256);
    };
    const float upper = mix(values[0], values[1], 0);
    const float mixed =
        kMany > 2 ? mix(upper, mix(values[2 % kMany], values[3 % kMany], 0), 1) : upper;
    // Arithmetic would change the bits of some floats.
    float result = !Read::kIsInteger && (steps & 0xffff) != 0 ? mixed : values[0];
    if (__builtin_expect(!Read::averages(sampler_), 0)) {
      result = values[0];
#pragma unroll
      for (const float value : values) {
        result = extreme<Read::kScalar>(sampler_.reduction(), result, value).x;
      }
    }
    return result;
  }

  // Gives codes, or the results of comparing.
  HIPIMAGE_SOFTWARE void fetch(const Footprint<kType, kMode>& footprint, u32 side, u32 source,
                               const AnyChannel<kType>& channel, float (&codes)[kCount]) const {
    channel.read(footprint.texels, side != 0 ? footprint.to_second_slice : 0, codes);
    const u32 of_border = afresh(footprint.of_border) >> kCount * side;
    const bool is_stored = source >= kFirstStored;
    if (!is_stored || of_border != 0) {
      const float x = border_.x, y = border_.y, z = border_.z, w = border_.w;
      const float even = source % 4 < 2 ? x : z, odd = source % 4 < 2 ? y : w;
      const float border = channel.code_of(source % 2 == 0 ? even : odd);
      const float constant = source == kOne ? one_of(Read::kIsInteger) : 0;
#pragma unroll
      for (int i = 0; i < kCount; ++i) {
        const float code = codes[i], stored = (of_border >> i & 1) != 0 ? border : code;
        codes[i] = is_stored ? stored : constant;
      }
    }
    if (Read::kCompares) {
      const float reference =
          channel.is_unorm() ? saturate(request_.reference) : request_.reference;
#pragma unroll
      for (float& code : codes) code = sampler_.passes(reference, channel.scale(code)) ? 1 : 0;
    }
    if (Read::kIsCube && !Read::kIsInteger && footprint.missing != 0) {
      fill_corner(afresh(footprint.missing), codes);
    }
  }

  // With the average of the other three.
  static HIPIMAGE_SOFTWARE void fill_corner(u32 missing, float (&codes)[kCount]) {
    float sum = 0;
#pragma unroll
    for (int i = 0; i < kCount; ++i) sum += missing == 1U << i ? 0 : codes[i] / 4;
    const float average = multiply_add(sum, 1 / 3.0F, sum);
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
      if (missing == 1U << i) codes[i] = average;
    }
  }

  const abi::ImageWords& image_;
  SamplerState sampler_;
  Float4 border_;
  const Request& request_;
};

}  // namespace software
}  // namespace detail
}  // namespace hipimage
