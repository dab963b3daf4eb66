// Samplers: how a filtered read turns a coordinate into texels and weighs them.
#pragma once

#include <hipimage/detail/abi.hpp>
#include <hipimage/detail/checked/checks.hpp>
#include <hipimage/detail/macros.hpp>
#include <hipimage/detail/operations.hpp>
#include <hipimage/detail/sampler_words.hpp>

#if !defined(__HIPCC_RTC__)
#include <hipimage/error.hpp>
#endif

namespace hipimage {

// The numbers are the hardware's.
enum class Filter { Nearest = 0, Linear = 1 };
enum class Address {
  Repeat = 0,
  MirroredRepeat = 1,
  ClampToEdge = 2,
  MirrorClampToEdge = 3,
  ClampToBorder = 6,
};
enum class Reduction { WeightedAverage = 0, Min = 1, Max = 2 };
enum class BorderColor { TransparentBlack = 0, OpaqueBlack = 1, OpaqueWhite = 2 };

// A texel passes if `reference <operation> texel`. X11's headers make macros of None and Always, so
// those two have a second name.
#pragma push_macro("None")
#pragma push_macro("Always")
#undef None
#undef Always
enum class Compare {
  None = -1,
  Never,
  Less,
  Equal,
  LessOrEqual,
  Greater,
  NotEqual,
  GreaterOrEqual,
  Always,
  Off = None,
  AlwaysPasses = Always,
};
#pragma pop_macro("Always")
#pragma pop_macro("None")

// One address mode for all axes, or one for each.
struct AddressModes {
  constexpr AddressModes(Address all = Address::ClampToEdge) : x(all), y(all), z(all) {}
  constexpr AddressModes(Address for_x, Address for_y, Address for_z = Address::ClampToEdge)
      : x(for_x), y(for_y), z(for_z) {}

