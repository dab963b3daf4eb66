#include "vulkan_device.hpp"

#include <cstdlib>

namespace vulkan {
namespace {

VkImageSubresourceRange all_of(VkFormat format) {
  return {aspect_of(format), 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS};
}

}  // namespace

void check(VkResult result, const char* call) {
  if (result < 0) throw std::runtime_error(call + (" failed with " + std::to_string(result)));
}

VkImageAspectFlags aspect_of(VkFormat format) {
  bool depth = format >= VK_FORMAT_D16_UNORM && format <= VK_FORMAT_D32_SFLOAT;
  return depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

Binding sampled(VkImageView view, VkSampler sampler) {
  return {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, {sampler, view, VK_IMAGE_LAYOUT_GENERAL}};
}

Binding stored(VkImageView view) {
  return {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, {VK_NULL_HANDLE, view, VK_IMAGE_LAYOUT_GENERAL}};
}

Binding stored(const Buffer& buffer) {
  return {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, {}, {buffer.handle, 0, VK_WHOLE_SIZE}};
}

void Compute::dispatch(VkCommandBuffer commands, uint32_t x, uint32_t y) const {
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, nullptr);
  vkCmdDispatch(commands, x, y, 1);
}

void barrier(VkCommandBuffer commands) {
  VkMemoryBarrier all = {
      VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
      VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &all,
                       0, nullptr, 0, nullptr);
}

Driver driver_beside_hip(bool is_cuda) {
  return is_cuda                                      ? Driver::Nvidia
         : std::getenv("HIPIMAGE_SIM_GPU") != nullptr ? Driver::Lavapipe
                                                      : Driver::Amd;
}

Device::Device(Driver driver, Extensions extensions) {
  // Mesa's layer looks for a display, and complains when there is none.
  setenv("NODEVICE_SELECT", "1", 0);
  VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                   .apiVersion = VK_API_VERSION_1_2};
  VkInstanceCreateInfo instance = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                   .pApplicationInfo = &application};
  std::vector<VkPhysicalDevice> devices(16);
  uint32_t count = devices.size();
  if (vkCreateInstance(&instance, nullptr, &instance_) < 0 ||
      vkEnumeratePhysicalDevices(instance_, &count, devices.data()) < 0) {
    count = 0;
  }
  devices.resize(count);
  for (VkPhysicalDevice device : devices) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    constexpr uint32_t kNvidia = 0x10de, kAmd = 0x1002;
    bool fits = driver == Driver::Lavapipe
                    ? properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU
                    : properties.vendorID == (driver == Driver::Amd ? kAmd : kNvidia);
    if (!fits || physical_) continue;
    physical_ = device;
    name_ = properties.deviceName;
  }
  if (!physical_ && driver == Driver::Nvidia) throw NoDriver("Vulkan finds no NVIDIA GPU");
  if (!physical_ && driver == Driver::Amd)
    throw NoDriver("Vulkan finds no AMD GPU; install mesa-vulkan-drivers");
  if (!physical_) throw NoDriver("lavapipe was not found; install mesa-vulkan-drivers");

  VkPhysicalDeviceVulkan12Features features12 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceFeatures2 features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features12};
  vkGetPhysicalDeviceFeatures2(physical_, &features);
  float priority = 1;
  VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                   .queueCount = 1,
                                   .pQueuePriorities = &priority};
  const std::vector<const char*> names =
      extensions ? extensions(physical_) : std::vector<const char*>();
  VkDeviceCreateInfo device = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &features,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = uint32_t(names.size()),
                               .ppEnabledExtensionNames = names.data()};
  VULKAN_CHECK(vkCreateDevice(physical_, &device, nullptr, &device_));
  vkGetDeviceQueue(device_, 0, 0, &queue_);
  VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
  VULKAN_CHECK(vkCreateCommandPool(device_, &pool, nullptr, &pool_));
}

Device::~Device() {
  release();
  vkDestroyCommandPool(device_, pool_, nullptr);
  vkDestroyDevice(device_, nullptr);
  vkDestroyInstance(instance_, nullptr);
}

void Device::release() {
  for (; !destroyers_.empty(); destroyers_.pop_back()) destroyers_.back()();
}

VkDeviceMemory Device::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags wanted,
                                const void* next) {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical_, &memory);
  for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    if ((needs.memoryTypeBits >> type & 1) == 0) continue;
    if ((memory.memoryTypes[type].propertyFlags & wanted) != wanted) continue;
    return make(vkAllocateMemory, vkFreeMemory,
                {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, next, needs.size, type});
  }
  throw std::runtime_error("Vulkan has no fitting type of memory");
}

Buffer Device::buffer(size_t bytes) {
  VkBuffer handle =
      make(vkCreateBuffer, vkDestroyBuffer,
           {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
            .size = bytes,
            .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                     VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                     VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
                     VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT});
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device_, handle, &needs);
  VkDeviceMemory memory =
      allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT |
                          VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
  VULKAN_CHECK(vkBindBufferMemory(device_, handle, memory, 0));
  void* data = nullptr;
  VULKAN_CHECK(vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &data));
  return {handle, data, bytes};
}

