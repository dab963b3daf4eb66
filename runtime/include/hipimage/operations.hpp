// Ready operations on whole images and regions. Each is queued on its stream, like a launch, and
// can be captured in a HIP graph.
#pragma once

#include <hipimage/image_view.hpp>

namespace hipimage {

// Copies raw texels. The images need the same texel size and sample count, and the regions the same
// width, height and number of layers or z slices. They may not overlap. A compressed block counts
// as one texel.
HIPIMAGE_EXPORT void copy(const ImageView& destination, const Region& to, const ImageView& source,
                          const Region& from, hipStream_t stream = nullptr);
// Copies every level.
HIPIMAGE_EXPORT void copy(const ImageView& destination, const ImageView& source,
                          hipStream_t stream = nullptr);

// Reads each texel, through the source's swizzle, and stores it in the destination's format. Floats
// are rounded to integers, and values that do not fit saturate. The regions are as for `copy`.
HIPIMAGE_EXPORT void convert(const ImageView& destination, const Region& to,
                             const ImageView& source, const Region& from,
                             hipStream_t stream = nullptr);
// Converts every level.
HIPIMAGE_EXPORT void convert(const ImageView& destination, const ImageView& source,
                             hipStream_t stream = nullptr);

// Call this after a <<<>>> launch has written blocks of a compressed image, before any handle that
// was made earlier reads it. It does nothing on a GPU that decodes as it reads.
HIPIMAGE_EXPORT void decode_blocks(const ImageView& image, hipStream_t stream = nullptr);

// Stores `color` in every sample, converted as a kernel's store would convert it.
HIPIMAGE_EXPORT void clear(const ImageView& image, Color color, const Region& region,
                           hipStream_t stream = nullptr);
// Clears every level.
HIPIMAGE_EXPORT void clear(const ImageView& image, Color color = {}, hipStream_t stream = nullptr);

// Fills each level after the first from the one before it, with a box filter that weighs texels by
// the area they cover, so odd sizes lose nothing. sRGB is averaged in linear light.
HIPIMAGE_EXPORT void generate_mips(const ImageView& image, hipStream_t stream = nullptr);

// Reduces each pixel's samples, channel by channel, into a single-sample image of the same size.
// The formats may differ if both read as the same type. Integers have no Average. The images may
// not overlap.
HIPIMAGE_EXPORT void resolve(const ImageView& destination, const ImageView& source,
                             Resolve mode = Resolve::Average, hipStream_t stream = nullptr);

}  // namespace hipimage
