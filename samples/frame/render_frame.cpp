// Rasterises a 1920x1080 4x frame with lavapipe, and saves each sample's colour and depth, and the
// driver's own resolve. It is a program of its own because lavapipe and HIP cannot share a process.
#include <cstring>
#include <iostream>

#include "picture.hpp"
#include "rasteriser.hpp"
#include "split_samples.comp.h"

namespace {

using frame::kSamples;
using samples::Format;

constexpr uint32_t kWidth = 1920, kHeight = 1080;
constexpr VkFormat kColorFormat = VK_FORMAT_R8G8B8A8_UNORM;
constexpr size_t kPlaneBytes = size_t{4} * kWidth * kHeight;

vulkan::Buffer resolve(vulkan::Device& device, VkImage color) {
  VkImage resolved =
      device.image_2d(kColorFormat, kWidth, kHeight, 1, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
  vulkan::Buffer pixels = device.buffer(kPlaneBytes);
  VkImageSubresourceLayers layer = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
  VkImageResolve area = {layer, {}, layer, {}, {kWidth, kHeight, 1}};
  VkBufferImageCopy copy = {0, 0, 0, layer, {}, area.extent};
  device.run([&](VkCommandBuffer commands) {
    vkCmdResolveImage(commands, color, VK_IMAGE_LAYOUT_GENERAL, resolved, VK_IMAGE_LAYOUT_GENERAL,
                      1, &area);
    vulkan::barrier(commands);
    vkCmdCopyImageToBuffer(commands, resolved, VK_IMAGE_LAYOUT_GENERAL, pixels.handle, 1, &copy);
  });
  return pixels;
}

samples::Picture plane(const vulkan::Buffer& buffer, int index, Format format) {
  samples::Picture picture(format, kWidth, kHeight);
  std::memcpy(picture.bytes.data(), static_cast<char*>(buffer.data) + index * kPlaneBytes,
              kPlaneBytes);
  return picture;
}

void render(const std::filesystem::path& folder) {
  vulkan::Device device;
  const frame::Rasteriser rasteriser(device, {kWidth, kHeight}, kColorFormat);
  device.run([&](VkCommandBuffer commands) { rasteriser.draw(commands); });

  vulkan::Buffer colors = device.buffer(kSamples * kPlaneBytes),
                 depths = device.buffer(colors.bytes);
  VkSampler sampler = device.sampler();
  vulkan::Compute split =
      device.compute(split_samples_comp, {vulkan::sampled(rasteriser.color_view, sampler),
                                          vulkan::sampled(rasteriser.depth_view, sampler),
                                          vulkan::stored(colors), vulkan::stored(depths)});
  device.run([&](VkCommandBuffer commands) {
    split.dispatch(commands, (kWidth + 7) / 8, (kHeight + 7) / 8);
  });

  create_directories(folder);
  for (int s = 0; s < kSamples; ++s) {
    std::string number = std::to_string(s);
    write_png(folder / ("color_" + number + ".png"), plane(colors, s, Format::Rgba8Unorm));
    write_exr(folder / ("depth_" + number + ".exr"), plane(depths, s, Format::R32Float));
  }
  write_png(folder / "vulkan_resolve.png",
            plane(resolve(device, rasteriser.color), 0, Format::Rgba8Unorm));
  std::cout << "Rasterised a 4x frame with " << device.name() << " into " << folder.string()
            << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2 || argv[1][0] == '-') {
    std::cerr << "usage: render_frame FOLDER\n";
    return 2;
  }
  try {
    render(argv[1]);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "render_frame: " << error.what() << '\n';
    return dynamic_cast<const vulkan::NoDriver*>(&error) ? 77 : 1;
  }
}
