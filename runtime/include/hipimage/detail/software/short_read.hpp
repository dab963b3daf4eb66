// The short filtered read of one level: common formats, with any address mode and border.
//
// Every branch depends on the plan alone. No bit of it is tested twice along a way, since LLVM
// would keep the first test's result in registers, at three times the cost of testing.
#pragma once

#include <hipimage/detail/software/addressing.hpp>
#include <hipimage/detail/software/blend.hpp>
#include <hipimage/detail/software/byte_blend.hpp>
#include <hipimage/detail/software/level.hpp>
#include <hipimage/detail/software/request.hpp>
#include <hipimage/detail/software/sampler_state.hpp>

namespace hipimage {
namespace detail {
namespace software {

template <u32 kType, u32 kMode>
class ShortRead {
  using Read = KindOfRead<kType, kMode>;
  using Formats = typename Read::Formats;
  using Value = typename Read::Value;
  static constexpr int kAxes = Read::kAxes, kCount = 1 << kAxes;

 public:
  HIPIMAGE_SOFTWARE ShortRead(const Level<kType>& level, const Plan& plan, SamplerState sampler,
                              const Request& request)
      : level_(level), plan_(plan), sampler_(sampler), request_(request) {}

  // `way` is the plan's path, as far as this kind of read cares.
  HIPIMAGE_SOFTWARE Value read(u32 way) const {
    if (Read::kLoadsPairs && (way & kInPairs) != 0) return by_pairs();
    return Read::kGathers || (way & kLinear) != 0 ? linear(way) : nearest(way);
  }

 private:
  struct Spans {
    Span along[3];
  };

  // What an inline sampler says allows shorter code.
  HIPIMAGE_SOFTWARE bool is_known(bool condition) const {
    return Formats::kIsExact && __builtin_constant_p(condition) && condition;
  }

  HIPIMAGE_SOFTWARE float texels_along(int axis) const {
#pragma clang fp contract(off)
    const float at = request_.at[axis];
    if (is_known(sampler_.is_normalized())) return multiply_add(at, level_.axes[axis].last, at);
    return at * plan_.axes[axis].scale;
  }

  HIPIMAGE_SOFTWARE float images_along(int axis, float texels) const {
    return texels * quick_reciprocal(afresh(plan_.axes[axis].scale));
  }

  HIPIMAGE_SOFTWARE Spans find_spans(u32 way) const {
    HIPIMAGE_IN_THIS_ORDER
    float texels[kAxes];
#pragma unroll
    for (int axis = 0; axis < kAxes; ++axis) {
      texels[axis] = texels_along(axis);
      // Rounded first, since the sum would lose the bits that decide.
      if (Read::kHasOffset) {
        texels[axis] = __builtin_rintf(texels[axis] * 256) / 256 + float(request_.offset(axis));
      }
    }
    if ((way & kFolds) != 0) {
#pragma unroll
      for (int axis = 0; axis < kAxes; ++axis) {
        const float images =
            Read::kHasOffset ? images_along(axis, texels[axis]) : request_.at[axis];
        texels[axis] = folded(texels[axis], images, plan_.folds[axis]);
      }
    }
    Spans spans;
#pragma unroll
    for (int axis = 0; axis < kAxes; ++axis) {
      const bool has_edges =
          is_known(!Read::kGathers && sampler_.address(axis) == Address::ClampToEdge);
      spans.along[axis] = has_edges ? Span::within_edges(texels[axis], level_.axes[axis].last)
                                    : Span::of(texels[axis], plan_.axes[axis]);
      if (Read::kGathers) spans.along[axis].take_both(plan_.axes[axis]);
    }
    if ((way & kWraps) != 0) {
#pragma unroll
      for (int axis = 0; axis < kAxes; ++axis) spans.along[axis].wrap(plan_.axes[axis]);
    }
    return spans;
  }

