#include "rasteriser.hpp"

#include <cstring>

#include "scene.frag.h"
#include "scene.hpp"
#include "scene.vert.h"

namespace frame {
namespace {

VkRenderPass make_render_pass(vulkan::Device& device, VkFormat color_format) {
  auto attachment = [](VkFormat format) {
    return VkAttachmentDescription{.format = format,
                                   .samples = kSamples,
                                   .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                   .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                   .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
  };
  VkAttachmentDescription attachments[] = {attachment(color_format), attachment(kDepthFormat)};
  VkAttachmentReference color = {0, VK_IMAGE_LAYOUT_GENERAL}, depth = {1, VK_IMAGE_LAYOUT_GENERAL};
  VkSubpassDescription subpass = {
      .colorAttachmentCount = 1, .pColorAttachments = &color, .pDepthStencilAttachment = &depth};
  return device.make(
      vkCreateRenderPass, vkDestroyRenderPass,
      {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, 2, attachments, 1, &subpass});
}

VkPipeline make_pipeline(vulkan::Device& device, VkRenderPass pass, VkPipelineLayout layout,
                         VkRect2D area) {
  constexpr auto kStage = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
  VkPipelineShaderStageCreateInfo stages[] = {
      {kStage, nullptr, 0, VK_SHADER_STAGE_VERTEX_BIT, device.shader(scene_vert), "main"},
      {kStage, nullptr, 0, VK_SHADER_STAGE_FRAGMENT_BIT, device.shader(scene_frag), "main"}};
  VkVertexInputBindingDescription binding = {0, sizeof(Vertex), VK_VERTEX_INPUT_RATE_VERTEX};
  VkVertexInputAttributeDescription attributes[] = {
      {0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(Vertex, clip_position)},
      {1, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(Vertex, color)}};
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
  VkViewport viewport = {0, 0, float(area.extent.width), float(area.extent.height), 0, 1};
  VkPipelineViewportStateCreateInfo viewports = {
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &area};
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
  VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                       .stageCount = 2,
                                       .pStages = stages,
                                       .pVertexInputState = &input,
                                       .pInputAssemblyState = &assembly,
                                       .pViewportState = &viewports,
                                       .pRasterizationState = &rasterization,
                                       .pMultisampleState = &multisample,
                                       .pDepthStencilState = &depth,
                                       .pColorBlendState = &blend,
                                       .layout = layout,
                                       .renderPass = pass};
  VkPipeline pipeline;
  VULKAN_CHECK(
      vkCreateGraphicsPipelines(device.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
  return device.keep(pipeline, vkDestroyPipeline);
}

}  // namespace

Rasteriser::Rasteriser(vulkan::Device& device, VkExtent2D extent, VkFormat color_format,
                       VkDeviceMemory* exported)
    : area_{{0, 0}, extent} {
  color =
      device.image_2d(color_format, extent.width, extent.height, kSamples,
                      VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT, exported);
  depth = device.image_2d(kDepthFormat, extent.width, extent.height, kSamples,
                          VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                          exported != nullptr ? exported + 1 : nullptr);
  color_view = device.view(color, color_format);
  depth_view = device.view(depth, kDepthFormat);

  const std::vector<Vertex> triangles = scene(float(extent.width) / float(extent.height));
  vertices_ = device.buffer(triangles.size() * sizeof(Vertex));
  std::memcpy(vertices_.data, triangles.data(), vertices_.bytes);

  const VkPushConstantRange view = {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(View)};
  const VkImageView views[] = {color_view, depth_view};
  pass_ = make_render_pass(device, color_format);
  layout_ = device.make(
      vkCreatePipelineLayout, vkDestroyPipelineLayout,
      {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 0, nullptr, 1, &view});
  pipeline_ = make_pipeline(device, pass_, layout_, area_);
  target_ = device.make(vkCreateFramebuffer, vkDestroyFramebuffer,
                        {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, pass_, 2, views,
                         extent.width, extent.height, 1});
}

void Rasteriser::draw(VkCommandBuffer commands, View view) const {
  const VkClearValue clear[] = {{.color = {{0.05F, 0.07F, 0.13F, 1}}}, {.depthStencil = {1, 0}}};
  const VkRenderPassBeginInfo begin = {
      VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr, pass_, target_, area_, 2, clear};
  const VkDeviceSize offset = 0;
  vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
  vkCmdBindVertexBuffers(commands, 0, 1, &vertices_.handle, &offset);
  vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof view, &view);
  vkCmdDraw(commands, vertices_.bytes / sizeof(Vertex), 1, 0, 0);
  vkCmdEndRenderPass(commands);
}

}  // namespace frame
