// What a program asks about a device's textures, which on Instinct HIP answers with zeros.
#include <hip/hip_version.h>

#include "drop_in/arrays.hpp"
#include "drop_in/hips_own.hpp"
#include "drop_in/objects.hpp"
#include "drop_in/references.hpp"
#include "drop_in/sizes.hpp"
#include "surface/shapes.hpp"

namespace hipimage::detail::drop_in {
namespace {

// Any works, and this one suits every texture unit.
constexpr int kAlignment = 256;

// The members of hipDeviceProp_t from version 6, in their order.
struct TextureLimits {
  int texture_1d, mipmap_1d, linear_1d;
  std::array<int, 2> texture_2d, mipmap_2d;
  std::array<int, 3> linear_2d;
  std::array<int, 2> gather_2d;
  std::array<int, 3> texture_3d, other_3d;
  int cubemap;
  std::array<int, 2> layered_1d;
  std::array<int, 3> layered_2d;
  std::array<int, 2> layered_cubemap;
  int surface_1d;
  std::array<int, 2> surface_2d;
  std::array<int, 3> surface_3d;
  std::array<int, 2> layered_surface_1d;
  std::array<int, 3> layered_surface_2d;
  int cubemap_surface;
  std::array<int, 2> layered_cubemap_surface;
  size_t surface_alignment;
};

// A program may have either version of the struct, whichever the headers here declare.
struct Properties {
  char before[368];
  size_t alignment, pitch_alignment;
  char between[24];
  TextureLimits limits;
};
struct EarlierProperties {
  char before[664];
  int linear_1d, texture_1d;
  std::array<int, 2> texture_2d;
  std::array<int, 3> texture_3d;
  char between[28];
  size_t alignment, pitch_alignment;
};
#if HIP_VERSION_MAJOR >= 6
static_assert(offsetof(Properties, alignment) == offsetof(hipDeviceProp_t, textureAlignment));
static_assert(offsetof(Properties, limits.surface_alignment) ==
              offsetof(hipDeviceProp_t, surfaceAlignment));
#else
static_assert(offsetof(EarlierProperties, linear_1d) ==
              offsetof(hipDeviceProp_t, maxTexture1DLinear));
static_assert(offsetof(EarlierProperties, alignment) ==
              offsetof(hipDeviceProp_t, textureAlignment));
#endif

// Nothing for a GPU that we do not support, or that is not there.
std::optional<TextureLimits> limits_of_device(int device) {
  const auto generation =
      device >= 0 && device < device_count() ? generation_of_gpu(gpu_of(device)) : std::nullopt;
  if (!generation) return std::nullopt;
  const Sizes most = sizes_of(*generation);
  const int side = most.stacked, layers = most.layers, faces = layers - layers % kCubeFaces;
  const auto [width, height] = most.flat;
  const std::array<int, 3> volume = {most.volume[0], most.volume[1], most.volume[2]};
  constexpr int kPitch = INT32_MAX / kAlignment * kAlignment;
  return TextureLimits{width,
                       side,
                       most.run,
                       {width, height},
                       {side, side},
                       {width, height, kPitch},
                       {width, height},
                       volume,
                       volume,
                       side,
                       {side, layers},
                       {side, side, layers},
                       {side, faces},
                       most.surface[0],
                       {most.surface[0], most.surface[1]},
                       volume,
                       {side, layers},
                       {side, side, layers},
                       side,
                       {side, faces},
                       kAlignment};
}

// An attribute that stands for several sizes gives the width.
std::optional<int> attribute_of(hipDeviceAttribute_t attribute, const TextureLimits& most) {
  const std::pair<hipDeviceAttribute_t, int> values[] = {
      {hipDeviceAttributeImageSupport, 1},
      {hipDeviceAttributeSurfaceAlignment, kAlignment},
      {hipDeviceAttributeTextureAlignment, kAlignment},
      {hipDeviceAttributeTexturePitchAlignment, kAlignment},
      {hipDeviceAttributeMaxSurface1D, most.surface_1d},
      {hipDeviceAttributeMaxSurface1DLayered, most.layered_surface_1d[0]},
      {hipDeviceAttributeMaxSurface2D, most.surface_2d[0]},
      {hipDeviceAttributeMaxSurface2DLayered, most.layered_surface_2d[0]},
      {hipDeviceAttributeMaxSurface3D, most.surface_3d[0]},
      {hipDeviceAttributeMaxSurfaceCubemap, most.cubemap_surface},
      {hipDeviceAttributeMaxSurfaceCubemapLayered, most.layered_cubemap_surface[0]},
      {hipDeviceAttributeMaxTexture1DWidth, most.texture_1d},
      {hipDeviceAttributeMaxTexture1DLayered, most.layered_1d[0]},
      {hipDeviceAttributeMaxTexture1DLinear, most.linear_1d},
      {hipDeviceAttributeMaxTexture1DMipmap, most.mipmap_1d},
      {hipDeviceAttributeMaxTexture2DWidth, most.texture_2d[0]},
      {hipDeviceAttributeMaxTexture2DHeight, most.texture_2d[1]},
      {hipDeviceAttributeMaxTexture2DGather, most.gather_2d[0]},
      {hipDeviceAttributeMaxTexture2DLayered, most.layered_2d[0]},
      {hipDeviceAttributeMaxTexture2DLinear, most.linear_2d[0]},
      {hipDeviceAttributeMaxTexture2DMipmap, most.mipmap_2d[0]},
      {hipDeviceAttributeMaxTexture3DWidth, most.texture_3d[0]},
      {hipDeviceAttributeMaxTexture3DHeight, most.texture_3d[1]},
      {hipDeviceAttributeMaxTexture3DDepth, most.texture_3d[2]},
      {hipDeviceAttributeMaxTexture3DAlt, most.other_3d[0]},
      {hipDeviceAttributeMaxTextureCubemap, most.cubemap},
      {hipDeviceAttributeMaxTextureCubemapLayered, most.layered_cubemap[0]}};
  for (const auto& [known, value] : values) {
    if (known == attribute) return value;
  }
  return std::nullopt;
}

void describe_textures(Properties& properties, const TextureLimits& most) {
  properties.alignment = properties.pitch_alignment = kAlignment;
  properties.limits = most;
}

void describe_textures(EarlierProperties& properties, const TextureLimits& most) {
  properties.alignment = properties.pitch_alignment = kAlignment;
  properties.linear_1d = most.linear_1d;
  properties.texture_1d = most.texture_1d;
  properties.texture_2d = most.texture_2d;
  properties.texture_3d = most.texture_3d;
}

template <class Version>
hipError_t describe_device(const char* function, HipFunction own, Version* properties, int device) {
  if (const hipError_t status = own(properties, device)) return status;
  return status_of(function, [&] {
    if (const auto most = limits_of_device(device)) describe_textures(*properties, *most);
  });
}

}  // namespace
}  // namespace hipimage::detail::drop_in

