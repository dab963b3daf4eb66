// What checked code asks of a texture or a surface object.
#pragma once

#include <hipimage/detail/checked/checks.hpp>
#include <hipimage/detail/drop_in/objects.hpp>

#if defined(HIPIMAGE_CHECKED) && HIPIMAGE_DEVICE_PASS

namespace hipimage {
namespace detail {
namespace drop_in {

HIPIMAGE_APART void check_object(const char* where, const void* object, ObjectState wanted) {
  const char* noun = wanted == ObjectState::Texture ? "texture object" : "surface object";
  checked::require_at(where, object != nullptr, "the ", noun,
                      " is null. Create it, or bind the reference, before the launch.");
  const ObjectState state = static_cast<const ObjectSlot*>(object)->state;
  checked::require_at(
      where, state != ObjectState::Destroyed, "the ", noun,
      " was destroyed. Destroy it only after its last kernel, and do not keep its value.");
  checked::require_at(where, state == wanted, "the value is no ", noun,
                      " of the drop-in. Build the host code that makes it with the drop-in too, or "
                      "start it with `hipimage run --drop-in`.");
}

HIPIMAGE_DEVICE const char* kind_of(abi::Shape shape) {
  return axes_of(shape) == 1   ? "linear memory"
         : axes_of(shape) == 2 ? "a 1D, 2D, layered or cubemap array"
                               : "a 3D array";
}

HIPIMAGE_DEVICE const abi::ImageWords& image_in(const TextureWords& words) {
  return (words.kind & kReadBySoftware) != 0 ? words.for_software : words.for_texture_unit;
}

HIPIMAGE_APART void check_texture(const char* where, const void* texture, abi::Shape shape,
                                  abi::Scalar scalar) {
  check_object(where, texture, ObjectState::Texture);
  const auto& words = *static_cast<const TextureWords*>(texture);
  const abi::ImageWords& image = image_in(words);
  checked::is_alive_here(where, image, "texture object");
  const auto own = abi::Shape(words.kind & kShapeBits);
  checked::require_at(
      where, axes_of(own) == axes_of(shape), "this function reads ", kind_of(shape),
      ", but the texture is of ", kind_of(own),
      ". Use tex1Dfetch for linear memory, tex3D for a 3D array, and the others for the rest.");
  const bool gives_floats = checked::read_as(image.format) == abi::Scalar::Float;
  checked::require_at(where, gives_floats == (scalar == abi::Scalar::Float),
                      "the texture is read as ", gives_floats ? "an integer" : "float",
                      ", but it gives ", gives_floats ? "floats" : "integers",
                      ". Read it as that type, or change its readMode: hipReadModeNormalizedFloat "
                      "gives integers of 8 and 16 bits as floats.");
}

template <u32 kType>
HIPIMAGE_APART void check_fetch(const char* where, const void* texture, int x) {
  check_texture(where, texture, abi::Shape::ImageBuffer, abi::unpack(kType).scalar);
  checked::note_range<kType>(where, image_in(*static_cast<const TextureWords*>(texture)), false,
                             op::Int4{x, 0, 0, 0});
}

HIPIMAGE_APART void check_surface(const char* where, const void* surface, abi::Shape shape,
                                  int byte, int bytes) {
  check_object(where, surface, ObjectState::Surface);
  const auto& words = *static_cast<const SurfaceWords*>(surface);
  checked::is_alive_here(where, words.image, "surface object");
  checked::require_at(where, axes_of(words.shape) == axes_of(shape), "this function takes ",
                      kind_of(shape), ", but the surface is of ", kind_of(words.shape),
                      ". Use the surf3D functions for a 3D array, and only for that.");
  checked::require_at(where, byte % bytes == 0, "x is ", byte,
                      ", but it counts bytes, and so must be a multiple of the value's size, ",
                      bytes, ". Multiply it by that.");
}

}  // namespace drop_in
}  // namespace detail
}  // namespace hipimage

#endif
