// Lays out and describes the images that kernels read in software. It needs no device.
#pragma once

#include "surface/descriptor_fields.hpp"
#include "surface/footprint.hpp"
#include "surface/views.hpp"

namespace hipimage::detail {

// What the address and the pitches of such an image must be multiples of.
size_t software_alignment(Generation generation, const ImageDesc& desc);

// These take a valid `desc`. The first chooses the pitches; the second throws if it cannot use
// them.
Footprint software_footprint(const ImageDesc& desc);
Footprint software_footprint(Generation generation, const ImageDesc& desc, Pitch pitch);

// Of the view's first level and slice.
uint64_t software_address(const View& view);
// Of the box's first pixel. A texture unit's linear image of one level is laid out alike.
uint64_t software_address(const View& view, const Box& box);

// The words that abi::SoftwareWord names.
Descriptor software_descriptor(const View& view);

}  // namespace hipimage::detail
