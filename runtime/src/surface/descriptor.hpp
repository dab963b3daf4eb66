// Turns views into the texture unit's descriptors, and back. It needs no device.
#pragma once

#include "surface/descriptor_fields.hpp"

namespace hipimage::detail {

// Throws if a value does not fit its field.
Descriptor hardware_descriptor(const View& view);

// Reads a single-level descriptor that ROCr made. Its buffer descriptors do not hold the width.
View decode(Generation generation, const Descriptor& descriptor, int buffer_width);

// What `view.swizzle` selects among the channels in memory, with (0, 0, 0, 1) for those missing.
std::array<Channel, 4> memory_swizzle(const View& view);

// The value of the descriptor's format field.
int hardware_format(Generation generation, Format format);

}  // namespace hipimage::detail
