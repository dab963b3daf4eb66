#include "gpu.hpp"

#include <algorithm>

#include <hipimage/vulkan.hpp>

namespace hipimage::vulkan {
namespace {

using detail::fail_with;

constexpr auto kMemoryAsFd = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;
constexpr auto kSemaphoreAsFd = VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT;

VkPhysicalDeviceProperties properties_of(VkPhysicalDevice gpu) {
  if (gpu == VK_NULL_HANDLE) detail::fail("the VkPhysicalDevice is null");
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(gpu, &properties);
  return properties;
}

// CUDA imports semaphores, and HIP cannot.
bool shares_semaphores(VkPhysicalDevice gpu) {
  constexpr uint32_t kNvidia = 0x10de;
  return properties_of(gpu).vendorID == kNvidia;
}

bool has_extension(VkPhysicalDevice gpu, std::string_view name) {
  uint32_t count = 0;
  check(vkEnumerateDeviceExtensionProperties(gpu, nullptr, &count, nullptr), "list extensions");
  std::vector<VkExtensionProperties> all(count);
  check(vkEnumerateDeviceExtensionProperties(gpu, nullptr, &count, all.data()), "list extensions");
  return std::any_of(all.begin(), all.end(),
                     [&](const auto& each) { return each.extensionName == name; });
}

template <class Function>
Function function_of(VkDevice device, const char* name, const char* needed) {
  const PFN_vkVoidFunction function = vkGetDeviceProcAddr(device, name);
  if (function == nullptr)
    fail_with(ErrorKind::Unsupported, "the VkDevice was made without ", needed, "; enable it");
  return reinterpret_cast<Function>(function);
}

PFN_vkGetMemoryFdKHR memory_exporter(VkDevice device) {
  return function_of<PFN_vkGetMemoryFdKHR>(device, "vkGetMemoryFdKHR",
                                           VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME);
}

}  // namespace

std::vector<const char*> required_extensions(VkPhysicalDevice gpu) {
  std::vector<const char*> names = {VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME};
  if (shares_semaphores(gpu)) names.push_back(VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME);
  const VkPhysicalDeviceProperties properties = properties_of(gpu);
  const auto require = [&](bool has, const char* name) {
    if (!has)
      fail_with(ErrorKind::Unsupported, properties.deviceName, " lacks ", name,
                "; update its Vulkan driver");
  };
  require(properties.apiVersion >= VK_API_VERSION_1_2, "Vulkan 1.2");
  for (const char* name : names) require(has_extension(gpu, name), name);
  return names;
}

Gpu::Gpu(VkPhysicalDevice gpu, VkDevice device) : gpu_(gpu), device_(device) {
  required_extensions(gpu);
  if (device == VK_NULL_HANDLE) detail::fail("the VkDevice is null");
  function_of<PFN_vkWaitSemaphores>(device, "vkWaitSemaphores",
                                    "Vulkan 1.2, which is the apiVersion of its instance");
  memory_exporter(device);

  const bool has_address = has_extension(gpu, VK_EXT_PCI_BUS_INFO_EXTENSION_NAME);
  VkPhysicalDevicePCIBusInfoPropertiesEXT pci = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PCI_BUS_INFO_PROPERTIES_EXT};
  VkPhysicalDeviceIDProperties id = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES,
                                     has_address ? &pci : nullptr};
  VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver_};
  driver_.pNext = &id;
  vkGetPhysicalDeviceProperties2(gpu, &all);
  driver_.pNext = nullptr;
  limits_ = all.properties.limits;
  offer_.has_semaphores = shares_semaphores(gpu);
  offer_.is_cpu = all.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
  std::copy_n(all.properties.deviceName, sizeof offer_.name, offer_.name);
  std::copy_n(id.deviceUUID, sizeof offer_.uuid, offer_.uuid);
  if (has_address)
    offer_.set_pci_address(pci.pciDomain, pci.pciBus, pci.pciDevice, pci.pciFunction);
}

void Gpu::require_radv() const {
  if (driver_.driverID == VK_DRIVER_ID_MESA_RADV) return;
  fail_with(ErrorKind::Unsupported, "only RADV's images can be read in place, and this driver is ",
            driver_.driverName, " (", driver_.driverInfo, "); leave `in_place` empty");
}

SharedBuffer Gpu::make_buffer(Objects& objects, VkDeviceSize bytes) const {
  const VkExternalMemoryBufferCreateInfo external = {
      VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, nullptr, kMemoryAsFd};
  VkBuffer buffer =
      objects.make(vkCreateBuffer, vkDestroyBuffer,
                   {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, &external, 0, bytes,
                    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT},
                   "make a buffer");
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device_, buffer, &needs);
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(gpu_, &memory);
  // Vulkan promises that there is one.
  uint32_t type = 0;
  while ((needs.memoryTypeBits >> type & 1) == 0 ||
         (memory.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) == 0) {
    if (++type == memory.memoryTypeCount)
      fail_with(ErrorKind::Unsupported, offer_.name, " cannot export its own memory");
  }
  const VkMemoryDedicatedAllocateInfo dedicated = {VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO,
                                                   nullptr, VK_NULL_HANDLE, buffer};
  const VkExportMemoryAllocateInfo exported = {VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
                                               &dedicated, kMemoryAsFd};
  VkDeviceMemory own =
      objects.make(vkAllocateMemory, vkFreeMemory,
                   {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &exported, needs.size, type},
                   "allocate memory to share");
  check(vkBindBufferMemory(device_, buffer, own, 0), "give a buffer its memory");
  return {buffer, own, needs.size};
}

VkSemaphore Gpu::make_timeline(Objects& objects) const {
  const VkExportSemaphoreCreateInfo exported = {VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO,
                                                nullptr, kSemaphoreAsFd};
  const VkSemaphoreTypeCreateInfo type = {VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                          offer_.has_semaphores != 0 ? &exported : nullptr,
                                          VK_SEMAPHORE_TYPE_TIMELINE};
  return objects.make(vkCreateSemaphore, vkDestroySemaphore,
                      {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type},
                      "make a timeline semaphore");
}

Exported Gpu::export_memory(VkDeviceMemory memory, VkDeviceSize bytes) const {
  const VkMemoryGetFdInfoKHR request = {VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, nullptr, memory,
                                        kMemoryAsFd};
  int descriptor = -1;
  check(memory_exporter(device_)(device_, &request, &descriptor), "export memory");
  Exported exported = {detail::File(descriptor), bytes, 0};
  // Lavapipe's is a file, whose second word says where the memory starts in it.
  if (driver_.driverID == VK_DRIVER_ID_MESA_LLVMPIPE &&
      pread(descriptor, &exported.offset, 8, 8) == 8) {
    exported.bytes += exported.offset;
  }
  return exported;
}

detail::File Gpu::export_semaphore(VkSemaphore semaphore) const {
  const auto get = function_of<PFN_vkGetSemaphoreFdKHR>(
      device_, "vkGetSemaphoreFdKHR", VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME);
  const VkSemaphoreGetFdInfoKHR request = {VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR, nullptr,
                                           semaphore, kSemaphoreAsFd};
  int descriptor = -1;
  check(get(device_, &request, &descriptor), "export a semaphore");
  return detail::File(descriptor);
}

}  // namespace hipimage::vulkan
