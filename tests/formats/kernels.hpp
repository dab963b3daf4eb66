// The device half of the tests.
#pragma once

#include <array>
#include <vector>

#include <hipimage/hipimage.hpp>

#include "support/device_array.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"

namespace hipimage {

using testing_support::check;
using testing_support::DeviceArray;
using testing_support::Random;
using Bytes = std::vector<unsigned char>;
using Four = std::array<float, 4>;
using Fours = std::vector<Four>;

// Which handle reads: that of the image's own format, or one of a value type.
enum class Type { Exact, Float3, Float4 };

// Of a 2D image. Exact takes Bc1RgbUnorm, Bc5Snorm, Bc7Srgb and the formats of three channels.
Fours sample(Type type, const ImageView& image, const Sampler& sampler, const Fours& places);
Fours sample(Image2D<float4> image, const Sampler& sampler, const Fours& places);
// Of a 1D or 3D image, or of a 2D array, whose layer is the third coordinate.
Fours sample_cubic(const ImageView& image, const Sampler& sampler, const Fours& places);

// Each stores in texel (1, 0).
void store_block(const ImageView& blocks, uint2 block);
void store_grey(const ImageView& image, float value);
void store_colour(Type type, const ImageView& image, float3 value);

// Every channel of one level, as the kernels of `convert` read it.
inline std::vector<float> floats_of(const ImageView& level) {
  ImageDesc desc = level.desc();
  desc.format = Format::Rgba32Float;
  const Image floats(desc);
  convert(floats, level);
  return floats.download<float>();
}

inline Fours random_places(Random& random, float from, float to) {
  Fours places(64);
  for (Four& place : places) {
    for (float& part : place) part = random.real(from, to);
  }
  return places;
}

}  // namespace hipimage
