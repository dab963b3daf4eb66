// What the renderer's GPU is, and how it exports memory and semaphores.
#pragma once

#include <string>

#include "external/channel.hpp"
#include "objects.hpp"

namespace hipimage::vulkan {

struct Exported {
  detail::File file;
  uint64_t bytes, offset;
};

struct SharedBuffer {
  VkBuffer handle;
  VkDeviceMemory memory;
  VkDeviceSize memory_bytes;
};

class Gpu {
 public:
  // Throws if the device lacks what we need.
  Gpu(VkPhysicalDevice gpu, VkDevice device);

  // With all but the numbers of images and frames.
  const detail::Offer& offer() const { return offer_; }
  const VkPhysicalDeviceLimits& limits() const { return limits_; }
  // Throws, naming the driver, unless it is RADV.
  void require_radv() const;

  SharedBuffer make_buffer(Objects& objects, VkDeviceSize bytes) const;
  VkSemaphore make_timeline(Objects& objects) const;

  Exported export_memory(VkDeviceMemory memory, VkDeviceSize bytes) const;
  detail::File export_semaphore(VkSemaphore semaphore) const;

 private:
  VkPhysicalDevice gpu_;
  VkDevice device_;
  detail::Offer offer_;
  VkPhysicalDeviceLimits limits_;
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
  VkPhysicalDeviceDriverProperties driver_ = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
};

}  // namespace hipimage::vulkan
