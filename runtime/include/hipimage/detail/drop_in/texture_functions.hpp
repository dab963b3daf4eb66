// tex1Dfetch, tex2D and their kin, each in the form that returns and the form that takes a pointer.
#pragma once

#include <hipimage/detail/drop_in/fetch.hpp>

namespace hipimage {
namespace detail {
namespace drop_in {

// Each of these is one function for every texel type, so types of one width share their Fetch.

HIPIMAGE_DEVICE auto loading(int x) {
  return [=](const auto& image, const Sampler&) HIPIMAGE_INLINED { return image.load(x); };
}
template <class... Address>
HIPIMAGE_DEVICE auto sampling(Address... at) {
  return [=](const auto& image, const Sampler& by)
             HIPIMAGE_INLINED { return image.sample(by, at...); };
}
template <class... AddressAndLevel>
HIPIMAGE_DEVICE auto sampling_level(AddressAndLevel... at) {
  return [=](const auto& image, const Sampler& by)
             HIPIMAGE_INLINED { return image.sample_level(by, at...); };
}
template <class... AddressAndGradients>
HIPIMAGE_DEVICE auto sampling_grad(AddressAndGradients... at) {
  return [=](const auto& image, const Sampler& by)
             HIPIMAGE_INLINED { return image.sample_grad(by, at...); };
}
HIPIMAGE_DEVICE auto gathering(float2 at, int channel) {
  return [=](const auto& image, const Sampler& by)
             HIPIMAGE_INLINED { return image.gather(by, at, channel); };
}

HIPIMAGE_DEVICE float2 in_first_row(hipTextureObject_t texture, float x) {
  return float2(x, constant<float>(words_of(texture).first_row));
}

HIPIMAGE_DEVICE float2 along_row(float step) { return float2(step, 0); }
HIPIMAGE_DEVICE float3 xyz(float4 vector) { return float3(vector.x, vector.y, vector.z); }

// A direction as a place in the array of faces.
struct Direction {
  HIPIMAGE_DEVICE FacePlace place() const { return place_on_face(op::Float4{x, y, z, 0}); }
  HIPIMAGE_DEVICE float2 on_face() const { return float2(place().s, place().t); }
  HIPIMAGE_DEVICE float face() const { return place().face; }
  HIPIMAGE_DEVICE float face(hipTextureObject_t texture, int cube) const {
    const int last = constant<int>(words_of(texture).last_cube);
    return face() + float(6 * software::most(software::least(cube, last), 0));
  }
  HIPIMAGE_DEVICE float2 gradient(float4 step) const {
    const op::Float4 moved = gradient_on_face(op::Float4{x, y, z, 0}, pack(xyz(step)));
    return float2(moved.x, moved.y);
  }

  float x, y, z;
};

}  // namespace drop_in
}  // namespace detail
}  // namespace hipimage

#define HIPIMAGE_UNWRAP(...) __VA_ARGS__
// What follows the parameters is the result, in which `texture` is the object.
#define HIPIMAGE_TEXTURE_FUNCTION(name, parameters, ...)                                       \
  template <class T>                                                                           \
  HIPIMAGE_DEVICE T name(hipTextureObject_t texture, HIPIMAGE_UNWRAP parameters)               \
      HIPIMAGE_OVERRIDES {                                                                     \
    namespace own = ::hipimage::detail::drop_in;                                               \
    return __VA_ARGS__;                                                                        \
  }                                                                                            \
  template <class T>                                                                           \
  HIPIMAGE_DEVICE void name(T* result, hipTextureObject_t texture, HIPIMAGE_UNWRAP parameters) \
      HIPIMAGE_OVERRIDES {                                                                     \
    namespace own = ::hipimage::detail::drop_in;                                               \
    *result = __VA_ARGS__;                                                                     \
  }

// clang-format off
HIPIMAGE_TEXTURE_FUNCTION(tex1Dfetch, (int x),
    own::fetch<T, hipimage::ImageBuffer>(texture, own::loading(x)))
HIPIMAGE_TEXTURE_FUNCTION(tex2Dgather, (float x, float y, int channel = 0),
    own::fetch<T, hipimage::Image2D>(
        texture, own::gathering(float2(x, y), channel), channel))

// Defines a function, its Lod form and its Grad form. `gradient` turns a Step into a gradient of
// the image.
#define HIPIMAGE_TEXTURE_FUNCTIONS(name, image, parameters, address, Step, gradient)           \
  HIPIMAGE_TEXTURE_FUNCTION(name, parameters,                                                  \
      own::fetch<T, hipimage::image, true>(texture, own::sampling address))                        \
  HIPIMAGE_TEXTURE_FUNCTION(name##Lod, (HIPIMAGE_UNWRAP parameters, float level),              \
      own::fetch<T, hipimage::image>(                                                          \
          texture, own::sampling_level(HIPIMAGE_UNWRAP address, level)))                       \
  HIPIMAGE_TEXTURE_FUNCTION(name##Grad, (HIPIMAGE_UNWRAP parameters, Step dx, Step dy),        \
      own::fetch<T, hipimage::image>(                                                          \
          texture, own::sampling_grad(HIPIMAGE_UNWRAP address, gradient(dx), gradient(dy))))

HIPIMAGE_TEXTURE_FUNCTIONS(tex1D, Image2D, (float x),
    (own::in_first_row(texture, x)), float, own::along_row)
HIPIMAGE_TEXTURE_FUNCTIONS(tex2D, Image2D, (float x, float y),
    (float2(x, y)), float2, float2)
HIPIMAGE_TEXTURE_FUNCTIONS(tex3D, Image3D, (float x, float y, float z),
    (float3(x, y, z)), float4, own::xyz)
HIPIMAGE_TEXTURE_FUNCTIONS(tex1DLayered, Image2DArray, (float x, int layer),
    (own::in_first_row(texture, x), float(layer)), float, own::along_row)
HIPIMAGE_TEXTURE_FUNCTIONS(tex2DLayered, Image2DArray, (float x, float y, int layer),
    (float2(x, y), float(layer)), float2, float2)
HIPIMAGE_TEXTURE_FUNCTIONS(texCubemap, Image2DArray, (float x, float y, float z),
    (own::Direction{x, y, z}.on_face(), own::Direction{x, y, z}.face()),
    float4, (own::Direction{x, y, z}.gradient))
HIPIMAGE_TEXTURE_FUNCTIONS(texCubemapLayered, Image2DArray, (float x, float y, float z, int layer),
    (own::Direction{x, y, z}.on_face(), own::Direction{x, y, z}.face(texture, layer)),
    float4, (own::Direction{x, y, z}.gradient))
// clang-format on

#undef HIPIMAGE_TEXTURE_FUNCTIONS
#undef HIPIMAGE_TEXTURE_FUNCTION
#undef HIPIMAGE_UNWRAP
