#include "drop_in/sizes.hpp"

#include "fail.hpp"
#include "surface/storage.hpp"
#include "surface/surface.hpp"

namespace hipimage::detail::drop_in {

Sizes sizes_of(Generation generation) {
  constexpr int kWidth = 131072, kHeight = 65536, kStacked = 32768, kVolume = 16384;
  const Limits own = limits_of(generation);
  if (storage_of(generation) == Storage::Software) {
    return {{kWidth, kHeight},           {kWidth, kHeight}, kStacked,
            {kVolume, kVolume, kVolume}, own.layers,        own.buffer_texels};
  }
  const int side = own.size_2d;
  return {{kWidth, kHeight},         {side, side}, side,
          {side, side, own.size_3d}, own.layers,   own.buffer_texels};
}

Layout layout_for(const ImageDesc& desc, Generation generation) {
  const Sizes most = sizes_of(generation);
  const auto check = [&](const char* kind, int width, int height, int slices) {
    if (desc.width <= width && desc.height <= height && desc.depth + desc.layers <= slices) return;
    fail("the size is ", describe(desc), ", but on this GPU ", kind, " has at most ", width, 'x',
         height, slices > 0 ? text('x', slices) : "");
  };
  if (desc.depth > 0) {
    check("a 3D array", most.volume[0], most.volume[1], most.volume[2]);
  } else if (desc.layers > 0 || desc.levels > 1) {
    check("an array with layers, faces or levels", most.stacked, most.stacked, most.layers);
  } else {
    check("a texture", most.flat[0], most.flat[1], 0);
  }
  const bool fits = desc.width <= most.surface[0] && desc.height <= most.surface[1];
  return fits ? Layout::Native : Layout::Plain;
}

Limits widest_limits(Generation generation) {
  Limits limits = limits_of(generation);
  limits.size_2d = limits.size_3d = sizes_of(generation).flat[0];
  return limits;
}

}  // namespace hipimage::detail::drop_in
