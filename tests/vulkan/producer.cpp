// producer formats|samples|exits: the renderer of receiver_test.cpp, whose socket is the standard
// input.
#include <unistd.h>

#include <iostream>

#include <hipimage/vulkan.hpp>

#include "frames.hpp"
#include "number_samples.comp.h"
#include "vulkan_device.hpp"

namespace {

namespace share = hipimage::vulkan;

class Producer {
 public:
  // Each once, in senders of their own, since one takes only so many.
  void send_formats(size_t first) {
    const std::vector<hipimage::Format> formats = sent_formats();
    for (size_t i = first; i < std::min(first + 16, formats.size()); ++i) {
      const hipimage::Format format = formats[i];
      const auto own = VkFormat(hipimage::vulkan_number_of(format));
      const std::vector<unsigned char> texels = texels_for(format);
      const vulkan::Buffer buffer = device_.buffer(texels.size());
      std::memcpy(buffer.data, texels.data(), texels.size());
      VkImage image = add(own, 1, VK_IMAGE_USAGE_TRANSFER_DST_BIT);
      const VkBufferImageCopy whole = {
          0, 0, 0, {vulkan::aspect_of(own), 0, 0, kLayers}, {}, {kWidth, kHeight, 1}};
      device_.run([&](VkCommandBuffer commands) {
        vkCmdCopyBufferToImage(commands, buffer.handle, image, VK_IMAGE_LAYOUT_GENERAL, 1, &whole);
      });
    }
    send(1);
  }

  // At each count that the driver has.
  void send_samples() {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device_.physical(), &properties);
    for (uint32_t samples : {2, 4, 8}) {
      if ((properties.limits.storageImageSampleCounts & samples) == 0) continue;
      for (VkFormat format : {VK_FORMAT_R8_UINT, VK_FORMAT_R32G32_UINT}) {
        VkImageView view = device_.view(add(format, samples, VK_IMAGE_USAGE_STORAGE_BIT), format,
                                        VK_IMAGE_VIEW_TYPE_2D_ARRAY);
        const vulkan::Compute number = device_.compute(number_samples_comp, {vulkan::stored(view)});
        device_.run([&](VkCommandBuffer commands) {
          number.dispatch(commands, 0);
          vkCmdDispatch(commands, kWidth, kHeight, kLayers);
        });
      }
    }
    VkImage depth = add(VK_FORMAT_X8_D24_UNORM_PACK32, 4, VK_IMAGE_USAGE_TRANSFER_DST_BIT);
    device_.run([&](VkCommandBuffer commands) {
      const VkClearDepthStencilValue quarter = {0.25F, 0};
      const VkImageSubresourceRange whole = {VK_IMAGE_ASPECT_DEPTH_BIT, 0, 1, 0, kLayers};
      vkCmdClearDepthStencilImage(commands, depth, VK_IMAGE_LAYOUT_GENERAL, &quarter, 1, &whole);
    });
    send(1);
  }

  void exit_after_frames() {
    add(VK_FORMAT_R8_UINT, 4, 0);
    send(2, /*exits=*/true);
  }

 private:
  VkImage add(VkFormat format, uint32_t samples, VkImageUsageFlags usage) {
    const auto count = VkSampleCountFlagBits(samples);
    VkImage image = device_.image({.imageType = VK_IMAGE_TYPE_2D,
                                   .format = format,
                                   .extent = {kWidth, kHeight, 1},
                                   .mipLevels = 1,
                                   .arrayLayers = kLayers,
                                   .samples = count,
                                   .usage = usage | VK_IMAGE_USAGE_SAMPLED_BIT});
    attachments_.push_back({{image}, format, {kWidth, kHeight}, count, kLayers});
    return image;
  }

  void send(uint64_t frames, bool exits = false) {
    share::FrameSender sender(STDIN_FILENO,
                              {device_.physical(), device_.handle(), 0, attachments_});
    for (uint64_t frame = 0; frame < frames; ++frame) {
      share::Submission submission = {};
      VkCommandBuffer commands =
          device_.record([&](VkCommandBuffer own) { submission = sender.send(own); });
      share::submit(device_.queue(), commands, submission);
    }
    device_.wait();
    while (exits && sender.finished() < frames) usleep(1000);
    if (exits) _exit(3);
  }

  vulkan::Device device_{vulkan::Driver::Lavapipe, share::required_extensions};
  std::vector<share::Attachment> attachments_;
};

}  // namespace

int main(int argc, char** argv) try {
  const std::string job = argc > 1 ? argv[1] : "";
  if (job == "formats") Producer().send_formats(std::stoul(argv[argc - 1]));
  if (job == "samples") Producer().send_samples();
  if (job == "exits") Producer().exit_after_frames();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