  // Bit n of a texel's number says which of the two it is along axis n.
  template <bool kHasFarSlices = Formats::kIsExact>
  HIPIMAGE_SOFTWARE Pointer address_of(const Spans& spans, int number, u32 x, u32 bytes) const {
    return level_.template texel<kHasFarSlices>(
        x, spans.along[1].index[number >> 1 & 1],
        kAxes > 2 ? spans.along[2].index[number >> 2] : u32(request_.slice), bytes);
  }

  HIPIMAGE_SOFTWARE Value by_pairs() const {
    HIPIMAGE_IN_THIS_ORDER
    const Spans spans = find_spans(0);
    const Span::Pair pair = spans.along[0].pair(plan_.axes[0]);
    Float2 rows[kCount / 2];
#pragma unroll
    for (int i = 0; i < kCount / 2; ++i) {
      rows[i] = read_float_pair(address_of<false>(spans, 2 * i, pair.bytes, 1));
    }
#pragma unroll
    for (int axis = 1; axis < kAxes; ++axis) {
#pragma unroll
      for (int i = 0; i < kCount >> axis >> 1; ++i) {
        rows[i] = interpolate<true>(rows[2 * i], rows[2 * i + 1], spans.along[axis].weight());
      }
    }
    const Value texel = weighted(rows[0].x, 1 - pair.weight) + weighted(rows[0].y, pair.weight);
    // Fading by no share costs less than a branch between reads.
    return is_known(!has_border<kAxes>(plan_)) ? texel : faded(texel, spans, border());
  }

  HIPIMAGE_SOFTWARE Value linear(u32 way) const {
    const Spans spans = find_spans(way);
    Pointer addresses[kCount];
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
      addresses[i] = address_of(spans, i, spans.along[0].index[i & 1], level_.pixel_bytes());
    }
    Value texel, colour = border();
    Formats::with_common(way, [&](auto format) HIPIMAGE_INLINED {
      texel = Read::narrow(filter(format, addresses, spans, (way & kExtremes) != 0));
      if (Read::kCompares) colour = compared(format, plan_.border[0]);
    });
    return !Read::kGathers && (way & kFades) != 0 ? faded(texel, spans, colour) : texel;
  }

  template <class Format>
  HIPIMAGE_SOFTWARE Float4 filter(Format format, const Pointer (&addresses)[kCount],
                                  const Spans& spans, bool has_extremes) const {
    Bits raw[kCount];
    Float4 texels[kCount];
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
      raw[i] = read_bits<kType, Format::kBytes>(addresses[i]);
      texels[i] = Read::kGathers ? format.read(raw[i])[Read::kGathered] : format.decode(raw[i]);
      if (Read::kCompares) texels[i] = compared(format, format.read(raw[i]).x);
    }
    if (Read::kGathers)
      return {texels[2 % kCount].x, texels[3 % kCount].x, texels[1].x, texels[0].x};

    const bool takes_extreme = Read::kScalesLast && has_extremes;
    if (kHasByteBlend && Format::kIsFourBytes && kAxes == 2 && !Read::kCompares && !takes_extreme) {
      return finished(format,
                      blend_bytes({raw[0].x, raw[1].x, raw[2 % kCount].x, raw[3 % kCount].x},
                                  spans.along[0].steps(), spans.along[1].steps()));
    }
    constexpr bool kMayBeInfinite = Format::kMayBeInfinite && !Read::kCompares;
#pragma unroll
    for (int axis = 0; axis < kAxes; ++axis) {
#pragma unroll
      for (int i = 0; i < kCount >> axis >> 1; ++i) {
        const Float4 a = texels[2 * i], b = texels[2 * i + 1];
        texels[i] = takes_extreme
                        ? extreme<Read::kScalar>(sampler_.reduction(), a, b)
                        : widened(interpolate<kMayBeInfinite>(Read::narrow(a), Read::narrow(b),
                                                              spans.along[axis].weight()));
      }
    }
    return finished(format, texels[0]);
  }