using namespace hipimage::detail;
using namespace hipimage::detail::drop_in;

STAND_IN(hipDeviceGetAttribute)(int* value, hipDeviceAttribute_t attribute, int device) {
  // HIP refuses some of ours, so it is asked for one that it knows, and checks the other arguments.
  const bool is_ours = attribute_of(attribute, {}).has_value();
  const HipFunction own = HIPS_OWN(hipDeviceGetAttribute);
  if (const hipError_t status =
          own(value, is_ours ? hipDeviceAttributeWarpSize : attribute, device);
      status != hipSuccess || !is_ours)
    return status;
  std::optional<TextureLimits> most;
  if (const hipError_t status = status_of(__func__, [&] { most = limits_of_device(device); }))
    return status;
  if (!most) return own(value, attribute, device);
  *value = attribute_of(attribute, *most).value_or(0);
  return hipSuccess;
}

STAND_IN(hipGetDeviceProperties)(EarlierProperties* properties, int device) {
  return describe_device(__func__, HIPS_OWN(hipGetDeviceProperties), properties, device);
}

STAND_IN(hipGetDevicePropertiesR0600)(Properties* properties, int device) {
  return describe_device(__func__, HIPS_OWN(hipGetDevicePropertiesR0600), properties, device);
}

STAND_IN(hipDeviceGetTexture1DLinearMaxWidth)(size_t* texels, const hipChannelFormatDesc* channels,
                                              int device) {
  return status_of(__func__, [&] {
    format_of(required(channels, "the channels"));
    required(texels, "the width") = sizes_of(generation_of(device)).run;
  });
}

// Programs count on a reset to free what they have not.
STAND_IN(hipDeviceReset)() {
  int device = 0;
  if (hipError_t status = hipGetDevice(&device)) return status;
  forget_bindings(device);
  all<TextureObject>().remove_all_on(device);
  all<SurfaceObject>().remove_all_on(device);
  all<Array>().remove_all_on(device);
  all<MipmappedArray>().remove_all_on(device);
  return HIPS_OWN(hipDeviceReset)();
}
