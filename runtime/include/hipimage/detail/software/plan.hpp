// What a sampler does to one level of an image, as numbers. A read then needs few branches.
//
// A kernel works the plan out from its handle and sampler. The drop-in's host stores it in the
// texture object, so built programs depend on its layout and meaning.
#pragma once

#include <hipimage/detail/software/common_formats.hpp>
#include <hipimage/detail/software/float_bits.hpp>
#include <hipimage/sampler.hpp>

namespace hipimage {
namespace detail {
namespace software {

using abi::u32;

// A sum with it is rounded to 256ths of a texel, as on the texture unit, and has the texel's index
// in the 14 bits above those. That is faster than the instructions which round and convert.
constexpr float kRounder = 3 << 14;
constexpr int kMostRoundedTexels = 1 << 14;  // only the drop-in has longer axes

struct AxisPlan {
  float scale;      // texels to a unit of the coordinate
  float low, high;  // the clamp of a position, from the first texel's centre and with kRounder
  float overhang;   // 1 if there is a border beyond that, else 0
};

// Repeating and mirroring take floor(coordinate * rate + phase) periods off.
struct Fold {
  float rate, phase, period;
  u32 kept_bits;  // of what is left: a mirror drops its sign
};

// Plan::path is the image's abi::kCommonFormatWord, and these.
constexpr u32 kFormatBits = (1 << 22) - 1;
constexpr u32 kLinear = 1 << 22;
constexpr u32 kFolds = 1 << 23;     // an axis repeats or mirrors
constexpr u32 kWraps = 1 << 24;     // an axis repeats
constexpr u32 kFades = 1 << 25;     // into a border; pairs always do, and so lack this bit
constexpr u32 kInPairs = 1 << 26;   // a row's two texels are neighbouring floats
constexpr u32 kUncommon = 1 << 27;  // the format, or slices that are 4 GiB or more apart
constexpr u32 kExtremes = 1 << 28;
constexpr u32 kOtherLevel = 1 << 29;  // the read is not of this level alone
static_assert(kFormatBits >> (kCommonFormatCount - 1) != 0, "each common format needs a bit");

struct Plan {
  AxisPlan axes[3];
  u32 path;
  float border[4];  // integers keep their bits in it
  Fold folds[3];
};

template <int kAxes>
HIPIMAGE_HOST_DEVICE bool has_border(const Plan& plan) {
  return (as_bits(plan.axes[0].overhang) | (kAxes > 1 ? as_bits(plan.axes[1].overhang) : 0) |
          (kAxes > 2 ? as_bits(plan.axes[2].overhang) : 0)) != 0;
}

struct Axis {
  int size;
  float last;  // one less
};

// Plans are worked out in integers and without comparisons, since those stay in AMD's scalar
// registers. This is `flag` unless `bits`, which is no greater, is zero.
constexpr u32 flag_if(u32 bits, u32 flag) { return (bits + (flag - 1)) & flag; }

// Sets of axes, as the lowest bit of each one's address mode.
struct AddressSets {
  static_assert(int(Address::Repeat) == 0 && int(Address::MirroredRepeat) == 1 &&
                    int(Address::MirrorClampToEdge) == 3 && int(Address::ClampToBorder) == 6,
                "the sets follow from these numbers");
  constexpr AddressSets(u32 modes, u32 axes)
      : mirrored(modes & axes),
        cyclic(~modes >> 1 & axes),
        repeated(cyclic & ~mirrored),
        bordered(modes >> 2 & axes) {}

  u32 mirrored, cyclic, repeated, bordered;
};

HIPIMAGE_HOST_DEVICE void plan_axis(Plan& plan, int index, Axis axis, AddressSets sets,
                                    bool is_normalized) {
  constexpr u32 kRounderBits = 0x47400000, kHalfTexel = 128;
  constexpr u32 kOne = 0x3f800000, kHalf = 0x3f000000;
  const int place = sampler_words::address(index).shift;
  const u32 repeats = sets.repeated >> place & 1, mirrors = sets.mirrored >> place & 1;
  const u32 last = u32(axis.size - 1);
  const float size = axis.last + 1, scale = is_normalized ? size : 1;
  // A repeat reaches half a texel past each end.
  plan.axes[index] = {scale, as_float(kRounderBits - repeats * kHalfTexel),
                      as_float(kRounderBits + 256 * last + repeats * kHalfTexel),
                      as_float((sets.bordered >> place & 1) * kOne)};
  plan.folds[index] = {as_float((sets.cyclic >> place & 1) * kHalf + repeats * (kOne - kHalf)),
                       as_float(mirrors * kHalf), scale * as_float(kOne + mirrors * (kOne - kHalf)),
                       ~(mirrors << 31)};
}

// `format` is an abi::kCommonFormatWord, and `axes` are those of the level. `one` is the bits of a
// white channel of its texels.
template <int kAxes, bool kLoadsPairs>
HIPIMAGE_HOST_DEVICE Plan plan_of(u32 format, abi::u64 slice_pitch, const Axis (&axes)[3],
                                  const abi::SamplerWords& sampler, u32 one) {
  namespace field = sampler_words;
  const AddressSets sets(sampler.words[0], kAxes == 1 ? 01 : kAxes == 2 ? 011 : 0111);
  const bool is_normalized = field::unnormalized().get(sampler) == 0;
  Plan plan = {};
  plan_axis(plan, 0, axes[0], sets, is_normalized);
  if (kAxes > 1) plan_axis(plan, 1, axes[1], sets, is_normalized);
  if (kAxes > 2) plan_axis(plan, 2, axes[2], sets, is_normalized);
  format &= kFormatBits;
  plan.path = format | (field::mag_filter().get(sampler) & 1) * kLinear |
              flag_if(sets.mirrored | sets.cyclic, kFolds) | flag_if(sets.repeated, kWraps) |
              ((format - 1) & kUncommon) | flag_if(u32(slice_pitch >> 32), kUncommon) |
              flag_if(field::reduction().get(sampler), kExtremes);
  constexpr u32 kFloats = common_format_bit(Format::R32Float) | kLinear;
  const bool has_pairs = kLoadsPairs && plan.path == kFloats && axes[0].size > 1;
  plan.path |= has_pairs ? kInPairs : flag_if(sets.bordered, kFades);
  const u32 border = field::border().get(sampler);
  static_assert(int(BorderColor::OpaqueWhite) == 2, "and OpaqueBlack is 1");
  plan.border[0] = plan.border[1] = plan.border[2] = as_float(border / 2 * one);
  plan.border[3] = as_float((border + 1) / 2 * one);
  return plan;
}

}  // namespace software
}  // namespace detail
}  // namespace hipimage
