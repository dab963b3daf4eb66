#include "sample_copier.hpp"

#include <algorithm>
#include <array>

#include <hipimage/detail/format_traits.hpp>
#include <hipimage/format_numbers.hpp>

#include "copy_float_1.h"
#include "copy_float_many.h"
#include "copy_int_1.h"
#include "copy_int_many.h"
#include "copy_uint_1.h"
#include "copy_uint_many.h"

namespace hipimage::vulkan {
namespace {

// As the shader has them.
constexpr uint32_t kGroupSize = 64;
struct Sizes {
  uint32_t width, row_words, slice_words;
};

template <size_t kWords>
VkShaderModuleCreateInfo module_of(const uint32_t (&code)[kWords]) {
  return {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, sizeof code, code};
}

VkShaderModuleCreateInfo shader_for(const ImageDesc& desc) {
  const Numeric numeric = format_info(desc.format).numeric;
  const bool many = desc.samples > 1;
  if (numeric == Numeric::Uint) return many ? module_of(copy_uint_many) : module_of(copy_uint_1);
  if (numeric == Numeric::Sint) return many ? module_of(copy_int_many) : module_of(copy_int_1);
  return many ? module_of(copy_float_many) : module_of(copy_float_1);
}

VkPipeline make_pipeline(Objects& objects, const ImageDesc& desc, VkPipelineLayout layout) {
  const FormatInfo info = format_info(desc.format);
  const std::array<int32_t, 7> constants = {info.bits[0],      info.bits[1],
                                            info.bits[2],      info.bits[3],
                                            int(info.numeric), info.order == ChannelOrder::Bgra,
                                            desc.samples};
  std::array<VkSpecializationMapEntry, constants.size()> entries = {};
  for (uint32_t i = 0; i < entries.size(); ++i) entries[i] = {i, 4 * i, 4};
  const VkSpecializationInfo specialisation = {entries.size(), entries.data(), sizeof constants,
                                               constants.data()};
  VkShaderModule shader =
      objects.make(vkCreateShaderModule, vkDestroyShaderModule, shader_for(desc), "load a shader");
  const VkComputePipelineCreateInfo compute = {
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      nullptr,
      0,
      {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, VK_SHADER_STAGE_COMPUTE_BIT,
       shader, "main", &specialisation},
      layout};
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(vkCreateComputePipelines(objects.device, VK_NULL_HANDLE, 1, &compute, nullptr, &pipeline),
        "make a pipeline");
  return objects.keep(pipeline, vkDestroyPipeline);
}

}  // namespace

Format format_of_copy(VkFormat format) {
  if (format == VK_FORMAT_D16_UNORM_S8_UINT) return Format::D16Unorm;
  if (format == VK_FORMAT_X8_D24_UNORM_PACK32 || format == VK_FORMAT_D24_UNORM_S8_UINT ||
      format == VK_FORMAT_D32_SFLOAT_S8_UINT)
    return Format::D32Float;
  const Format own = format_from_vulkan(format);
  if (is_compressed(own) || detail::is_three_channel(own))
    detail::fail_with(ErrorKind::Unsupported, own, " cannot be shared; use ",
                      detail::FormatTraits::of(own).family);
  if (own == Format::Undefined)
    detail::fail_with(ErrorKind::Unsupported, "VkFormat ", int(format),
                      " is no hipimage Format; use another");
  return own;
}

VkImageAspectFlags aspect_of(Format format) {
  return format_info(format).order == ChannelOrder::Depth ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                          : VK_IMAGE_ASPECT_COLOR_BIT;
}

SampleCopier::SampleCopier(Objects& objects, const Attachment& attachment,
                           const detail::SharedImage& rows, const std::vector<VkBuffer>& buffers)
    : rows_(rows), sets_(buffers.size()) {
  constexpr auto kImage = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
                 kBuffer = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  constexpr auto kStage = VK_SHADER_STAGE_COMPUTE_BIT;
  const auto count = uint32_t(buffers.size());
  const VkDescriptorSetLayoutBinding bindings[] = {{0, kImage, 1, kStage}, {1, kBuffer, 1, kStage}};
  const VkDescriptorPoolSize sizes[] = {{kImage, count}, {kBuffer, count}};
  const VkPushConstantRange constants = {kStage, 0, sizeof(Sizes)};
  VkDescriptorSetLayout set_layout =
      objects.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                   {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, 2, bindings},
                   "make a layout");
  VkDescriptorPool pool = objects.make(
      vkCreateDescriptorPool, vkDestroyDescriptorPool,
      {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, count, 2, sizes}, "make a pool");
  layout_ = objects.make(
      vkCreatePipelineLayout, vkDestroyPipelineLayout,
      {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set_layout, 1, &constants},
      "make a layout");
  pipeline_ = make_pipeline(objects, rows.desc, layout_);

  for (uint32_t i = 0; i < count; ++i) {
    const VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                             nullptr, pool, 1, &set_layout};
    check(vkAllocateDescriptorSets(objects.device, &set, &sets_[i]), "make a descriptor set");
    VkImageView view = objects.make(vkCreateImageView, vkDestroyImageView,
                                    {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     nullptr,
                                     0,
                                     attachment.images[i % attachment.images.size()],
                                     VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                                     attachment.format,
                                     {},
                                     {aspect_of(rows.desc.format), 0, 1, 0, attachment.layers}},
                                    "make a view of an attachment");
    const VkDescriptorImageInfo image = {VK_NULL_HANDLE, view, attachment.layout};
    const VkDescriptorBufferInfo buffer = {buffers[i], 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSet writes[] = {
        {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, sets_[i], 0, 0, 1, kImage, &image},
        {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, sets_[i], 1, 0, 1, kBuffer, nullptr,
         &buffer}};
    vkUpdateDescriptorSets(objects.device, 2, writes, 0, nullptr);
  }
}

void SampleCopier::record(VkCommandBuffer commands, size_t buffer) const {
  const ImageDesc& desc = rows_.desc;
  const Sizes sizes = {uint32_t(desc.width), uint32_t(rows_.pitch.row / 4),
                       uint32_t(rows_.pitch.slice / 4)};
  const uint32_t texel = format_info(desc.format).bytes, each = kGroupSize * std::max(texel, 4U);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 1, &sets_[buffer],
                          0, nullptr);
  vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof sizes, &sizes);
  vkCmdDispatch(commands, (texel * desc.width * desc.samples + each - 1) / each, desc.height,
                std::max(desc.layers, 1));
}

}  // namespace hipimage::vulkan