  HIPIMAGE_SOFTWARE Value nearest(u32 way) const {
    HIPIMAGE_IN_THIS_ORDER
    float texels[kAxes], held[3] = {0, 0, 0};
#pragma unroll
    for (int axis = 0; axis < kAxes; ++axis) {
      texels[axis] = __builtin_floorf(texels_along(axis));
      if (Read::kHasOffset) texels[axis] += float(request_.offset(axis));
    }
    if ((way & kFolds) != 0) {
#pragma unroll
      for (int axis = 0; axis < kAxes; ++axis) {
        const float centre = texels[axis] + 0.5F;
        texels[axis] = folded(centre, images_along(axis, centre), plan_.folds[axis]) - 0.5F;
      }
    }
#pragma unroll
    for (int axis = 0; axis < kAxes; ++axis) {
      held[axis] = clamp(texels[axis], 0, level_.axes[axis].last);
    }
    const Pointer address = level_.template texel<Formats::kIsExact>(
        u32(held[0]), u32(held[1]), kAxes > 2 ? u32(held[2]) : u32(request_.slice),
        level_.pixel_bytes());
    Value texel, colour = border();
    Formats::with_common(way, [&](auto format) HIPIMAGE_INLINED {
      const Bits raw = read_bits<kType, decltype(format)::kBytes>(address);
      texel = Read::narrow(finished(format, format.decode(raw)));
      if (Read::kCompares) texel = compared(format, format.read(raw).x);
      if (Read::kCompares) colour = compared(format, plan_.border[0]);
    });
    if ((way & kFades) == 0) return texel;
    float beyond = 0;
#pragma unroll
    for (int axis = 0; axis < kAxes; ++axis) {
      const float distance = __builtin_fabsf(texels[axis] - held[axis]);
      beyond = __builtin_fmaxf(beyond, weighted(distance, plan_.axes[axis].overhang));
    }
    return beyond != 0 ? colour : texel;
  }

  template <class Format>
  HIPIMAGE_SOFTWARE float compared(Format format, float value) const {
    const float reference = request_.reference;
    return sampler_.passes(format.is_unorm() ? saturate(reference) : reference, value) ? 1 : 0;
  }

  // A common format has all the channels of its type, in their order.
  template <class Format>
  static HIPIMAGE_SOFTWARE Float4 finished(Format format, Float4 codes) {
    return Read::kScalesLast || Read::kCompares ? codes : format.scale(codes);
  }

  HIPIMAGE_SOFTWARE Value border() const {
    using Exact = typename Formats::Exact;
    const Float4 colour = {plan_.border[0], plan_.border[1], plan_.border[2], plan_.border[3]};
    return Read::narrow(Read::kScalesLast && Exact::kIsScaled ? colour * Exact::white() : colour);
  }

  HIPIMAGE_SOFTWARE Value faded(Value value, const Spans& spans, Value border) const {
    HIPIMAGE_IN_THIS_ORDER
    float kept = 1;
#pragma unroll
    for (int axis = 0; axis < kAxes; ++axis) {
      const float beyond = spans.along[axis].beyond();
      if (is_known(sampler_.address(axis) == Address::ClampToBorder)) {
        kept *= saturate(1 - beyond);
      } else {
        kept = __builtin_fmaf(-kept, clamp(beyond, 0, plan_.axes[axis].overhang), kept);
      }
    }
    const bool is_black =
        !Read::kCompares && is_known(sampler_.border() == BorderColor::TransparentBlack);
    Float4 texel = widened(value);
#pragma unroll
    for (int i = 0; i < Read::kChannels; ++i) {
      const float own = weighted(texel[i], kept), colour = widened(border)[i];
      texel[i] = is_black ? own : __builtin_fmaf(colour, 1 - kept, own);
    }
    return Read::narrow(texel);
  }

  const Level<kType>& level_;
  const Plan& plan_;
  SamplerState sampler_;
  const Request& request_;
};

}  // namespace software
}  // namespace detail
}  // namespace hipimage