  Address x, y, z;
};

struct SamplerDesc {
  Filter filter = Filter::Nearest;      // within a level
  Filter mip_filter = Filter::Nearest;  // between levels
  AddressModes address = Address::ClampToEdge;
  bool normalized = true;  // coordinates run from 0 to 1, not from 0 to the size
  float lod_bias = 0;      // -16 to 16
  float min_lod = 0;
  float max_lod = 1000;
  int max_anisotropy = 1;  // 1 to 16, rounded down to a power of two
  Reduction reduction = Reduction::WeightedAverage;
  BorderColor border_color = BorderColor::TransparentBlack;
  Compare compare = Compare::Off;  // for sample_compare and gather_compare
  bool seamless_cube = true;       // linear filtering crosses the edges of a cube's faces
};

namespace detail {

// In a constant expression, the compiler quotes the line of the rule that is broken.
#if HIPIMAGE_DEVICE_PASS || defined(__HIPCC_RTC__)
__attribute__((host, device,
               error("hipimage: a Sampler's description is invalid. Declare the Sampler "
                     "constexpr to see which rule it breaks"))) void
invalid_sampler();

// Constancy is asked first, since under its own branch every condition is a constant.
#define HIPIMAGE_REQUIRE(condition, rule)                                 \
  if (__builtin_constant_p(condition) && !(condition)) invalid_sampler(); \
  if (!(condition))                                                       \
  HIPIMAGE_CHECK_THAT(checked::require(false, "the Sampler is invalid: " rule ".")), HIPIMAGE_TRAP()
#else
[[noreturn]] inline void invalid_sampler(const char* rule) {
#if defined(__cpp_exceptions)
  throw Error(std::string("invalid Sampler: ") + rule);
#else
  detail_throw(std::string("invalid Sampler: ") + rule);
#endif
}

#define HIPIMAGE_REQUIRE(condition, rule) \
  if (!(condition)) invalid_sampler(rule)
#endif

template <class Enum>
constexpr bool is_between(Enum value, Enum first, Enum last) {
  return int(value) >= int(first) && int(value) <= int(last);
}

constexpr bool clamps(Address mode) {
  return mode == Address::ClampToEdge || mode == Address::ClampToBorder;
}

constexpr bool is_address_mode(Address mode) {
  return clamps(mode) || is_between(mode, Address::Repeat, Address::MirrorClampToEdge);
}

HIPIMAGE_HOST_DEVICE constexpr void check_sampler(const SamplerDesc& desc) {
  const AddressModes& mode = desc.address;
  const bool named = is_between(desc.filter, Filter::Nearest, Filter::Linear) &&
                     is_between(desc.mip_filter, Filter::Nearest, Filter::Linear) &&
                     is_address_mode(mode.x) && is_address_mode(mode.y) &&
                     is_address_mode(mode.z) &&
                     is_between(desc.reduction, Reduction::WeightedAverage, Reduction::Max) &&
                     is_between(desc.border_color, BorderColor{}, BorderColor::OpaqueWhite) &&
                     is_between(desc.compare, Compare::Off, Compare::AlwaysPasses);
  HIPIMAGE_REQUIRE(named, "a field holds a number that is none of its enumerators");

  const bool bias_fits = desc.lod_bias >= -16 && desc.lod_bias <= 16;
  HIPIMAGE_REQUIRE(bias_fits, "lod_bias must be from -16 to 16");
  const bool ordered = desc.min_lod >= 0 && desc.max_lod >= desc.min_lod;
  HIPIMAGE_REQUIRE(ordered, "min_lod must be from 0 to max_lod");
  const bool ratio_fits = desc.max_anisotropy >= 1 && desc.max_anisotropy <= 16;
  HIPIMAGE_REQUIRE(ratio_fits, "max_anisotropy must be from 1 to 16");
  const bool agree = desc.compare == Compare::Off || desc.reduction == Reduction::WeightedAverage;
  HIPIMAGE_REQUIRE(agree, "compare cannot be combined with a Min or Max reduction");
  if (desc.normalized) return;

  const bool clamped = clamps(mode.x) && clamps(mode.y) && clamps(mode.z);
  HIPIMAGE_REQUIRE(clamped, "normalized = false needs ClampToEdge or ClampToBorder");
  const bool level_0 =
      desc.mip_filter == Filter::Nearest && desc.lod_bias == 0 && desc.min_lod == 0;
  HIPIMAGE_REQUIRE(level_0, "normalized = false rules out mip_filter, lod_bias and min_lod");
  const bool isotropic = desc.max_anisotropy == 1;
  HIPIMAGE_REQUIRE(isotropic, "normalized = false rules out max_anisotropy");
}

#undef HIPIMAGE_REQUIRE

// In 256ths of a level, to the nearest.
constexpr int fixed_point_lod(float lod) { return int(lod * 256 + (lod < 0 ? -0.5F : 0.5F)); }

constexpr int fixed_point_lod_clamp(float lod) {
  return lod >= 4095 / 256.0F ? 4095 : fixed_point_lod(lod);
}

HIPIMAGE_HOST_DEVICE constexpr abi::SamplerWords encode_sampler(const SamplerDesc& desc) {
  namespace field = sampler_words;
  using abi::u32;
  check_sampler(desc);
  const int ratio = desc.max_anisotropy;
  const u32 anisotropy = (ratio >= 2) + (ratio >= 4) + (ratio >= 8) + (ratio >= 16);
  const u32 filter = u32(desc.filter) + (anisotropy > 0 ? 2 : 0);
  const bool compares = desc.compare != Compare::Off;

  abi::SamplerWords words;
  field::address(0).set(words, u32(desc.address.x));
  field::address(1).set(words, u32(desc.address.y));
  field::address(2).set(words, u32(desc.address.z));
  field::anisotropy_log2().set(words, anisotropy);
  field::anisotropy_threshold().set(words, anisotropy / 2);
  field::anisotropy_bias().set(words, anisotropy);
  field::compare().set(words, compares ? u32(desc.compare) : 0);
  field::has_compare().set(words, compares);
  field::unnormalized().set(words, !desc.normalized);
  // Without this the texture unit rounds to 1/256 of a texel before it takes the nearest.
  field::truncate_coordinates().set(words, desc.filter == Filter::Nearest);
  field::disable_cube_wrap().set(words, !desc.seamless_cube);
  field::reduction().set(words, u32(desc.reduction));
  field::min_lod().set(words, u32(fixed_point_lod_clamp(desc.min_lod)));
  field::max_lod().set(words, u32(fixed_point_lod_clamp(desc.max_lod)));
  field::lod_bias().set(words, u32(fixed_point_lod(desc.lod_bias)));
  field::mag_filter().set(words, filter);
  field::min_filter().set(words, filter);
  field::mip_filter().set(words, desc.normalized ? 1 + u32(desc.mip_filter) : 0);
  field::border().set(words, u32(desc.border_color));
  return words;
}

constexpr SamplerDesc decode_sampler(const abi::SamplerWords& words) {
  namespace field = sampler_words;
  const int bias = int(field::lod_bias().get(words));
  SamplerDesc desc;
  desc.filter = Filter(field::mag_filter().get(words) & 1);
  desc.mip_filter = field::mip_filter().get(words) == 2 ? Filter::Linear : Filter::Nearest;
  desc.address.x = Address(field::address(0).get(words));
  desc.address.y = Address(field::address(1).get(words));
  desc.address.z = Address(field::address(2).get(words));
  desc.normalized = field::unnormalized().get(words) == 0;
  desc.lod_bias = float(bias < 8192 ? bias : bias - 16384) / 256;
  desc.min_lod = float(field::min_lod().get(words)) / 256;
  desc.max_lod = float(field::max_lod().get(words)) / 256;
  desc.max_anisotropy = 1 << field::anisotropy_log2().get(words);
  desc.reduction = Reduction(field::reduction().get(words));
  desc.border_color = BorderColor(field::border().get(words));
  desc.compare =
      field::has_compare().get(words) != 0 ? Compare(field::compare().get(words)) : Compare::Off;
  desc.seamless_cube = field::disable_cube_wrap().get(words) == 0;
  return desc;
}

}  // namespace detail

// A value of 24 bytes that owns nothing: pass it to a kernel, or declare it constexpr in one.
class Sampler {
 public:
  HIPIMAGE_HOST_DEVICE constexpr Sampler() : Sampler(SamplerDesc{}) {}

