// Makes texture objects, by CUDA's rules for what a description means.
#include "drop_in/textures.hpp"

#include <algorithm>
#include <cmath>

#include "drop_in/arrays.hpp"
#include "drop_in/sizes.hpp"
#include "surface/storage.hpp"

namespace hipimage::detail::drop_in {
namespace {

ImageView view_of_rows(const hipResourceDesc& resource) {
  const auto& rows = resource.res.pitch2D;
  if (rows.height == 0) fail("a pitched resource needs a height of 1 or more");
  ImageDesc desc = {format_of(rows.desc), checked_int(rows.width, "the width"),
                    checked_int(rows.height, "the height")};
  const Pitch pitch = {rows.pitchInBytes};
  return ImageView(view_of_memory(rows.devPtr, [&](Generation generation) {
    const Limits limits = widest_limits(generation);
    if (layout_for(desc, generation) == Layout::Native &&
        storage_of(generation) == Storage::TextureUnit &&
        reinterpret_cast<uintptr_t>(rows.devPtr) % limits.address_alignment == 0) {
      try {
        return plan_pitched(generation, desc, pitch, limits);
      } catch (const Error&) {  // NOLINT(bugprone-empty-catch): software takes any pitch
      }
    }
    desc.layout = Layout::Plain;
    return plan_pitched(generation, desc, pitch, limits);
  }));
}

ImageView view_of_run(const hipResourceDesc& resource) {
  const auto& run = resource.res.linear;
  Format format = format_of(run.desc);
  size_t texels = run.sizeInBytes / format_info(format).bytes;
  return ImageView::buffer(format, run.devPtr, checked_int(texels, "the number of texels"));
}

Format format_in(const hipResourceViewDesc* view) {
  return view != nullptr && view->format != hipResViewFormatNone ? format_of(view->format)
                                                                 : Format::Undefined;
}

// As in CUDA, such a view has four texels for each of the array's, along x and y.
void read_as_blocks(TextureObject& texture, const ArrayParts& array, const View& blocks) {
  const hipResourceViewDesc& wanted = texture.resource_view;
  const hipExtent size = array.desc.extent;
  if (size.height == 0 || (wanted.width != 0 && wanted.width != 4 * size.width) ||
      (wanted.height != 0 && wanted.height != 4 * size.height)) {
    fail("the view is ", wanted.width, 'x', wanted.height, " and the array ", size.width, 'x',
         size.height, ", but a compressed view is four times as wide and as high as its array");
  }
  texture.compressed = read_format(format_in(&wanted), texture.desc);
  const auto [view, decoded] = array.block_views->read_as(blocks, texture.compressed);
  texture.view = ImageView(view);
  texture.decoded = decoded;
}

ImageView restricted(const ArrayParts& array, const hipResourceViewDesc* wanted) {
  if (wanted == nullptr) return array.view;
  auto count = [](unsigned first, unsigned last) {
    if (last < first) fail("the view has a range from ", first, " to ", last, ", which is empty");
    return checked_int(size_t{last} - first + 1, "the length of a view's range");
  };
  ViewDesc desc;
  if (const Format format = format_in(wanted); !is_compressed(format)) desc.format = format;
  desc.first_level = checked_int(wanted->firstMipmapLevel, "the view's first level");
  desc.levels = count(wanted->firstMipmapLevel, wanted->lastMipmapLevel);
  if ((array.desc.flags & hipArrayLayered) != 0) {
    size_t slices = (array.desc.flags & hipArrayCubemap) != 0 ? kCubeFaces : 1;
    desc.first_layer = checked_int(slices * wanted->firstLayer, "the view's first layer");
    desc.layers = checked_int(slices * count(wanted->firstLayer, wanted->lastLayer), "its layers");
  }
  return array.view.view(desc);
}

// Null for linear and pitched memory.
std::shared_ptr<ArrayParts> array_in(const hipResourceDesc& resource) {
  switch (resource.resType) {
    case hipResourceTypeArray:
      return array_of(resource.res.array.array);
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
  bool cube = array && (array->desc.flags & hipArrayCubemap) != 0;
  sampler.normalized = desc.normalizedCoords != 0 || cube;
  sampler.filter = Filter(desc.filterMode);
  if (sampler.filter == Filter::Linear && is_integer(view.format())) {
    fail("linear filtering needs texels that are read as float, but these are read as ",
         view.format(),
         "; use hipFilterModePoint, or hipReadModeNormalizedFloat for 8 and 16 bits");
  }
  sampler.address.x = address_of(desc.addressMode[0], sampler.normalized);
  if (!array || array->desc.extent.height > 0) {
    sampler.address.y = address_of(desc.addressMode[1], sampler.normalized);
  }
  if (view.desc().depth > 0)
    sampler.address.z = address_of(desc.addressMode[2], sampler.normalized);
  // A direction along a cube's edge gives a coordinate of exactly 1, which is still on its face.
  if (cube && sampler.filter == Filter::Nearest) sampler.address = Address::ClampToEdge;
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

}  // namespace

hipTextureObject_t make_texture(const hipResourceDesc& resource, const hipTextureDesc& desc,
                                const hipResourceViewDesc* resource_view, Format stored_as) {
  auto texture = std::make_shared<TextureObject>();
  texture->resource = resource;
  texture->desc = desc;
  if (resource_view != nullptr) texture->resource_view = *resource_view;

  std::shared_ptr<ArrayParts> array = array_in(resource);
  if (array) texture->memory = array->memory;
  if (!array && resource_view != nullptr) fail("only an array can have a resource view");
  bool is_run = resource.resType == hipResourceTypeLinear;
  ImageView stored = array    ? restricted(*array, resource_view)
                     : is_run ? view_of_run(resource)
                              : view_of_rows(resource);
  const Format format =
      read_format(stored_as != Format::Undefined ? stored_as : stored.format(), desc);
  if (is_run && !is_buffer_format(format))
    fail("linear memory cannot be read as sRGB; use an array or pitched memory");
  if (is_compressed(format_in(resource_view))) {
    read_as_blocks(*texture, *array, stored.detail_view());
  } else {
    texture->view = stored.view({format});
  }
  if (!is_run) texture->sampler = Sampler(sampler_for(desc, texture->view, array.get()));
  return static_cast<hipTextureObject_t>(publish(texture, words_for(*texture)));
}

}  // namespace hipimage::detail::drop_in

using namespace hipimage::detail::drop_in;

STAND_IN(hipCreateTextureObject)(hipTextureObject_t* texture, const hipResourceDesc* resource,
                                 const hipTextureDesc* desc, const hipResourceViewDesc* view) {
  return status_of(__func__, [&] {
    hipTextureObject_t& result = required(texture, "the texture object");
    result =
        make_texture(required(resource, "the resource"), required(desc, "the description"), view);
  });
}

STAND_IN(hipDestroyTextureObject)(hipTextureObject_t texture) {
  return status_of(__func__, [&] { destroy<TextureObject>(texture); });
}

STAND_IN(hipGetTextureObjectResourceDesc)(hipResourceDesc* resource, hipTextureObject_t texture) {
  return status_of(__func__, [&] {
    required(resource, "the resource") = all<TextureObject>().get(texture)->resource;
  });
}

STAND_IN(hipGetTextureObjectTextureDesc)(hipTextureDesc* desc, hipTextureObject_t texture) {
  return status_of(__func__, [&] {
    required(desc, "the description") = all<TextureObject>().get(texture)->desc;
  });
}

STAND_IN(hipGetTextureObjectResourceViewDesc)(hipResourceViewDesc* view,
                                              hipTextureObject_t texture) {
  return status_of(__func__, [&] {
    required(view, "the view") = all<TextureObject>().get(texture)->resource_view;
  });
}
