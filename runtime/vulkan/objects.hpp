// Vulkan's errors and objects.
#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <vector>

#include "fail.hpp"

namespace hipimage::vulkan {

// `doing` continues "Vulkan failed to".
inline void check(VkResult result, const char* doing) {
  if (result >= 0) return;
  const bool is_full =
      result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY;
  detail::fail_with(is_full ? ErrorKind::OutOfMemory : ErrorKind::Hip, "Vulkan failed to ", doing,
                    ": VkResult ", int(result));
}

// Destroys what it keeps, the last first.
class Objects {
 public:
  explicit Objects(VkDevice device) : device(device) {}
  Objects(const Objects&) = delete;
  Objects& operator=(const Objects&) = delete;
  ~Objects() {
    for (; !destroyers_.empty(); destroyers_.pop_back()) destroyers_.back()();
  }

  template <class Handle>
  using Destroy = void (*)(VkDevice, Handle, const VkAllocationCallbacks*);

  template <class Info, class Handle>
  Handle make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
              Destroy<Handle> destroy, const Info& info, const char* doing) {
    Handle handle = VK_NULL_HANDLE;
    check(create(device, &info, nullptr, &handle), doing);
    return keep(handle, destroy);
  }

  template <class Handle>
  Handle keep(Handle handle, Destroy<Handle> destroy) {
    destroyers_.emplace_back([=] { destroy(device, handle, nullptr); });
    return handle;
  }

  VkDevice device;

 private:
  std::vector<std::function<void()>> destroyers_;
};

}  // namespace hipimage::vulkan
