// surf2Dread, surf2Dwrite and their kin. They move raw bits, and x counts bytes.
#pragma once

#include <hipimage/detail/drop_in/object_access.hpp>

namespace hipimage {
namespace detail {
namespace drop_in {

using Bits = software::Bits;

// One access of kBytes to a surface of some shape. `at` is the byte, the row, and the z or layer.
template <template <class, Access, Layout> class Image, int kBytes,
          Storage kStorage = kNativeStorage>
class SurfaceAccess {
  static_assert(kBytes <= 16 && (kBytes & (kBytes - 1)) == 0,
                "hipimage: a surface is read and written 1, 2, 4, 8 or 16 bytes at a time");
  using Exact = ExactFormat<raw_format(kBytes)>;
  static constexpr abi::Shape kShape =
      Image<Exact, Access::ReadWrite, Layout::Native>::detail_type().shape;
  static constexpr Layout kLayout = kWeakestLayout<kStorage>;
  template <class T>
  using Handle = Image<T, Access::ReadWrite, kLayout>;

  template <class T>
  static HIPIMAGE_DEVICE Handle<T> as(const abi::ImageWords& words) {
    return handle_over<kStorage, Image, T, Access::ReadWrite>(words);
  }

 public:
  HIPIMAGE_DEVICE SurfaceAccess(hipSurfaceObject_t surface, int3 at, int boundary)
      : words_(reinterpret_cast<const SurfaceWords*>(surface)), at_(at) {
    HIPIMAGE_CHECK_THAT(drop_in::check_surface(checked::place(), surface, kShape, at.x, kBytes));
    // CUDA faults at a misaligned byte, and leaves another shape undefined.
    const bool is_volume = constant<abi::Shape>(words_->shape) == abi::Shape::Image3D;
    if (is_volume != (kShape == abi::Shape::Image3D) || at.x % kBytes != 0) HIPIMAGE_TRAP();
    if (boundary == hipBoundaryModeZero) return;
    const auto image = as<Exact>(image_words());
    at_ = int3(held(at.x / kBytes, columns()) * kBytes, held(at.y, image.height()),
               held(at.z, image.depth() * image.layers()));
    const bool moved = at_.x != at.x || at_.y != at.y || at_.z != at.z;
    HIPIMAGE_CHECK_THAT(
        checked::require(!moved || boundary != hipBoundaryModeTrap, "byte ", int(at.x), " of row ",
                         int(at.y), " and slice ", int(at.z),
                         " is outside the surface, and the mode is hipBoundaryModeTrap. Test the "
                         "place first, or use another mode."));
    if (moved && boundary == hipBoundaryModeTrap) HIPIMAGE_TRAP();
  }

  HIPIMAGE_DEVICE Bits read() const {
    if (!fits_texels()) return read_other_size(*this);
    return load(exact(), at_.x / kBytes);
  }

  HIPIMAGE_DEVICE void write(Bits bits) const {
    HIPIMAGE_CHECK_THAT(
        checked::require(fits_texels() || texel_bytes() < kBytes, "the value has ", kBytes,
                         " bytes and the surface's texels ", texel_bytes(),
                         ", but a Radeon writes whole texels. Write a value of that size."));
    if (!fits_texels()) return write_other_size(*this, bits);
    store(exact(), at_.x / kBytes, bits);
  }

 private:
  using AllBits = unsigned __int128;

  static HIPIMAGE_DEVICE int held(int index, int count) {
    return software::most(software::least(index, count - 1), 0);
  }

  HIPIMAGE_DEVICE int texel_bytes() const { return constant<int>(words_->texel_bytes); }
  HIPIMAGE_DEVICE int columns() const {
    return int(u32(constant<int>(words_->image.width) * texel_bytes()) / kBytes);
  }

  HIPIMAGE_DEVICE abi::ImageWords image_words() const {
    return constant<abi::ImageWords>(words_->image);
  }

  // Software can take a row as texels of any size, whose alignment the image may lack.
  HIPIMAGE_DEVICE bool fits_texels() const {
    return kStorage == Storage::Software || __builtin_expect(texel_bytes() == kBytes, 1);
  }
  HIPIMAGE_DEVICE Handle<Exact> exact() const {
    abi::ImageWords image = image_words();
    if (kStorage == Storage::Software) image.width = columns();
    return as<Exact>(image);
  }

  HIPIMAGE_DEVICE bool is_within_row() const { return u32(at_.x / kBytes) < u32(columns()); }

  static __attribute__((device, noinline)) Bits read_other_size(SurfaceAccess access) {
    const int size = access.texel_bytes(), x = access.at_.x;
    const auto image = as<uint4>(access.image_words());
    AllBits result = 0;
    for (int done = 0; done < kBytes && access.is_within_row(); done += size) {
      AllBits texel = __builtin_bit_cast(AllBits, access.load(image, (x + done) / size));
      if (size < 16) texel &= (AllBits(1) << 8 * size) - 1;
      result |= texel >> x % size * 8 << 8 * done;
    }
    return __builtin_bit_cast(Bits, result);
  }

