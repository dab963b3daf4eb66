// The one way in which our own device code makes a handle of bare words.
#pragma once

#include <hipimage/detail/storage.hpp>
#include <hipimage/device.hpp>

namespace hipimage {
namespace detail {

template <Storage kStorage>
constexpr Layout kWeakestLayout = kStorage == Storage::Software ? Layout::Plain : Layout::Native;

// The words are of any image in that storage, since the handle's type promises no alignment and no
// slack beyond what every such image has.
template <Storage kStorage, template <class, Access, Layout> class Image, class T,
          Access kAccess = Access::Read>
HIPIMAGE_DEVICE Image<T, kAccess, kWeakestLayout<kStorage>> handle_over(
    const abi::ImageWords& words) {
  static_assert(kStorage == Storage::Software || kStorage == kNativeStorage,
                "this GPU has no texture unit");
  return __builtin_bit_cast(Image<T, kAccess, kWeakestLayout<kStorage>>, words);
}

}  // namespace detail
}  // namespace hipimage
