// Makes texture objects, by CUDA's rules for what a description means.
#include <cmath>

#include <hipimage/detail/drop_in/host_functions.hpp>
#include <hipimage/detail/drop_in/objects.hpp>

#include "drop_in/arrays.hpp"
#include "drop_in/formats.hpp"
#include "drop_in/objects.hpp"
#include "surface/handle.hpp"
#include "surface/storage.hpp"

namespace hipimage::detail::drop_in {
namespace {

ImageView view_of_rows(const hipResourceDesc& resource) {
  const auto& rows = resource.res.pitch2D;
  if (rows.height == 0) fail("a pitched resource needs a height of 1 or more");
  ImageDesc desc = {format_of(rows.desc), checked_int(rows.width, "the width"),
                    checked_int(rows.height, "the height")};
  try {
    return {desc, rows.devPtr, {rows.pitchInBytes}};
  } catch (const Error&) {
    // If the address or the pitch was not the cause, this throws again.
    desc.layout = Layout::Plain;
    return {desc, rows.devPtr, {rows.pitchInBytes}};
  }
}

ImageView view_of_run(const hipResourceDesc& resource) {
  const auto& run = resource.res.linear;
  Format format = format_of(run.desc);
  size_t texels = run.sizeInBytes / format_info(format).bytes;
  return ImageView::buffer(format, run.devPtr, checked_int(texels, "the number of texels"));
}

ImageView restricted(const ArrayParts& array, const std::optional<hipResourceViewDesc>& wanted) {
  if (!wanted) return array.view;
  auto count = [](unsigned first, unsigned last) {
    if (last < first) fail("the view has a range from ", first, " to ", last, ", which is empty");
    return checked_int(size_t{last} - first + 1, "the length of a view's range");
  };
  ViewDesc desc;
  if (wanted->format != hipResViewFormatNone) desc.format = format_of(wanted->format);
  desc.first_level = checked_int(wanted->firstMipmapLevel, "the view's first level");
  desc.levels = count(wanted->firstMipmapLevel, wanted->lastMipmapLevel);
  if ((array.flags & hipArrayLayered) != 0) {
    size_t slices = (array.flags & hipArrayCubemap) != 0 ? kCubeFaces : 1;
    desc.first_layer = checked_int(slices * wanted->firstLayer, "the view's first layer");
    desc.layers = checked_int(slices * count(wanted->firstLayer, wanted->lastLayer), "its layers");
  }
  return array.view.view(desc);
}

// Null for linear and pitched memory.
std::shared_ptr<ArrayParts> array_of(const hipResourceDesc& resource) {
  switch (resource.resType) {
    case hipResourceTypeArray:
      return all<Array>().get(resource.res.array.array);
    case hipResourceTypeMipmappedArray:
      return all<MipmappedArray>().get(resource.res.mipmap.mipmap);
    case hipResourceTypeLinear:
    case hipResourceTypePitch2D:
      return nullptr;
  }
  fail("the resource's type is ", int(resource.resType), ", which is no hipResourceType");
}

Address address_of(hipTextureAddressMode mode, bool normalized) {
  switch (mode) {
    case hipAddressModeWrap:
      return normalized ? Address::Repeat : Address::ClampToEdge;
    case hipAddressModeMirror:
      return normalized ? Address::MirroredRepeat : Address::ClampToEdge;
    case hipAddressModeClamp:
      return Address::ClampToEdge;
    case hipAddressModeBorder:
      return Address::ClampToBorder;
  }
  fail("an address mode is ", int(mode), ", which is no hipTextureAddressMode");
}

// The modes of axes that the texture lacks are not looked at.
SamplerDesc sampler_for(const hipTextureDesc& desc, const ImageView& view,
                        const ArrayParts* array) {
  SamplerDesc sampler;
  bool cube = array && (array->flags & hipArrayCubemap) != 0;
  sampler.normalized = desc.normalizedCoords != 0 || cube;
  sampler.filter = Filter(desc.filterMode);
  if (sampler.filter == Filter::Linear && is_integer(view.format())) {
    fail("linear filtering needs texels that are read as float, but these are read as ",
         view.format(),
         "; use hipFilterModePoint, or hipReadModeNormalizedFloat for 8 and 16 bits");
  }
  sampler.address.x = address_of(desc.addressMode[0], sampler.normalized);
  if (!array || array->extent.height > 0) {
    sampler.address.y = address_of(desc.addressMode[1], sampler.normalized);
  }
  if (view.desc().depth > 0)
    sampler.address.z = address_of(desc.addressMode[2], sampler.normalized);
  if (view.levels() == 1) return sampler;

  if (!sampler.normalized) fail("a texture with several levels needs normalizedCoords = 1");
  // Integers have no blend.
  if (!is_integer(view.format())) sampler.mip_filter = Filter(desc.mipmapFilterMode);
  sampler.lod_bias = std::clamp(desc.mipmapLevelBias, -16.0F, 16.0F);
  sampler.min_lod = std::fmax(desc.minMipmapLevelClamp, 0.0F);
  sampler.max_lod = std::fmax(desc.maxMipmapLevelClamp, sampler.min_lod);
  if (sampler.filter == Filter::Linear) {
    sampler.max_anisotropy = int(std::clamp(desc.maxAnisotropy, 1U, 16U));
  }
  return sampler;
}

// Returns whether the colour is other than the transparent black of the sampler. That of an integer
// texture is the bits of borderColor.
bool take_border(const TextureObject& texture, TextureWords& words) {
  AddressModes modes = texture.sampler.desc().address;
  constexpr Address kBorder = Address::ClampToBorder;
  if (modes.x != kBorder && modes.y != kBorder && modes.z != kBorder) return false;
  FormatInfo info = format_info(texture.view.format());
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
  return make_handle(view, {abi::Kind::ReadImage, view.shape, layout, abi::Scalar::Any, 0, 0});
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
  // Only the general read keeps such a colour out of texels where it has no weight.
  const auto is_finite = [](float channel) { return std::isfinite(channel); };
  if ((plan.path & software::kLinear) != 0 &&
      !std::all_of(plan.border, plan.border + 4, is_finite)) {
    plan.path |= software::kUncommon;
  }
  return plan;
}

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

hipTextureObject_t make_texture(const hipResourceDesc& resource, const hipTextureDesc& desc,
                                const hipResourceViewDesc* resource_view) {
  auto texture = std::make_shared<TextureObject>();
  texture->resource = resource;
  texture->desc = desc;
  if (resource_view != nullptr) texture->resource_view = *resource_view;

  std::shared_ptr<ArrayParts> array = array_of(resource);
  if (!array && resource_view != nullptr) fail("only an array can have a resource view");
  bool is_run = resource.resType == hipResourceTypeLinear;
  ImageView stored = array    ? restricted(*array, texture->resource_view)
                     : is_run ? view_of_run(resource)
                              : view_of_rows(resource);
  texture->view = stored.view({read_format(stored.format(), desc)});
  if (!is_run) texture->sampler = Sampler(sampler_for(desc, texture->view, array.get()));
  return static_cast<hipTextureObject_t>(publish(texture, words_for(*texture)));
}

}  // namespace
}  // namespace hipimage::detail::drop_in

