// The bytes of an image handle, and the queries that only read them.
#pragma once

#include <hipimage/detail/abi.hpp>
#include <hipimage/detail/format_traits.hpp>
#include <hipimage/detail/macros.hpp>
#include <hipimage/detail/operations.hpp>
#include <hipimage/detail/shape.hpp>
#include <hipimage/detail/storage.hpp>
#include <hipimage/detail/texel_types.hpp>
#include <hipimage/format.hpp>
#include <hipimage/layout.hpp>

namespace hipimage {

// What a Read handle sees must not be written during the launch.
enum class Access { Read, Write, ReadWrite };

namespace detail {

constexpr abi::Kind kind_of(Access access) {
  if (access == Access::Read) return abi::Kind::ReadImage;
  return access == Access::Write ? abi::Kind::WriteImage : abi::Kind::ReadWriteImage;
}

template <abi::Shape kOfShape, class T, Access kOfAccess, Layout kLayout>
class Handle {
 protected:
  using Texel = TexelType<T>;
  static constexpr abi::Shape kShape = kOfShape;
  static constexpr Access kAccess = kOfAccess;
  static constexpr bool kIsInteger = abi::is_integer(Texel::kScalar);
  static constexpr abi::u32 kType =
      abi::pack({kind_of(kAccess), kShape, abi::Layout(kLayout), Texel::kScalar, Texel::kChannels,
                 abi::u32(Texel::kFormat)});
  static constexpr Storage kStorage = storage_of(kType);
  using Shape = ShapeOf<kType>;

  static_assert(kAccess == Access::Read || !is_compressed(Texel::kFormat),
                "hipimage: a compressed format can only be read. Write its blocks through a view "
                "in Rg32Uint or Rgba32Uint");
  static_assert(kLayout == Layout::Plain || !is_three_channel(Texel::kFormat),
                "hipimage: a format of three channels needs Layout::Plain");

 public:
  // What a load gives and a store takes.
  using Value = typename Texel::Value;

  // An axis that the shape lacks has size 1, which is a constant. A null handle's others are 0.
  HIPIMAGE_HOST_DEVICE int width() const { return words_.width; }
  HIPIMAGE_HOST_DEVICE int height() const { return Shape::kAxes > 1 ? words_.height : 1; }
  HIPIMAGE_HOST_DEVICE int depth() const { return Shape::kAxes > 2 ? words_.depth : 1; }

  // A level that the image lacks has sizes of 0.
  HIPIMAGE_HOST_DEVICE int width(int level) const { return size_at(words_.width, level); }
  HIPIMAGE_HOST_DEVICE int height(int level) const { return size_at(height(), level); }
  HIPIMAGE_HOST_DEVICE int depth(int level) const { return size_at(depth(), level); }

  // Of a cube image, the number of cubes.
  HIPIMAGE_HOST_DEVICE int layers() const { return Shape::kIsArray ? words_.layers : 1; }
  HIPIMAGE_HOST_DEVICE int levels() const { return Shape::kHasLevels ? words_.levels : 1; }
  HIPIMAGE_HOST_DEVICE int samples() const {
#if HIPIMAGE_DEVICE_PASS
    if (Shape::kIsMultisampled && kStorage == Storage::Software) {
      return op::sample_count(words_.samples, op::Int8{4, 8, 2, 0, 0, 0, 0, 0});
    }
#endif
    return Shape::kIsMultisampled ? words_.samples : 1;
  }

  HIPIMAGE_HOST_DEVICE Format format() const {
    if (Texel::kFormat != Format::Undefined) return Texel::kFormat;
    return Format(words_.format);
  }

  // The image's number among this kernel's images of the same access, or -1 if the handle came
  // from memory.
  HIPIMAGE_HOST_DEVICE int id() const {
#if HIPIMAGE_DEVICE_PASS
    return op::image_id(words_.id);
#else
    return words_.id;
#endif
  }

  // For the runtime.
  static constexpr abi::ResourceType detail_type() { return abi::unpack(kType); }
  constexpr const abi::ImageWords& detail_words() const { return words_; }

 private:
  HIPIMAGE_HOST_DEVICE int size_at(int size, int level) const {
    if (unsigned(level) >= unsigned(words_.levels)) return 0;
    return size >> level > 1 ? size >> level : 1;
  }

  abi::ImageWords words_;
  HIPIMAGE_TAG(abi::unpack(kType))
};

}  // namespace detail
}  // namespace hipimage
