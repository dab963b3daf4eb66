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
  // A read at a level of detail of zero has level 0, and the Source says what that means.
  static HIPIMAGE_SOFTWARE Value read(const Source& source, const Request& request, u32 index) {
    const Level<kType> level(source.image(), index);
    const Plan plan = source.plan(level);
    const u32 way = way_of(plan.path), modes = modes_of(plan.path);
    const Float4 at = request.at;
    if (__builtin_expect(is_short(source, plan, way, request), 1)) {
      if (Formats::kIsExact) {
        return ShortRead<kType, kMode>(level, plan, source.sampler(), request)
            .read(way & short_bits(plan), modes);
      }
      return source.spread([&](auto... words) HIPIMAGE_INLINED {
        return short_read(way, modes, at.x, at.y, at.z, request.slice, request.offsets,
                          request.reference, index, words...);
      });
    }
    Value result = 0;
    const int count = Read::kIsAtLodZero && (plan.path & kOtherLevel) != 0 ? 2 : 1;
#pragma nounroll
    for (int i = 0; i < count; ++i) {
      result = source.spread([&](auto... words) HIPIMAGE_INLINED {
        return general_read(at.x, at.y, at.z, request.slice, request.offsets, request.reference,
                            Read::kIsAtLodZero ? u32(i) : index, result, words...);
      });
    }
    return result;
  }

 private:
  static constexpr u32 kModeBits = kFolds | kWraps | kHasBorder;

  // The format and filter, and whatever rules the short way out. The passes may copy a loop for
  // the common ones. A hint would hide what an inline sampler says, so an exact format has none.
  static HIPIMAGE_SOFTWARE u32 way_of(u32 path) {
    constexpr u32 kIgnored = kModeBits | (Formats::kIsExact ? kFormatBits | kFarSlices : 0) |
                             (Read::kMayBlend ? 0 : kLinear) | (Read::kLoadsPairs ? 0 : kInPairs) |
                             (Read::kCompares || Read::kGathers ? kExtremes : 0);
    if (Formats::kIsExact) return (path & ~kIgnored) | Formats::kFirstBit;
    constexpr op::Int8 kCommon = {common_way(0),
                                  common_way(1),
                                  common_way(2),
                                  common_way(3),
                                  common_way(4),
                                  common_way(5),
                                  0,
                                  0};
    return op::common_word(path & ~kIgnored, kCommon);
  }

  // Each common format with a linear filter, and the first also with a nearest one.
  static constexpr int common_way(int rank) {
    if (Read::kLoadsPairs && rank-- == 0) return Formats::kFirstBit | kLinear | kInPairs;
    const int index = Read::kMayBlend && rank > 0 ? rank - 1 : rank;
    const u32 format = common_format_bit(common_format(abi::unpack(kType), index));
    return int(format != 0 && Read::kMayBlend && rank != 1 ? format | kLinear : format);
  }

  // Knowing these too leaves no branch between several reads, which can then share their work.
  static HIPIMAGE_SOFTWARE u32 modes_of(u32 path) {
    const u32 modes = path & kModeBits & ~(Read::kLoadsPairs ? kHasBorder : 0);
    if (Formats::kIsExact) return modes;
    constexpr int kRepeats = kNoEnd | kFolds | kWraps, kBorder = kNoEnd | kHasBorder;
    constexpr op::Int8 kCommon = {kNoEnd, Read::kLoadsPairs ? 0 : kRepeats, kBorder, 0, 0, 0, 0, 0};
    // The way of a linear read of floats says all.
    constexpr u32 kFloats = Formats::kFirstBit | kLinear;
    const bool is_said = Read::kLoadsPairs && (path & kFloats) == kFloats;
    return op::common_in_runs(is_said ? kNoEnd : modes | kNoEnd, kCommon) & ~kNoEnd;
  }
  static constexpr u32 kNoEnd = 1;  // a zero ends a list of common values

  static HIPIMAGE_SOFTWARE bool is_short(const Source& source, const Plan& plan, u32 way,
                                         const Request& request) {
    // The order of a gather's texels turns in a mirror, and each may be of the border.
    const u32 mirrors = as_bits(plan.folds.phase[0]) | as_bits(plan.folds.phase[1]);
    if (Read::kGathers && ((plan.path & kHasBorder) | mirrors) != 0) return false;
    if (Read::kIsCube && source.sampler().is_seamless() &&
        (Read::kGathers || (way & kLinear) != 0) &&
        may_leave_face(request.at, plan.axes[0].scale)) {
      return false;
    }
    // It has one format bit at most, and a null handle none.
    return ((way & ~short_bits(plan)) | (((way & kFormatBits) - 1) & ~kFormatBits)) == 0;
  }

  // Min and Max are short only where they cost other samplers nothing.
  static HIPIMAGE_SOFTWARE u32 short_bits(const Plan& plan) {
    const bool has_extremes = (plan.path & (kExtremes | kHasBorder)) == kExtremes;
    const bool takes_extremes =
        Read::kScalesLast && Read::kMayBlend && __builtin_constant_p(has_extremes) && has_extremes;
    return Formats::kBits | kLinear | kInPairs | (takes_extremes ? kExtremes : 0);
  }

  static HIPIMAGE_SOFTWARE bool may_leave_face(Float4 at, float size) {
    constexpr float kRounded = 0.5F + 1 / 256.0F;
    const float far = __builtin_fmaxf(__builtin_fabsf(at.x - 0.5F), __builtin_fabsf(at.y - 0.5F));
    return (0.5F - far) * size < kRounded;
  }

  // The passes know this function by its name. They keep it out of line while LLVM optimises, and
  // then inline it where that pays.
  template <class... Words>
  static HIPIMAGE_SOFTWARE __attribute__((const)) Value short_read(u32 way, u32 modes, float x,
                                                                   float y, float z, int slice,
                                                                   int offsets, float reference,
                                                                   u32 index, Words... words) {
    const Source source(words...);
    const Level<kType> level(source.image(), Read::kHasLod ? index : 0);
    const Request request = {{x, y, z, 0}, slice, offsets, reference};
    return ShortRead<kType, kMode>(level, source.plan(level), source.sampler(), request)
        .read(way, modes);
  }

  // At a level of detail of zero, `index` counts from the first level that the sampler takes.
  template <class... Words>
  static HIPIMAGE_OUT_OF_LINE Value general_read(float x, float y, float z, int slice, int offsets,
                                                 float reference, u32 index, Value earlier,
                                                 Words... words) {
    const Request request = {{x, y, z, 0}, slice, offsets, reference};
    return Read::narrow(Source(words...).read_generally(request, index, widened(earlier)));
  }
};

}  // namespace software
}  // namespace detail
}  // namespace hipimage