using namespace hipimage::detail;
using namespace hipimage::detail::drop_in;

hipError_t __hipimage_hipCreateTextureObject(hipTextureObject_t* texture,
                                             const hipResourceDesc* resource,
                                             const hipTextureDesc* desc,
                                             const hipResourceViewDesc* view) {
  return status_of(__func__, [&] {
    hipTextureObject_t& result = required(texture, "the texture object");
    result =
        make_texture(required(resource, "the resource"), required(desc, "the description"), view);
  });
}

hipError_t __hipimage_hipDestroyTextureObject(hipTextureObject_t texture) {
  return status_of(__func__, [&] {
    if (texture != nullptr) all<TextureObject>().remove(texture);
  });
}

hipError_t __hipimage_hipGetTextureObjectResourceDesc(hipResourceDesc* resource,
                                                      hipTextureObject_t texture) {
  return status_of(__func__, [&] {
    required(resource, "the resource") = all<TextureObject>().get(texture)->resource;
  });
}

hipError_t __hipimage_hipGetTextureObjectTextureDesc(hipTextureDesc* desc,
                                                     hipTextureObject_t texture) {
  return status_of(__func__, [&] {
    required(desc, "the description") = all<TextureObject>().get(texture)->desc;
  });
}

hipError_t __hipimage_hipGetTextureObjectResourceViewDesc(hipResourceViewDesc* view,
                                                          hipTextureObject_t texture) {
  return status_of(__func__, [&] {
    auto found = all<TextureObject>().get(texture)->resource_view;
    if (!found) fail("the texture object was made without a resource view");
    required(view, "the view") = *found;
  });
}
