#pragma once

#include <cstddef>
#include <memory>

#include <hipimage/image_view.hpp>

namespace hipimage {

namespace detail {
class ImportedMemory;
}

// Memory that another API or process has exported as a file descriptor, as Vulkan's
// vkGetMemoryFdKHR does. It is imported on the current device. The destructor waits for queued
// work, as hipFree does.
class HIPIMAGE_EXPORT ExternalMemory {
 public:
  ExternalMemory() noexcept;
  // The caller keeps `fd`, and may close it at once. `bytes` is the size of the whole allocation.
  // `is_dedicated` says that Vulkan allocated it for one buffer or image.
  ExternalMemory(int fd, std::size_t bytes, bool is_dedicated = false);
  ExternalMemory(ExternalMemory&& other) noexcept;
  ExternalMemory& operator=(ExternalMemory&& other) noexcept;
  ExternalMemory(const ExternalMemory&) = delete;
  ExternalMemory& operator=(const ExternalMemory&) = delete;
  ~ExternalMemory();

  // Rows of texels, as ImageView takes them in the user's own memory. Throws if they do not fit.
  // The view must not outlive this object.
  ImageView view(const ImageDesc& desc, std::size_t offset = 0, Pitch pitch = {}) const;

  // The optimally tiled image to which RADV dedicated this memory, to be read by the texture unit.
  // Its layout must be VK_IMAGE_LAYOUT_GENERAL. Use this only where `hipimage doctor` has passed
  // its check `vulkan-in-place`. Throws for any other driver's image, or one that is not as
  // described.
  ImageView view_in_place(const ImageDesc& desc) const;

  void* data() const;
  std::size_t size_bytes() const;
  int device() const;

 private:
  const detail::ImportedMemory& imported() const;

  std::unique_ptr<detail::ImportedMemory> imported_;
};

}  // namespace hipimage
