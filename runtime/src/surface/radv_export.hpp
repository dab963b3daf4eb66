// Makes a view of an image that RADV, Mesa's Vulkan driver for Radeons, has exported. It needs no
// device.
#pragma once

#include <vector>

#include <hipimage/detail/view.hpp>

namespace hipimage::detail {

struct RadvExport {
  // Of the GPU that is to read it.
  Generation generation;
  uint32_t device_id;
  // What the exporter attached to the memory: a version, the GPU, and a descriptor with no address.
  std::vector<uint32_t> metadata;
};

// Throws unless the memory holds the image that `desc` describes, in a state that we know how to
// read.
View view_of_export(const RadvExport& exported, const ImageDesc& desc, uint64_t address,
                    size_t bytes);

}  // namespace hipimage::detail
