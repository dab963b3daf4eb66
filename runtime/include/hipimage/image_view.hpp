#pragma once

#include <hip/hip_runtime_api.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

#include <hipimage/detail/checked/enable.hpp>
#include <hipimage/detail/export.hpp>
#include <hipimage/detail/view.hpp>
#include <hipimage/error.hpp>
#include <hipimage/image_desc.hpp>

namespace hipimage {

namespace detail {
// Not is_trivially_copyable, which some of HIP's vector and half types fail.
template <class T>
constexpr bool kIsPlainBytes = std::is_trivially_destructible_v<T>;
}  // namespace detail

// Refers to an image, to part of one, or to the user's own device memory. It owns and allocates
// nothing. Like a pointer, a const view still lets texels be changed.
class HIPIMAGE_EXPORT ImageView {
 public:
  ImageView() = default;

  // An image of one level over device memory; with Layout::Native, also of one sample and no cube.
  // Throws, naming what is needed, if the GPU cannot use the address or the pitch.
  ImageView(const ImageDesc& desc, void* device_memory, Pitch pitch = {});

  // Texels side by side in device memory, for an ImageBuffer handle.
  static ImageView buffer(Format format, void* device_memory, int texels,
                          Layout layout = Layout::Native);

  // Becomes any image handle that fits, and otherwise throws with both sides named.
  template <class Handle,
            std::enable_if_t<Handle::detail_type().shape != detail::abi::Shape::Absent, int> = 0>
  operator Handle() const {
    static_assert(sizeof(Handle) == sizeof(detail::abi::ImageWords));
    detail::abi::ImageWords words = detail_words(Handle::detail_type(), detail::abi::kLevel);
    Handle handle;
    std::memcpy(static_cast<void*>(&handle), &words, sizeof words);
    return handle;
  }

  explicit operator bool() const noexcept { return view_.shape != detail::abi::Shape::Absent; }

  // Parts

  ImageView view(const ViewDesc& desc = {}) const;
  ImageView level(int level) const;
  // One layer of an array, as an image that is no array. A cube array's layer is a cube.
  ImageView layer(int layer) const;
  // The faces of a cube or cube array, as a 2D array.
  ImageView faces() const;

  // Properties. An absent axis has size 1, as it has for a handle.

  ImageDesc desc() const;
  Format format() const noexcept { return view_.format; }
  int width(int level = 0) const;
  int height(int level = 0) const;
  int depth(int level = 0) const;
  int layers() const noexcept;
  int levels() const noexcept { return view_.levels; }
  int samples() const noexcept { return view_.surface.desc.samples; }
  int device() const noexcept { return view_.surface.device; }
  // Where the first level lies in device memory. Both throw unless the layout is Plain.
  void* data() const;
  Pitch pitch() const;
  // What a Read handle gives the texture unit, or the software sampler.
  std::array<std::uint32_t, 8> descriptor() const;
  // The bytes reserved from the descriptor's base address.
  std::size_t size_bytes() const noexcept { return view_.surface.size_bytes; }
  // The bytes of a region's raw texels, without padding.
  std::size_t texel_bytes(const Region& region = {}) const;

  // Transfers move raw texels in the order layer or z, row, pixel, sample, channel, from or to host
  // or device memory of `bytes` bytes. These wait for earlier work and their own, as hipMemcpy
  // does.

  void upload(const void* source, std::size_t bytes, const Region& region = {},
              Pitch pitch = {}) const;
  void download(void* destination, std::size_t bytes, const Region& region = {},
                Pitch pitch = {}) const;

  template <class T>
  void upload(const std::vector<T>& texels, const Region& region) const {
    static_assert(detail::kIsPlainBytes<T>, "texels are copied as bytes");
    upload(texels.data(), texels.size() * sizeof(T), region);
  }
  template <class T>
  void upload(const std::vector<T>& texels, int level = 0) const {
    upload(texels, whole_level(level));
  }

  template <class T>
  std::vector<T> download(const Region& region) const {
    static_assert(detail::kIsPlainBytes<T>, "texels are copied as bytes");
    std::vector<T> texels(count_elements(region, sizeof(T)));
    download(texels.data(), texels.size() * sizeof(T), region);
    return texels;
  }
  template <class T>
  std::vector<T> download(int level = 0) const {
    return download<T>(whole_level(level));
  }

  // These are queued on the stream. The memory must stay valid until it has run them.

  void upload_async(const void* source, std::size_t bytes, hipStream_t stream,
                    const Region& region = {}, Pitch pitch = {}) const;
  void download_async(void* destination, std::size_t bytes, hipStream_t stream,
                      const Region& region = {}, Pitch pitch = {}) const;

  // Not part of the public interface.
  explicit ImageView(const detail::View& view) noexcept : view_(view) {}
  const detail::View& detail_view() const;  // throws if there is no image
  detail::abi::ImageWords detail_words(detail::abi::ResourceType type, int abi_level) const;
  detail::abi::ImageWords detail_words(detail::abi::ResourceType type) const;  // at the first level

 private:
  static Region whole_level(int level) {
    Region region;
    region.level = level;
    return region;
  }
  std::size_t count_elements(const Region& region, std::size_t element_bytes) const;

  detail::View view_;
};

}  // namespace hipimage
