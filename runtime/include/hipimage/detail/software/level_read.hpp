// Reads one level by the short way if that can, and otherwise by the general one.
#pragma once

#include <hipimage/detail/software/general_read.hpp>
#include <hipimage/detail/software/short_read.hpp>

namespace hipimage {
namespace detail {
namespace software {

// A Source is an image with a sampler: see HandleSource. It crosses a call as the words that
// `spread` gives and its constructor takes, since a struct would be passed in memory.
template <u32 kType, u32 kMode, class Source>
class LevelRead {
  using Read = KindOfRead<kType, kMode>;
  using Formats = typename Read::Formats;
  using Value = typename Read::Value;

 public:
  HIPIMAGE_SOFTWARE explicit LevelRead(const Source& source)
      : source_(source), way_(way_of(source.plan(Level<kType>(source.image(), 0)).path)) {}

  // A read at a level of detail of zero has level 0, and the Source says what that means.
  HIPIMAGE_SOFTWARE Value read(const Request& request, u32 index) const {
    const Level<kType> level(source_.image(), index);
    const Plan plan = source_.plan(level);
    const Float4 at = request.at;
    if (__builtin_expect(is_short(plan, request), 1)) {
      if (Formats::kIsExact) {
        return ShortRead<kType, kMode>(level, plan, source_.sampler(), request)
            .read(way_ & short_bits(plan));
      }
      return source_.spread([&](auto... words) HIPIMAGE_INLINED {
        return short_read(way_, at.x, at.y, at.z, request.slice, request.offsets, request.reference,
                          index, words...);
      });
    }
    Value result = 0;
    const int count = Read::kIsAtLodZero && (plan.path & kOtherLevel) != 0 ? 2 : 1;
#pragma nounroll
    for (int i = 0; i < count; ++i) {
      result = source_.spread([&](auto... words) HIPIMAGE_INLINED {
        return general_read(at.x, at.y, at.z, request.slice, request.offsets, request.reference,
                            Read::kIsAtLodZero ? u32(i) : index, result, words...);
      });
    }
    return result;
  }

 private:
  static constexpr u32 kModeBits = kFolds | kWraps | kFades;

  // The passes may copy a loop for the common ways. A hint hides what an inline sampler says, so
  // that of an exact format covers only what its type cannot tell.
  static HIPIMAGE_SOFTWARE u32 way_of(u32 path) {
    constexpr u32 kBlends = Read::kMayBlend ? kLinear : 0;
    const u32 way = path & ~((kLinear - kBlends) | (Read::kLoadsPairs ? 0 : kInPairs) |
                             (Read::kCompares || Read::kGathers ? kExtremes : 0));
    if (Formats::kIsExact) {
      constexpr op::Int8 kCommon = {kInPairs, 0, 0, 0, 0, 0, 0, 0};
      return (way & ~(kFormatBits | kUncommon | kInPairs)) | Formats::kFirstBit |
             (Read::kLoadsPairs ? op::common_word(way & kInPairs, kCommon) : 0);
    }
    constexpr int kFirst = Formats::kFirstBit | kBlends;
    constexpr op::Int8 kCommon = {kFirst | (Read::kLoadsPairs ? kInPairs : 0),
                                  Formats::kFirstBit,
                                  kFirst | kFolds | kWraps,
                                  kFirst | (Read::kLoadsPairs ? kFolds : kFades),
                                  with_format(1, kBlends),
                                  with_format(2, kBlends),
                                  with_format(3, kBlends),
                                  0};
    return op::common_way(way, kCommon, kModeBits);
  }

  // Zero if the type has fewer common formats.
  static constexpr int with_format(int index, u32 filter) {
    const u32 format = common_format_bit(common_format(abi::unpack(kType), index));
    return int(format != 0 ? format | filter : 0);
  }

  HIPIMAGE_SOFTWARE bool is_short(const Plan& plan, const Request& request) const {
    // The order of a gather's texels turns in a mirror, and each may be of the border.
    const u32 mirrors = as_bits(plan.folds[0].phase) | as_bits(plan.folds[1].phase);
    if (Read::kGathers && (has_border<Read::kAxes>(plan) || mirrors != 0)) return false;
    if (Read::kIsCube && source_.sampler().is_seamless() &&
        (Read::kGathers || (way_ & kLinear) != 0) &&
        may_leave_face(request.at, plan.axes[0].scale)) {
      return false;
    }
    return (way_ & ~short_bits(plan)) == 0;
  }

  // Min and Max are short only where they cost other samplers nothing.
  static HIPIMAGE_SOFTWARE u32 short_bits(const Plan& plan) {
    const bool has_extremes = (plan.path & (kExtremes | kFades)) == kExtremes;
    const bool takes_extremes =
        Read::kScalesLast && Read::kMayBlend && __builtin_constant_p(has_extremes) && has_extremes;
    return Formats::kBits | kLinear | kInPairs | kModeBits | (takes_extremes ? kExtremes : 0);
  }

  static HIPIMAGE_SOFTWARE bool may_leave_face(Float4 at, float size) {
    constexpr float kRounded = 0.5F + 1 / 256.0F;
    const float far = __builtin_fmaxf(__builtin_fabsf(at.x - 0.5F), __builtin_fabsf(at.y - 0.5F));
    return (0.5F - far) * size < kRounded;
  }

  // The passes know this function by its name. They keep it out of line while LLVM optimises, and
  // then inline it where that pays.
  template <class... Words>
  static HIPIMAGE_SOFTWARE __attribute__((const)) Value short_read(u32 way, float x, float y,
                                                                   float z, int slice, int offsets,
                                                                   float reference, u32 index,
                                                                   Words... words) {
    const Source source(words...);
    const Level<kType> level(source.image(), Read::kHasLod ? index : 0);
    const Request request = {{x, y, z, 0}, slice, offsets, reference};
    return ShortRead<kType, kMode>(level, source.plan(level), source.sampler(), request).read(way);
  }

  // At a level of detail of zero, `index` counts from the first level that the sampler takes.
  template <class... Words>
  static HIPIMAGE_OUT_OF_LINE Value general_read(float x, float y, float z, int slice, int offsets,
                                                 float reference, u32 index, Value earlier,
                                                 Words... words) {
    const Request request = {{x, y, z, 0}, slice, offsets, reference};
    return Read::narrow(Source(words...).read_generally(request, index, widened(earlier)));
  }

  const Source& source_;
  u32 way_;  // the same for every level
};

}  // namespace software
}  // namespace detail
}  // namespace hipimage
