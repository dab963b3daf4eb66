// Just enough Vulkan to draw and compute on lavapipe, the reference that we did not write, and
// on a GPU.
// Keep it out of any process that uses HIP: two copies of LLVM can abort.
#pragma once

#include <vulkan/vulkan.h>

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace vulkan {

void check(VkResult result, const char* call);
#define VULKAN_CHECK(call) ::vulkan::check(call, #call)

struct NoDriver : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Driver { Lavapipe, Nvidia, Amd };

// That of the GPU which HIP would use here: lavapipe beside the simulator.
Driver driver_beside_hip(bool is_cuda);

struct Spirv {
  template <size_t kCount>
  Spirv(const uint32_t (&code)[kCount]) : words(code), bytes(sizeof code) {}
  Spirv(const std::vector<uint32_t>& code) : words(code.data()), bytes(4 * code.size()) {}

  const uint32_t* words;
  size_t bytes;
};

struct Buffer {
  VkBuffer handle;
  void* data;
  size_t bytes;
};

struct Binding {
  VkDescriptorType type;
  VkDescriptorImageInfo image;
  VkDescriptorBufferInfo buffer;
  VkBufferView texels;
};

Binding sampled(VkImageView view, VkSampler sampler);
Binding stored(VkImageView view);
Binding stored(const Buffer& buffer);

// A compute shader with its resources, bound in order from binding 0.
struct Compute {
  VkPipeline pipeline;
  VkPipelineLayout layout;
  VkDescriptorSet set;

  void dispatch(VkCommandBuffer commands, uint32_t x, uint32_t y = 1) const;
};

// Makes all earlier work visible to all later work, and to the host.
void barrier(VkCommandBuffer commands);

// Owns all that is made through it. Images stay in VK_IMAGE_LAYOUT_GENERAL.
class Device {
 public:
  using Extensions = std::vector<const char*> (*)(VkPhysicalDevice);

  // Throws NoDriver without it.
  explicit Device(Driver driver = Driver::Lavapipe, Extensions extensions = nullptr);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  const std::string& name() const { return name_; }
  VkDevice handle() const { return device_; }
  VkPhysicalDevice physical() const { return physical_; }
  VkQueue queue() const { return queue_; }

  Buffer buffer(size_t bytes);
  // If `exported` is given, it gets the image's dedicated memory, which can be exported.
  VkImage image(VkImageCreateInfo info, VkDeviceMemory* exported = nullptr);
  VkImage image_2d(VkFormat format, uint32_t width, uint32_t height, uint32_t samples,
                   VkImageUsageFlags usage, VkDeviceMemory* exported = nullptr);
  VkImageView view(VkImage image, VkFormat format, VkImageViewType type = VK_IMAGE_VIEW_TYPE_2D);
  VkSampler sampler(VkSamplerCreateInfo info = {});
  VkShaderModule shader(Spirv code);
  Compute compute(Spirv code, const std::vector<Binding>& bindings);

  // The commands last until release().
  VkCommandBuffer record(const std::function<void(VkCommandBuffer)>& record);
  void submit(VkCommandBuffer commands) const;
  void wait() const;
  // Records, submits and waits.
  void run(const std::function<void(VkCommandBuffer)>& commands);

  // Calls a vkCreate function, and keeps the object until release().
  template <class Info, class Handle>
  Handle make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
              void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
    Handle handle;
    check(create(device_, &info, nullptr, &handle), "making a Vulkan object");
    return keep(handle, destroy);
  }
  template <class Handle>
  Handle keep(Handle handle, void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) {
    destroyers_.emplace_back([=] { destroy(device_, handle, nullptr); });
    return handle;
  }
  // Destroys all that was made so far.
  void release();

 private:
  VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags wanted,
                          const void* next = nullptr);

  std::string name_;
  VkInstance instance_ = VK_NULL_HANDLE;
  VkPhysicalDevice physical_ = VK_NULL_HANDLE;
  VkDevice device_ = VK_NULL_HANDLE;
  VkQueue queue_ = VK_NULL_HANDLE;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  std::vector<std::function<void()>> destroyers_;
};

VkImageAspectFlags aspect_of(VkFormat format);

}  // namespace vulkan
