// The driver-style functions for texture objects, whose structs say the same in other words.
#include <algorithm>
#include "drop_in/formats.hpp"
#include "drop_in/hips_own.hpp"
#include "drop_in/textures.hpp"

namespace hipimage::detail::drop_in {
namespace {

hipResourceDesc converted(const HIP_RESOURCE_DESC& given) {
  hipResourceDesc resource = {};
  resource.resType = hipResourceType(given.resType);
  if (const auto& run = given.res.linear; given.resType == HIP_RESOURCE_TYPE_LINEAR) {
    resource.res.linear = {run.devPtr, channels_of({run.format, run.numChannels}), run.sizeInBytes};
  } else if (const auto& rows = given.res.pitch2D; given.resType == HIP_RESOURCE_TYPE_PITCH2D) {
    resource.res.pitch2D = {rows.devPtr, channels_of({rows.format, rows.numChannels}), rows.width,
                            rows.height, rows.pitchInBytes};
  } else if (given.resType == HIP_RESOURCE_TYPE_ARRAY) {
    resource.res.array.array = given.res.array.hArray;
  } else {
    resource.res.mipmap.mipmap = given.res.mipmap.hMipmappedArray;
  }
  return resource;
}

HIP_RESOURCE_DESC converted(const hipResourceDesc& given) {
  HIP_RESOURCE_DESC resource = {};
  resource.resType = HIPresourcetype(given.resType);
  if (const auto& run = given.res.linear; given.resType == hipResourceTypeLinear) {
    const auto [type, channels] = driver_format_of(run.desc);
    resource.res.linear = {run.devPtr, type, channels, run.sizeInBytes};
  } else if (const auto& rows = given.res.pitch2D; given.resType == hipResourceTypePitch2D) {
    const auto [type, channels] = driver_format_of(rows.desc);
    resource.res.pitch2D = {rows.devPtr, type,        channels,
                            rows.width,  rows.height, rows.pitchInBytes};
  } else if (given.resType == hipResourceTypeArray) {
    resource.res.array.hArray = given.res.array.array;
  } else {
    resource.res.mipmap.hMipmappedArray = given.res.mipmap.mipmap;
  }
  return resource;
}

// The members that have the same names and values in both styles.
template <class To, class From>
To with_sampling_of(const From& from) {
  using Filter = decltype(To::filterMode);
  To to = {};
  for (int axis = 0; axis < 3; ++axis) {
    to.addressMode[axis] = std::decay_t<decltype(to.addressMode[0])>(from.addressMode[axis]);
  }
  to.filterMode = Filter(from.filterMode);
  to.maxAnisotropy = from.maxAnisotropy;
  to.mipmapFilterMode = Filter(from.mipmapFilterMode);
  to.mipmapLevelBias = from.mipmapLevelBias;
  to.minMipmapLevelClamp = from.minMipmapLevelClamp;
  to.maxMipmapLevelClamp = from.maxMipmapLevelClamp;
  std::copy_n(from.borderColor, 4, to.borderColor);
  return to;
}

hipTextureDesc converted(const HIP_TEXTURE_DESC& given) {
  auto desc = with_sampling_of<hipTextureDesc>(given);
  const TextureFlags flags = TextureFlags::of(given.flags);
  desc.readMode = flags.read_mode;
  desc.normalizedCoords = flags.normalized;
  desc.sRGB = flags.srgb;
  return desc;
}

HIP_TEXTURE_DESC converted(const hipTextureDesc& given) {
  auto desc = with_sampling_of<HIP_TEXTURE_DESC>(given);
  desc.flags = TextureFlags{given.readMode, given.normalizedCoords, given.sRGB}.bits();
  return desc;
}

template <class To, class From>
To converted_view(const From& from) {
  To to = {};
  to.format = decltype(To::format)(from.format);
  to.width = from.width, to.height = from.height, to.depth = from.depth;
  to.firstMipmapLevel = from.firstMipmapLevel, to.lastMipmapLevel = from.lastMipmapLevel;
  to.firstLayer = from.firstLayer, to.lastLayer = from.lastLayer;
  return to;
}

}  // namespace
}  // namespace hipimage::detail::drop_in

using namespace hipimage::detail::drop_in;

STAND_IN(hipTexObjectCreate)(hipTextureObject_t* texture, const HIP_RESOURCE_DESC* resource,
                             const HIP_TEXTURE_DESC* desc, const HIP_RESOURCE_VIEW_DESC* view) {
  return status_of(__func__, [&] {
    if (texture == nullptr || resource == nullptr || desc == nullptr) {
      // HIP's versions differ in their status for this.
      throw Refusal(HIPS_OWN(hipTexObjectCreate)(texture, nullptr, nullptr, nullptr),
                    "the pointer to the object, the resource or the description is null");
    }
    const auto own_view =
        view != nullptr ? converted_view<hipResourceViewDesc>(*view) : hipResourceViewDesc();
    *texture =
        make_texture(converted(*resource), converted(*desc), view != nullptr ? &own_view : nullptr);
  });
}

STAND_IN(hipTexObjectDestroy)(hipTextureObject_t texture) {
  return status_of(__func__, [&] { destroy<TextureObject>(texture); });
}

STAND_IN(hipTexObjectGetResourceDesc)(HIP_RESOURCE_DESC* resource, hipTextureObject_t texture) {
  return status_of(__func__, [&] {
    required(resource, "the resource") = converted(all<TextureObject>().get(texture)->resource);
  });
}

STAND_IN(hipTexObjectGetTextureDesc)(HIP_TEXTURE_DESC* desc, hipTextureObject_t texture) {
  return status_of(__func__, [&] {
    required(desc, "the description") = converted(all<TextureObject>().get(texture)->desc);
  });
}

STAND_IN(hipTexObjectGetResourceViewDesc)(HIP_RESOURCE_VIEW_DESC* view,
                                          hipTextureObject_t texture) {
  return status_of(__func__, [&] {
    required(view, "the view") =
        converted_view<HIP_RESOURCE_VIEW_DESC>(all<TextureObject>().get(texture)->resource_view);
  });
}
