// A handle and a sampler, as the Source of a filtered read.
#pragma once

#include <hipimage/detail/software/filter.hpp>

namespace hipimage {
namespace detail {
namespace software {

template <u32 kType, u32 kMode>
class HandleSource {
  using Read = KindOfRead<kType, kMode>;

 public:
  HIPIMAGE_SOFTWARE HandleSource(const abi::ImageWords& image, const abi::SamplerWords& sampler)
      : image_(image), sampler_(sampler) {}

  // LLVM drops the words that a function ignores.
  template <class Use>
  HIPIMAGE_SOFTWARE auto spread(Use use) const {
    const u32* words = image_.descriptor;
    return use(words[0], words[1], words[2], words[abi::kLevelBaseWord], words[abi::kFamilyWord],
               words[abi::kTexelBytesWord], image_.width, image_.height, image_.depth,
               image_.levels, image_.address, image_.slice_pitch, image_.row_pitch, image_.swizzle,
               sampler_.words[0], sampler_.words[1], sampler_.words[2], sampler_.words[3]);
  }

  HIPIMAGE_SOFTWARE HandleSource(u32 last_x, u32 last_y, u32 last_z, u32 level_base, u32 family,
                                 u32 texel_bytes, int width, int height, int depth, int levels,
                                 u64 address, u64 slice_pitch, u32 row_pitch, u32 swizzle,
                                 u32 modes, u32 lods, u32 filters, u32 border)
      : image_{{last_x, last_y, last_z, level_base, 0, family, texel_bytes, 0},
               width,
               height,
               depth,
               0,
               levels,
               0,
               0,
               0,
               address,
               slice_pitch,
               row_pitch,
               swizzle},
        sampler_{{modes, lods, filters, border, 0}} {}

  HIPIMAGE_SOFTWARE const abi::ImageWords& image() const { return image_; }
  HIPIMAGE_SOFTWARE SamplerState sampler() const { return SamplerState(sampler_); }

  HIPIMAGE_SOFTWARE Plan plan(const Level<kType>& level) const {
    abi::SamplerWords words = sampler_;
    if (Read::kIsCube) sampler_words::unnormalized().set(words, 0);
    if (Read::kIsCube && sampler().is_seamless()) {
      sampler_words::address(0).set(words, u32(Address::ClampToEdge));
      sampler_words::address(1).set(words, u32(Address::ClampToEdge));
    }
    constexpr u32 kExact = common_format_bit(Format(abi::unpack(kType).format));
    const u32 format = Read::Formats::kIsExact ? kExact : image_.descriptor[abi::kCommonFormatWord];
    const u64 slice_pitch = Read::kAxes > 2 || Read::kIsLayered ? image_.slice_pitch : 0;
    Plan plan = plan_of<Read::kAxes, Read::kLoadsPairs>(format, slice_pitch, level.axes, words,
                                                        as_bits(one_of(Read::kIsInteger)));
    const u32 raises = u32(most(sampler().lod_bias(), sampler().min_lod()));
    const u32 later_levels = u32(most(image_.levels - 1, 0));
    if (Read::kIsAtLodZero) plan.path |= flag_if(raises * later_levels, kOtherLevel);
    return plan;
  }

  HIPIMAGE_SOFTWARE Float4 read_generally(const Request& request, u32 index, Float4 earlier) const {
    const Plan first = plan(Level<kType>(image_));
    const Float4 border = {first.border[0], first.border[1], first.border[2], first.border[3]};
    const GeneralRead<kType, kMode> read(image_, sampler(), border, request);
    if (!Read::kIsAtLodZero) return read.at_level(256 * index);
    return read.at_level(choose_level(image_, sampler(), 0), index != 0, earlier);
  }

 private:
  abi::ImageWords image_;
  abi::SamplerWords sampler_;
};

}  // namespace software
}  // namespace detail
}  // namespace hipimage
