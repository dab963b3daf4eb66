// Lavapipe's half of simulator_speed, in a process of its own. For each line that it reads, it
// resolves a 1080p 4x image in a compute shader and prints the seconds that took.
#include <chrono>
#include <iostream>

#include "fill.comp.h"
#include "frame.hpp"
#include "resolve.comp.h"
#include "vulkan_device.hpp"

int main() try {
  constexpr VkFormat kFormat = VK_FORMAT_R8G8B8A8_UNORM;
  constexpr VkImageUsageFlags kUsage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
  vulkan::Device device;
  VkImageView samples =
      device.view(device.image_2d(kFormat, kWidth, kHeight, kSamples, kUsage), kFormat);
  VkImage out = device.image_2d(kFormat, kWidth, kHeight, 1, kUsage);
  vulkan::Compute fill = device.compute(fill_comp, {vulkan::stored(samples)});
  vulkan::Compute resolve = device.compute(
      resolve_comp,
      {vulkan::sampled(samples, device.sampler()), vulkan::stored(device.view(out, kFormat))});
  auto run = [&](const vulkan::Compute& shader) {
    device.run(
        [&](VkCommandBuffer commands) { shader.dispatch(commands, kWidth / 32, kHeight / 8); });
  };
  run(fill);
  run(resolve);

  vulkan::Buffer pixels = device.buffer(size_t{4} * kWidth * kHeight);
  VkBufferImageCopy copy = {
      0, 0, 0, {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, {}, {kWidth, kHeight, 1}};
  device.run([&](VkCommandBuffer commands) {
    vkCmdCopyImageToBuffer(commands, out, VK_IMAGE_LAYOUT_GENERAL, pixels.handle, 1, &copy);
  });
  if (!is_resolved(static_cast<unsigned char*>(pixels.data)))
    throw std::runtime_error("lavapipe's resolve is wrong");

  for (std::string line; std::getline(std::cin, line);) {
    auto start = std::chrono::steady_clock::now();
    run(resolve);
    std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()
              << '\n'
              << std::flush;
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
