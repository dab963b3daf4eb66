#pragma once

#include <memory>

#include <hipimage/image_view.hpp>

namespace hipimage {

namespace detail {
class ImageMemory;
}

// An image that owns its memory, on the device that is current when it is made. Its texels are
// unspecified until written. The destructor waits for queued work, as hipFree does.
class HIPIMAGE_EXPORT Image : public ImageView {
 public:
  Image() noexcept;
  explicit Image(const ImageDesc& desc);
  Image(Image&& other) noexcept;
  Image& operator=(Image&& other) noexcept;
  Image(const Image&) = delete;
  Image& operator=(const Image&) = delete;
  ~Image();

 private:
  std::unique_ptr<detail::ImageMemory> memory_;
};

}  // namespace hipimage