  // An invalid description is a compile error in a constant expression, and throws Error on the
  // host. In a kernel, one that is known only at run time traps, as a failed assert does.
  HIPIMAGE_HOST_DEVICE constexpr explicit Sampler(const SamplerDesc& desc)
      : words_(detail::encode_sampler(desc)) {}

  // The description as it takes effect: levels in 256ths and below 16, anisotropy a power of two.
  constexpr SamplerDesc desc() const { return detail::decode_sampler(words_); }

  // The sampler's number within this kernel, or -1 if it came from memory.
  HIPIMAGE_HOST_DEVICE int id() const {
#if HIPIMAGE_DEVICE_PASS
    return detail::op::sampler_id(words_.id, detail::op::operand(words_), int(words_.words[4]));
#else
    return words_.id;
#endif
  }

  // For the runtime and the image handles.
  static constexpr detail::abi::ResourceType detail_type() { return detail::abi::sampler_type(); }
  constexpr const detail::abi::SamplerWords& detail_words() const { return words_; }
  static constexpr Sampler detail_from_words(const detail::abi::SamplerWords& words) {
    Sampler sampler;
    sampler.words_ = words;
    return sampler;
  }

 private:
  detail::abi::SamplerWords words_;
  HIPIMAGE_TAG(detail::abi::sampler_type())
};

}  // namespace hipimage
