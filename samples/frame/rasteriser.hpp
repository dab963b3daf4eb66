// Draws the scene into multisampled attachments of its own.
#pragma once

#include "vulkan_device.hpp"

namespace frame {

constexpr VkSampleCountFlagBits kSamples = VK_SAMPLE_COUNT_4_BIT;
constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;

struct View {
  float sideways = 0;  // how far the camera has moved
  float exposure = 1;
};

class Rasteriser {
 public:
  // `exported` has room for the memory of both attachments, if they are to be exported.
  Rasteriser(vulkan::Device& device, VkExtent2D extent, VkFormat color_format,
             VkDeviceMemory* exported = nullptr);

  // It leaves the attachments in VK_IMAGE_LAYOUT_GENERAL.
  void draw(VkCommandBuffer commands, View view = {}) const;

  VkImage color, depth;
  VkImageView color_view, depth_view;

 private:
  VkRect2D area_;
  vulkan::Buffer vertices_;
  VkRenderPass pass_;
  VkPipelineLayout layout_;
  VkPipeline pipeline_;
  VkFramebuffer target_;
};

}  // namespace frame
