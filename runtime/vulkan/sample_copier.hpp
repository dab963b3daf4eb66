// Copies an attachment's samples into buffers, as a view with Layout::Plain reads them.
#pragma once

#include <hipimage/vulkan.hpp>

#include "external/channel.hpp"
#include "objects.hpp"

namespace hipimage::vulkan {

class SampleCopier {
 public:
  // There is a buffer for each frame in flight, in which the samples lie as `rows` says.
  SampleCopier(Objects& objects, const Attachment& attachment, const detail::SharedImage& rows,
               const std::vector<VkBuffer>& buffers);

  void record(VkCommandBuffer commands, size_t buffer) const;

 private:
  detail::SharedImage rows_;
  VkPipelineLayout layout_;
  VkPipeline pipeline_;
  std::vector<VkDescriptorSet> sets_;
};

// A depth of 24 bits, or one beside a stencil, is copied as the nearest Format. Throws if there is
// none.
Format format_of_copy(VkFormat format);
VkImageAspectFlags aspect_of(Format format);

}  // namespace hipimage::vulkan