VkImage Device::image(VkImageCreateInfo info, VkDeviceMemory* exported) {
  constexpr auto kAsFd = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;
  const VkExternalMemoryImageCreateInfo external = {
      VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO, nullptr, kAsFd};
  info.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO;
  if (exported != nullptr) info.pNext = &external;
  VkImage handle = make(vkCreateImage, vkDestroyImage, info);
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device_, handle, &needs);
  const VkMemoryDedicatedAllocateInfo dedicated = {VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO,
                                                   nullptr, handle};
  const VkExportMemoryAllocateInfo to_export = {VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
                                                &dedicated, kAsFd};
  VkDeviceMemory memory = allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                                   exported != nullptr ? &to_export : nullptr);
  VULKAN_CHECK(vkBindImageMemory(device_, handle, memory, 0));
  if (exported != nullptr) *exported = memory;
  VkImageMemoryBarrier layout = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                 .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                 .image = handle,
                                 .subresourceRange = all_of(info.format)};
  run([&](VkCommandBuffer commands) {
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1, &layout);
  });
  return handle;
}

VkImage Device::image_2d(VkFormat format, uint32_t width, uint32_t height, uint32_t samples,
                         VkImageUsageFlags usage, VkDeviceMemory* exported) {
  return image({.imageType = VK_IMAGE_TYPE_2D,
                .format = format,
                .extent = {width, height, 1},
                .mipLevels = 1,
                .arrayLayers = 1,
                .samples = VkSampleCountFlagBits(samples),
                .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT},
               exported);
}

VkImageView Device::view(VkImage image, VkFormat format, VkImageViewType type) {
  return make(vkCreateImageView, vkDestroyImageView,
              {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
               .image = image,
               .viewType = type,
               .format = format,
               .subresourceRange = all_of(format)});
}

VkSampler Device::sampler(VkSamplerCreateInfo info) {
  info.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO;
  return make(vkCreateSampler, vkDestroySampler, info);
}

VkShaderModule Device::shader(Spirv code) {
  return make(vkCreateShaderModule, vkDestroyShaderModule,
              {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, code.bytes, code.words});
}

Compute Device::compute(Spirv code, const std::vector<Binding>& bindings) {
  auto count = uint32_t(bindings.size());
  std::vector<VkDescriptorSetLayoutBinding> slots;
  std::vector<VkDescriptorPoolSize> sizes;
  for (uint32_t i = 0; i < count; ++i) {
    slots.push_back({i, bindings[i].type, 1, VK_SHADER_STAGE_COMPUTE_BIT});
    sizes.push_back({bindings[i].type, 1});
  }
  VkDescriptorSetLayout set_layout =
      make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
           {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, count, slots.data()});
  VkDescriptorPool pool =
      make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
           {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, count, sizes.data()});

  Compute result = {};
  VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool,
                                     1, &set_layout};
  VULKAN_CHECK(vkAllocateDescriptorSets(device_, &set, &result.set));
  for (uint32_t i = 0; i < count; ++i) {
    const Binding& binding = bindings[i];
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  nullptr,
                                  result.set,
                                  i,
                                  0,
                                  1,
                                  binding.type,
                                  &binding.image,
                                  &binding.buffer,
                                  &binding.texels};
    vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
  }

  result.layout = make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                       {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set_layout});
  VkComputePipelineCreateInfo pipeline = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0,
                VK_SHADER_STAGE_COMPUTE_BIT, shader(code), "main"},
      .layout = result.layout};
  VULKAN_CHECK(
      vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &pipeline, nullptr, &result.pipeline));
  keep(result.pipeline, vkDestroyPipeline);
  return result;
}

VkCommandBuffer Device::record(const std::function<void(VkCommandBuffer)>& record) {
  VkCommandBufferAllocateInfo allocation = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
                                            pool_, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  VkCommandBuffer commands;
  VULKAN_CHECK(vkAllocateCommandBuffers(device_, &allocation, &commands));
  destroyers_.emplace_back([=] { vkFreeCommandBuffers(device_, pool_, 1, &commands); });
  VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  VULKAN_CHECK(vkBeginCommandBuffer(commands, &begin));
  record(commands);
  barrier(commands);
  VULKAN_CHECK(vkEndCommandBuffer(commands));
  return commands;
}

void Device::submit(VkCommandBuffer commands) const {
  VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &commands};
  VULKAN_CHECK(vkQueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE));
}

void Device::wait() const { VULKAN_CHECK(vkQueueWaitIdle(queue_)); }

void Device::run(const std::function<void(VkCommandBuffer)>& commands) {
  submit(record(commands));
  wait();
}

}  // namespace vulkan
