// Makes surface objects, which move an array's texels as raw bits.
#include <hipimage/detail/drop_in/objects.hpp>

#include "drop_in/arrays.hpp"
#include "drop_in/objects.hpp"
#include "drop_in/sizes.hpp"
#include "surface/handle.hpp"
#include "tickets.hpp"

namespace hipimage::detail::drop_in {
namespace {

hipSurfaceObject_t make_surface(const hipResourceDesc& resource) {
  if (resource.resType != hipResourceTypeArray) {
    fail("a surface needs hipResourceTypeArray; hipGetMipmappedArrayLevel gives a level as one");
  }
  auto surface = std::make_shared<SurfaceObject>();
  const auto array = array_of(resource.res.array.array);
  surface->memory = array->memory;
  surface->view = array->view;
  surface->permission = array->block_views->allow_surface();

  View raw = surface->view.detail_view();
  if (raw.surface.desc.layout == Layout::Plain) {
    fail("the array is ", describe(raw.surface.desc), ", but on this GPU a surface has at most ",
         sizes_of(raw.surface.generation).surface[0], " texels on a side");
  }
  int texel_bytes = format_info(raw.format).bytes;
  raw.format = raw_format(texel_bytes);
  SurfaceWords words;
  words.image = make_handle(
      raw, {abi::Kind::ReadWriteImage, raw.shape, abi::Layout::Native, abi::Scalar::Any, 0, 0});
  words.image = with_ticket(words.image, raw);
  words.shape = raw.shape;
  words.texel_bytes = texel_bytes;
  return static_cast<hipSurfaceObject_t>(publish(surface, words));
}

}  // namespace
}  // namespace hipimage::detail::drop_in

using namespace hipimage::detail::drop_in;

STAND_IN(hipCreateSurfaceObject)(hipSurfaceObject_t* surface, const hipResourceDesc* resource) {
  return status_of(__func__, [&] {
    hipSurfaceObject_t& result = required(surface, "the surface object");
    result = make_surface(required(resource, "the resource"));
  });
}

STAND_IN(hipDestroySurfaceObject)(hipSurfaceObject_t surface) {
  return status_of(__func__, [&] { destroy<SurfaceObject>(surface); });
}
