// tex1Dfetch, tex2D and their kin, each in the form that returns and the form that takes a pointer.
#pragma once

#include <hipimage/detail/drop_in/software_fetch.hpp>
#include <hipimage/detail/drop_in/texture_unit_fetch.hpp>

namespace hipimage {
namespace detail {
namespace drop_in {

template <class T, abi::Shape kShape>
using Fetch = FetchFrom<kNativeStorage, type_of<T>(kShape, abi::Layout::Native)>;

// kShape is that of the call. It may be 1D, which no object is.
template <class T, abi::Shape kShape, u32 kMode, class Coord>
HIPIMAGE_DEVICE T sample(hipTextureObject_t texture, const op::SampleOptions& options, Coord at,
                         float layer = 0) {
  HIPIMAGE_CHECK_THAT(
      drop_in::check_texture(checked::place(), texture, stored_as(kShape), Channels<T>::kScalar));
  return narrowed<T>(
      Fetch<T, kShape>::template sample<kMode>(words_of(texture), pack(at), layer, options));
}

template <class T>
HIPIMAGE_DEVICE T fetch(hipTextureObject_t texture, int x) {
  constexpr abi::Shape kShape = abi::Shape::ImageBuffer;
  HIPIMAGE_CHECK_THAT(
      drop_in::check_fetch<type_of<T>(kShape, abi::Layout::Native)>(checked::place(), texture, x));
  return narrowed<T>(Fetch<T, kShape>::load(words_of(texture), x));
}

template <class T>
HIPIMAGE_DEVICE T gather(hipTextureObject_t texture, float2 at, int channel) {
  constexpr abi::Shape kShape = abi::Shape::Image2D;
  constexpr u32 kNext = 1 << op::kGatherChannelShift;
  if (__builtin_constant_p(channel) && unsigned(channel) > 3) gather_channel_out_of_range();
  if (channel == 0) return sample<T, kShape, op::kGather>(texture, {}, at);
  if (channel == 1) return sample<T, kShape, op::kGather + kNext>(texture, {}, at);
  if (channel == 2) return sample<T, kShape, op::kGather + 2 * kNext>(texture, {}, at);
  if (channel == 3) return sample<T, kShape, op::kGather + 3 * kNext>(texture, {}, at);
  return narrowed<T>(0);
}

template <class Step>
HIPIMAGE_DEVICE op::SampleOptions gradients(Step dx, Step dy) {
  return {0, 0, 0, pack(dx), pack(dy)};
}

HIPIMAGE_DEVICE float2 in_first_row(hipTextureObject_t texture, float x) {
  HIPIMAGE_CHECK_THAT(drop_in::check_object(checked::place(), texture, ObjectState::Texture));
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
    HIPIMAGE_CHECK_THAT(drop_in::check_object(checked::place(), texture, ObjectState::Texture));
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
    using Shape [[gnu::unused]] = ::hipimage::detail::abi::Shape;                              \
    return __VA_ARGS__;                                                                        \
  }                                                                                            \
  template <class T>                                                                           \
  HIPIMAGE_DEVICE void name(T* result, hipTextureObject_t texture, HIPIMAGE_UNWRAP parameters) \
      HIPIMAGE_OVERRIDES {                                                                     \
    namespace own = ::hipimage::detail::drop_in;                                               \
    using Shape [[gnu::unused]] = ::hipimage::detail::abi::Shape;                              \
    *result = __VA_ARGS__;                                                                     \
  }

// clang-format off
HIPIMAGE_TEXTURE_FUNCTION(tex1Dfetch, (int x), own::fetch<T>(texture, x))
HIPIMAGE_TEXTURE_FUNCTION(tex2Dgather, (float x, float y, int channel = 0),
    own::gather<T>(texture, float2(x, y), channel))

// Defines a function, its Lod form and its Grad form. `gradient` turns a Step into a gradient of
// the image.
#define HIPIMAGE_TEXTURE_FUNCTIONS(name, shape, parameters, address, Step, gradient)           \
  HIPIMAGE_TEXTURE_FUNCTION(name, parameters,                                                  \
      own::sample<T, Shape::shape, 0>(texture, {}, HIPIMAGE_UNWRAP address))                   \
  HIPIMAGE_TEXTURE_FUNCTION(name##Lod, (HIPIMAGE_UNWRAP parameters, float level),              \
      own::sample<T, own::stored_as(Shape::shape), hipimage::detail::op::kLevel>(              \
          texture, {0, level}, HIPIMAGE_UNWRAP address))                                       \
  HIPIMAGE_TEXTURE_FUNCTION(name##Grad, (HIPIMAGE_UNWRAP parameters, Step dx, Step dy),        \
      own::sample<T, own::stored_as(Shape::shape), hipimage::detail::op::kGradients>(          \
          texture, own::gradients(gradient(dx), gradient(dy)), HIPIMAGE_UNWRAP address))

HIPIMAGE_TEXTURE_FUNCTIONS(tex1D, Image1D, (float x),
    (own::in_first_row(texture, x)), float, own::along_row)
HIPIMAGE_TEXTURE_FUNCTIONS(tex2D, Image2D, (float x, float y),
    (float2(x, y)), float2, float2)
HIPIMAGE_TEXTURE_FUNCTIONS(tex3D, Image3D, (float x, float y, float z),
    (float3(x, y, z)), float4, own::xyz)
HIPIMAGE_TEXTURE_FUNCTIONS(tex1DLayered, Image1DArray, (float x, int layer),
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
