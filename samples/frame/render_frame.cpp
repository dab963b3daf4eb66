// Rasterises a 1920x1080 4x frame with lavapipe, and saves each sample's colour and depth, and the
// driver's own resolve. It is a program of its own because lavapipe and HIP cannot share a process.
#include <cstring>
#include <iostream>

#include "picture.hpp"
#include "scene.frag.h"
#include "scene.hpp"
#include "scene.vert.h"
#include "split_samples.comp.h"
#include "vulkan_device.hpp"

namespace {

using samples::Format;

constexpr uint32_t kWidth = 1920, kHeight = 1080;
constexpr VkSampleCountFlagBits kSamples = VK_SAMPLE_COUNT_4_BIT;
constexpr VkFormat kColorFormat = VK_FORMAT_R8G8B8A8_UNORM, kDepthFormat = VK_FORMAT_D32_SFLOAT;
constexpr VkRect2D kArea = {{0, 0}, {kWidth, kHeight}};
constexpr size_t kPlaneBytes = size_t{4} * kWidth * kHeight;

VkRenderPass make_render_pass(vulkan::Device& device) {
  auto attachment = [](VkFormat format) {
    return VkAttachmentDescription{.format = format,
                                   .samples = kSamples,
                                   .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                   .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                   .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
  };
  VkAttachmentDescription attachments[] = {attachment(kColorFormat), attachment(kDepthFormat)};
  VkAttachmentReference color = {0, VK_IMAGE_LAYOUT_GENERAL}, depth = {1, VK_IMAGE_LAYOUT_GENERAL};
  VkSubpassDescription subpass = {
      .colorAttachmentCount = 1, .pColorAttachments = &color, .pDepthStencilAttachment = &depth};
  return device.make(
      vkCreateRenderPass, vkDestroyRenderPass,
      {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, 2, attachments, 1, &subpass});
}

VkPipeline make_pipeline(vulkan::Device& device, VkRenderPass pass) {
  constexpr auto kStage = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
  VkPipelineShaderStageCreateInfo stages[] = {
      {kStage, nullptr, 0, VK_SHADER_STAGE_VERTEX_BIT, device.shader(scene_vert), "main"},
      {kStage, nullptr, 0, VK_SHADER_STAGE_FRAGMENT_BIT, device.shader(scene_frag), "main"}};
  VkVertexInputBindingDescription binding = {0, sizeof(frame::Vertex), VK_VERTEX_INPUT_RATE_VERTEX};
  VkVertexInputAttributeDescription attributes[] = {
      {0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(frame::Vertex, clip_position)},
      {1, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(frame::Vertex, color)}};
  VkPipelineVertexInputStateCreateInfo input = {
      VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      nullptr,
      0,
      1,
      &binding,
      2,
      attributes};
  VkPipelineInputAssemblyStateCreateInfo assembly = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  VkViewport viewport = {0, 0, kWidth, kHeight, 0, 1};
  VkPipelineViewportStateCreateInfo viewports = {
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &kArea};
  VkPipelineRasterizationStateCreateInfo rasterization = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
  VkPipelineMultisampleStateCreateInfo multisample = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = kSamples};
  VkPipelineDepthStencilStateCreateInfo depth = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = VK_TRUE,
      .depthWriteEnable = VK_TRUE,
      .depthCompareOp = VK_COMPARE_OP_LESS};
  VkPipelineColorBlendAttachmentState all_channels = {.colorWriteMask = 0xf};
  VkPipelineColorBlendStateCreateInfo blend = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = 1,
      .pAttachments = &all_channels};
  VkGraphicsPipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .stageCount = 2,
      .pStages = stages,
      .pVertexInputState = &input,
      .pInputAssemblyState = &assembly,
      .pViewportState = &viewports,
      .pRasterizationState = &rasterization,
      .pMultisampleState = &multisample,
      .pDepthStencilState = &depth,
      .pColorBlendState = &blend,
      .layout = device.make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                            {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO}),
      .renderPass = pass};
  VkPipeline pipeline;
  VULKAN_CHECK(
      vkCreateGraphicsPipelines(device.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
  return device.keep(pipeline, vkDestroyPipeline);
}

void draw(vulkan::Device& device, VkImageView color, VkImageView depth) {
  std::vector<frame::Vertex> scene = frame::scene(float(kWidth) / kHeight);
  vulkan::Buffer vertices = device.buffer(scene.size() * sizeof scene[0]);
  std::memcpy(vertices.data, scene.data(), vertices.bytes);

  VkRenderPass pass = make_render_pass(device);
  VkPipeline pipeline = make_pipeline(device, pass);
  VkImageView views[] = {color, depth};
  VkFramebuffer target = device.make(
      vkCreateFramebuffer, vkDestroyFramebuffer,
      {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, pass, 2, views, kWidth, kHeight, 1});
  VkClearValue clear[] = {{.color = {{0.05F, 0.07F, 0.13F, 1}}}, {.depthStencil = {1, 0}}};
  VkRenderPassBeginInfo begin = {
      VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr, pass, target, kArea, 2, clear};
  device.run([&](VkCommandBuffer commands) {
    VkDeviceSize offset = 0;
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdBindVertexBuffers(commands, 0, 1, &vertices.handle, &offset);
    vkCmdDraw(commands, scene.size(), 1, 0, 0);
    vkCmdEndRenderPass(commands);
  });
}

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
  VkImage color = device.image_2d(kColorFormat, kWidth, kHeight, kSamples,
                                  VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
  VkImage depth =
      device.image_2d(kDepthFormat, kWidth, kHeight, kSamples,
                      VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
  VkImageView color_view = device.view(color, kColorFormat),
              depth_view = device.view(depth, kDepthFormat);
  draw(device, color_view, depth_view);

  vulkan::Buffer colors = device.buffer(kSamples * kPlaneBytes),
                 depths = device.buffer(colors.bytes);
  VkSampler sampler = device.sampler();
  vulkan::Compute split =
      device.compute(split_samples_comp,
                     {vulkan::sampled(color_view, sampler), vulkan::sampled(depth_view, sampler),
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
  write_png(folder / "vulkan_resolve.png", plane(resolve(device, color), 0, Format::Rgba8Unorm));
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
