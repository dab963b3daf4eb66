// Images with their texels in place.
#pragma once

#include <hipimage/hipimage.hpp>
#include <vector>

#include "support/random.hpp"

namespace harness {

template <class T>
hipimage::Image image_of(const hipimage::ImageDesc& desc, const std::vector<T>& texels) {
  hipimage::Image image(desc);
  image.upload(texels);
  return image;
}

// No texel is a NaN. The sample count is the seed.
inline hipimage::Image random_image(const hipimage::ImageDesc& desc) {
  hipimage::Image image(desc);
  const bool is_float = format_info(desc.format).numeric == hipimage::Numeric::Float;
  testing_support::Random random(desc.samples);
  std::vector<unsigned> words(image.texel_bytes() / 4);
  for (unsigned& word : words) word = random.bits() & (is_float ? 0x3fff3fff : ~0U);
  image.upload(words);
  return image;
}

}  // namespace harness
