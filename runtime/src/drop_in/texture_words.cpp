// What kernels read of a texture object.
#include <algorithm>
#include <cmath>

#include "drop_in/formats.hpp"
#include "drop_in/textures.hpp"
#include "surface/handle.hpp"
#include "surface/storage.hpp"
#include "tickets.hpp"

namespace hipimage::detail::drop_in {
namespace {

// Returns whether the colour is other than the transparent black of the sampler. That of an integer
// texture is the bits of borderColor.
bool take_border(const TextureObject& texture, TextureWords& words) {
  AddressModes modes = texture.sampler.desc().address;
  constexpr Address kBorder = Address::ClampToBorder;
  if (modes.x != kBorder && modes.y != kBorder && modes.z != kBorder) return false;
  FormatInfo info = format_info(texture.decoded ? texture.compressed : texture.view.format());
  // BC6H has no alpha, but its decoded copy has.
  if (format_info(texture.view.format()).channels > info.channels)
    words.border[3] = software::as_bits(1.0F);
  for (int i = 0; i < info.channels; ++i) {
    float value = texture.desc.borderColor[i];
    if (!is_integer(texture.view.format()) && info.numeric != Numeric::Float) {
      value = std::clamp(value, info.numeric == Numeric::Snorm ? -1.0F : 0.0F, 1.0F);
    }
    std::memcpy(&words.border[i], &value, sizeof value);
  }
  return std::any_of(words.border, words.border + 4, [](u32 bits) { return bits != 0; });
}

abi::ImageWords handle_of(const View& view) {
  auto layout = abi::Layout(view.surface.desc.layout);
  return with_ticket(
      make_handle(view, {abi::Kind::ReadImage, view.shape, layout, abi::Scalar::Any, 0, 0}), view);
}

// That spares most calls the choice.
void choose_level_at_lod_zero(const View& view, const SamplerDesc& sampler, TextureWords& words) {
  float lod = std::min(std::clamp(sampler.lod_bias, sampler.min_lod, sampler.max_lod),
                       float(view.levels - 1));
  if (sampler.mip_filter == Filter::Nearest) lod = std::round(lod);
  words.at_lod_zero = handle_of(one_level(view, int(lod)));
  words.lod_at_zero = u32(lod * 256);
  if (lod != std::floor(lod)) words.kind |= kBlendsLevelsAtLodZero;
}

software::Plan plan_for(const TextureWords& words) {
  const abi::ImageWords& level = words.at_lod_zero;
  const auto axis = [](int size) { return software::Axis{size, float(size - 1)}; };
  const auto shape = abi::Shape(words.kind & kShapeBits);
  software::Plan plan = software::plan_of<3, true>(
      level.descriptor[abi::kCommonFormatWord],
      shape == abi::Shape::Image2D ? 0 : level.slice_pitch,
      {axis(level.width), axis(level.height), axis(level.depth)}, words.sampler, 0);
  std::memcpy(plan.border, words.border, sizeof plan.border);
  plan.path |= path_of(shape);
  if ((words.kind & kBlendsLevelsAtLodZero) != 0) plan.path |= software::kOtherLevel;
  // Only the general read keeps such a colour out of texels where it has no weight, and weighs the
  // texels of so long an axis.
  const bool is_long =
      std::max(words.for_software.width, words.for_software.height) > software::kMostRoundedTexels;
  const auto is_finite = [](float channel) { return std::isfinite(channel); };
  if ((plan.path & software::kLinear) != 0 &&
      (is_long || !std::all_of(plan.border, plan.border + 4, is_finite))) {
    plan.path |= software::kUncommon;
  }
  return plan;
}

}  // namespace

TextureWords words_for(const TextureObject& texture) {
  View view = texture.view.detail_view();
  bool software = storage_of(view.surface) == Storage::Software;
  TextureWords words;
  words.kind = u32(view.shape) | (software ? kReadBySoftware : 0) |
               (take_border(texture, words) ? kHasOwnBorder : 0);
  if (FormatInfo info = format_info(view.format); software && info.numeric == Numeric::Sint) {
    words.sign_distance = 32 - info.bits[0];
    view.format = unsigned_format(view.format);
  }
  (software ? words.for_software : words.for_texture_unit) = handle_of(view);
  if (software) choose_level_at_lod_zero(view, texture.sampler.desc(), words);
  words.last_cube = view.slices / kCubeFaces - 1;
  words.sampler = texture.sampler.detail_words();
  if (software) words.plan = plan_for(words);
  words.first_row = texture.sampler.desc().normalized ? 0.5F / float(texture.view.height()) : 0.5F;
  return words;
}

}  // namespace hipimage::detail::drop_in
