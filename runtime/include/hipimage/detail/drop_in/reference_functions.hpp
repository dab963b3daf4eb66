// The texture functions on a texture reference, which holds the object that it is bound to.
#pragma once

#include <hipimage/detail/drop_in/texture_functions.hpp>

namespace hipimage {
namespace detail {
namespace drop_in {

template <class Channel, hipTextureReadMode>
struct ReadAs {
  using Texel = Channel;
  using Gathered = HIP_vector_type<Channel, 4>;
};
template <class Channel>
struct ReadAs<Channel, hipReadModeNormalizedFloat> : ReadAs<float, hipReadModeElementType> {};

template <class T, hipTextureReadMode kMode>
struct ReferenceTo : ReadAs<T, kMode> {};
template <class Channel, unsigned kRank, hipTextureReadMode kMode>
struct ReferenceTo<HIP_vector_type<Channel, kRank>, kMode> : ReadAs<Channel, kMode> {
  using Texel = HIP_vector_type<typename ReadAs<Channel, kMode>::Texel, kRank>;
};

}  // namespace drop_in
}  // namespace detail
}  // namespace hipimage

#define HIPIMAGE_UNWRAP(...) __VA_ARGS__
#define HIPIMAGE_REFERENCE_FUNCTION(name, type, Result, parameters, ...)                  \
  template <class T, hipTextureReadMode kMode>                                            \
  HIPIMAGE_DEVICE typename hipimage::detail::drop_in::ReferenceTo<T, kMode>::Result name( \
      texture<T, hipTextureType##type, kMode> reference, HIPIMAGE_UNWRAP parameters)      \
      HIPIMAGE_OVERRIDES {                                                                \
    return name<typename hipimage::detail::drop_in::ReferenceTo<T, kMode>::Result>(       \
        reference.textureObject, __VA_ARGS__);                                            \
  }

// clang-format off
#define HIPIMAGE_REFERENCE_FUNCTIONS(type, Step, parameters, ...)                           \
  HIPIMAGE_REFERENCE_FUNCTION(tex##type, type, Texel, parameters, __VA_ARGS__)              \
  HIPIMAGE_REFERENCE_FUNCTION(tex##type##Lod, type, Texel,                                  \
      (HIPIMAGE_UNWRAP parameters, float level), __VA_ARGS__, level)                        \
  HIPIMAGE_REFERENCE_FUNCTION(tex##type##Grad, type, Texel,                                 \
      (HIPIMAGE_UNWRAP parameters, Step dx, Step dy), __VA_ARGS__, dx, dy)

HIPIMAGE_REFERENCE_FUNCTION(tex1Dfetch, 1D, Texel, (int x), x)
HIPIMAGE_REFERENCE_FUNCTION(tex2Dgather, 2D, Gathered, (float x, float y, int channel = 0), x, y, channel)
HIPIMAGE_REFERENCE_FUNCTIONS(1D, float, (float x), x)
HIPIMAGE_REFERENCE_FUNCTIONS(2D, float2, (float x, float y), x, y)
HIPIMAGE_REFERENCE_FUNCTIONS(3D, float4, (float x, float y, float z), x, y, z)
HIPIMAGE_REFERENCE_FUNCTIONS(1DLayered, float, (float x, int layer), x, layer)
HIPIMAGE_REFERENCE_FUNCTIONS(2DLayered, float2, (float x, float y, int layer), x, y, layer)
HIPIMAGE_REFERENCE_FUNCTIONS(Cubemap, float4, (float x, float y, float z), x, y, z)
HIPIMAGE_REFERENCE_FUNCTIONS(CubemapLayered, float4, (float x, float y, float z, int layer), x, y, z, layer)
// clang-format on

#undef HIPIMAGE_REFERENCE_FUNCTIONS
#undef HIPIMAGE_REFERENCE_FUNCTION
#undef HIPIMAGE_UNWRAP
