// hipimage's formats, shapes and samplers as Vulkan and GLSL name them.
#pragma once

#include <vulkan/vulkan.h>

#include "cases.hpp"

namespace differential {

VkFormat vulkan_format(hipimage::Format format);
VkImageViewType vulkan_view_type(Shape shape);
VkComponentMapping vulkan_swizzle(const hipimage::Swizzle& swizzle);
// Without the reduction, which is an extension structure.
VkSamplerCreateInfo vulkan_sampler(const hipimage::SamplerDesc& desc, bool integer);

// Empty if GLSL has no layout qualifier for it.
std::string glsl_format(hipimage::Format format);
// The -D options that turn operations.comp into one operation on one type of image.
std::vector<std::string> shader_macros(Shape shape, hipimage::Format format, Operation operation);

}  // namespace differential
