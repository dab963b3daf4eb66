#include "frame.hpp"

#include <cmath>

#include "workloads.hpp"

namespace msaa {
namespace {

using hipimage::Format;

unsigned hash(unsigned value) {
  value = (value ^ value >> 15) * 0x2c1b3c6d;
  value = (value ^ value >> 12) * 0x297a2d39;
  return value ^ value >> 15;
}

float2 offset_of(int samples, int sample) {
  if (samples == 2) return offset_from_centre<2>(sample);
  return samples == 4 ? offset_from_centre<4>(sample) : offset_from_centre<8>(sample);
}

hipimage::Image make_image(Format format, Size size) {
  return hipimage::Image({format, size.width, size.height, 0, 0, 1, size.samples});
}

}  // namespace

Frame::Frame(Size size)
    : color{size, {}},
      depth{size, {}},
      ids{size, {}},
      color_image(make_image(Format::Rgba16Float, size)),
      depth_image(make_image(Format::D32Float, size)),
      ids_image(make_image(Format::R32Uint, size)) {
  std::vector<uint16_t> halves;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      for (int s = 0; s < size.samples; ++s) {
        float2 at = float2(float(x), float(y)) + offset_of(size.samples, s);
        auto across = int(std::floor((0.9F * at.x + 0.4F * at.y) / 17)),
             along = int(std::floor((at.y - 0.3F * at.x) / 13));
        unsigned id = hash(across * 7919 + along);
        ids.texels.push_back(id);
        depth.texels.push_back(id % 7 == 0 ? 1 : float(id % 29) / 32 + at.x * 1e-5F + 0.01F);
        float channels[4];
        for (int c = 0; c < 4; ++c) {
          // From 1/4 to 4, and exact as a half.
          unsigned bits = hash(id + c), exponent = bits % 4, fraction = bits >> 8 & 1023;
          halves.push_back((13 + exponent) << 10 | fraction);
          channels[c] = std::ldexp(1 + float(fraction) / 1024, int(exponent) - 2);
        }
        color.texels.emplace_back(channels[0], channels[1], channels[2], channels[3]);
      }
    }
  }
  color_image.upload(halves);
  depth_image.upload(depth.texels);
  ids_image.upload(ids.texels);
}

}  // namespace msaa
