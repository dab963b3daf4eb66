// Checks what a user asks for and lays it out. It needs no device.
#pragma once

#include <optional>
#include <string>

#include <hipimage/capabilities.hpp>
#include <hipimage/detail/view.hpp>

namespace hipimage::detail {

Limits limits_of(Generation generation);

// Throws unless `format` names one.
FormatInfo checked_format(Format format);

struct Plan {
  Surface surface;  // without its device and address
  size_t alignment;
};

// Each throws, naming the value and the limit, if the GPU cannot have such an image. `limits`
// replace those that handles have.
Plan plan_image(Generation generation, const ImageDesc& desc,
                const std::optional<Limits>& limits = {});
Plan plan_pitched(Generation generation, const ImageDesc& desc, Pitch pitch,
                  const std::optional<Limits>& limits = {});
Plan plan_buffer(Generation generation, Format format, int texels, Layout layout = Layout::Native);

// "1920x1080 Rgba8Unorm, 4 samples"
std::string describe(const ImageDesc& desc);

}  // namespace hipimage::detail