  static __attribute__((device, noinline)) void write_other_size(SurfaceAccess access, Bits bits) {
    const int size = access.texel_bytes();
    // The texture unit stores whole texels, so lanes that shared one would undo each other's work.
    if (size > kBytes) HIPIMAGE_TRAP();
    const auto image = as<uint4>(access.image_words());
    for (int done = 0; done < kBytes && access.is_within_row(); done += size) {
      const AllBits texel =
          __builtin_bit_cast(AllBits, bits) >> 8 * done & ((AllBits(1) << 8 * size) - 1);
      access.store(image, (access.at_.x + done) / size, __builtin_bit_cast(Bits, texel));
    }
  }

  template <class T>
  HIPIMAGE_DEVICE Bits load(const Handle<T>& image, int x) const {
    return Bits(dwords_of(
        at_texel(image, x, [&](auto... at) HIPIMAGE_INLINED { return image.load(at...); })));
  }
  template <class T>
  HIPIMAGE_DEVICE void store(const Handle<T>& image, int x, Bits bits) const {
    const auto value = Dwords<typename Handle<T>::Value>::to_value(op::Float4(bits));
    at_texel(image, x, [&](auto... at) HIPIMAGE_INLINED { image.store(at..., value); });
  }

  // Calls `use` with a texel's address as the handle takes it.
  template <class T, class Use>
  HIPIMAGE_DEVICE auto at_texel(const Image2D<T, Access::ReadWrite, kLayout>&, int x,
                                Use use) const {
    return use(int2(x, at_.y));
  }
  template <class T, class Use>
  HIPIMAGE_DEVICE auto at_texel(const Image2DArray<T, Access::ReadWrite, kLayout>&, int x,
                                Use use) const {
    return use(int2(x, at_.y), int(at_.z));
  }
  template <class T, class Use>
  HIPIMAGE_DEVICE auto at_texel(const Image3D<T, Access::ReadWrite, kLayout>&, int x,
                                Use use) const {
    return use(int3(x, at_.y, at_.z));
  }

  const SurfaceWords* words_;
  int3 at_;
};

template <class T, template <class, Access, Layout> class Image>
HIPIMAGE_DEVICE T surf_read(hipSurfaceObject_t surface, int3 at, int boundary) {
  const Bits bits = SurfaceAccess<Image, sizeof(T)>(surface, at, boundary).read();
  T value;
  __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof value);
  return value;
}

template <class T, template <class, Access, Layout> class Image>
HIPIMAGE_DEVICE void surf_write(const T& value, hipSurfaceObject_t surface, int3 at, int boundary) {
  Bits bits = 0;
  __builtin_memcpy(&bits, static_cast<const void*>(&value), sizeof value);
  SurfaceAccess<Image, sizeof(T)>(surface, at, boundary).write(bits);
}

}  // namespace drop_in
}  // namespace detail
}  // namespace hipimage

// `place` is the byte, the row and the slice. The default boundary mode is HIP's, not CUDA's.
#define HIPIMAGE_SURFACE_FUNCTIONS(name, image, Boundary, place, ...)                            \
  template <class T>                                                                             \
  HIPIMAGE_DEVICE T name##read(hipSurfaceObject_t surface, __VA_ARGS__,                          \
                               Boundary boundary = hipBoundaryModeZero) HIPIMAGE_OVERRIDES {     \
    return hipimage::detail::drop_in::surf_read<T, hipimage::image>(surface, int3 place,         \
                                                                    boundary);                   \
  }                                                                                              \
  template <class T>                                                                             \
  HIPIMAGE_DEVICE void name##read(T* value, hipSurfaceObject_t surface, __VA_ARGS__,             \
                                  Boundary boundary = hipBoundaryModeZero) HIPIMAGE_OVERRIDES {  \
    *value =                                                                                     \
        hipimage::detail::drop_in::surf_read<T, hipimage::image>(surface, int3 place, boundary); \
  }                                                                                              \
  template <class T>                                                                             \
  HIPIMAGE_DEVICE void name##write(T value, hipSurfaceObject_t surface, __VA_ARGS__,             \
                                   Boundary boundary = hipBoundaryModeZero) HIPIMAGE_OVERRIDES { \
    hipimage::detail::drop_in::surf_write<T, hipimage::image>(value, surface, int3 place,        \
                                                              boundary);                         \
  }

HIPIMAGE_SURFACE_FUNCTIONS(surf1D, Image2D, int, (x, 0, 0), int x)
HIPIMAGE_SURFACE_FUNCTIONS(surf2D, Image2D, int, (x, y, 0), int x, int y)
HIPIMAGE_SURFACE_FUNCTIONS(surf3D, Image3D, int, (x, y, z), int x, int y, int z)
HIPIMAGE_SURFACE_FUNCTIONS(surf1DLayered, Image2DArray, int, (x, 0, layer), int x, int layer)
HIPIMAGE_SURFACE_FUNCTIONS(surf2DLayered, Image2DArray, int, (x, y, layer), int x, int y, int layer)
HIPIMAGE_SURFACE_FUNCTIONS(surfCubemap, Image2DArray, int, (x, y, face), int x, int y, int face)
// HIP takes a face and a cube, and CUDA one number for both. The type of the mode tells them apart.
HIPIMAGE_SURFACE_FUNCTIONS(surfCubemapLayered, Image2DArray, int, (x, y, 6 * cube + face), int x,
                           int y, int face, int cube)
HIPIMAGE_SURFACE_FUNCTIONS(surfCubemapLayered, Image2DArray, hipSurfaceBoundaryMode, (x, y, slice),
                           int x, int y, int slice)

#undef HIPIMAGE_SURFACE_FUNCTIONS
