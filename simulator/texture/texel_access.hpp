// Finds, reads and writes the texels of 32 lanes at a time.
#pragma once

#include "texture/image.hpp"

namespace hipimage::sim {

// Layers and levels count from the view's first.
struct TexelCoordinates {
  const Lanes* x = &kZeros;
  const Lanes* y = &kZeros;
  const Lanes* z = &kZeros;
  const Lanes* sample = &kZeros;
  const Lanes* level = &kZeros;
};

struct TexelPlaces {
  uint8_t* texel(const Image& image, int lane) const {
    return image.texels.get() + (uint64_t{block[lane]} << image.layout.log2_block_bytes) +
           byte[lane];
  }

  // Both are zero in lanes without a texel.
  Lanes block;
  Lanes byte;
  Lanes in_element;  // which of its 16 texels, in a compressed image alone
  uint32_t found;
  uint32_t lacking_sample;  // the pixel exists, but not that sample of it
};

void locate_texels(const Image& image, const TexelCoordinates& at, uint32_t lanes,
                   TexelPlaces& places);

// From the places of samples that are multiples of four, those of the samples `step` after them.
void locate_later_sample(const Image& image, const TexelPlaces& first, uint32_t step,
                         TexelPlaces& places);

// Lanes without a texel read zeros, and write nothing. A compressed texel is read as floats.
void read_texels(const Image& image, const TexelPlaces& places, Texels& raw);
void write_texels(const Image& image, const TexelPlaces& places, const Texels& raw);

}  // namespace hipimage::sim
