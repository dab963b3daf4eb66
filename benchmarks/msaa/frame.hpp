// A multisampled frame on the host and on the GPU: colour, depth and triangle IDs.
#pragma once

#include <vector>

#include <hipimage/hipimage.hpp>

namespace msaa {

struct Size {
  int width, height, samples;
};

// Reads like a handle.
template <class T>
struct HostImage {
  int width() const { return size.width; }
  int height() const { return size.height; }
  int samples() const { return size.samples; }
  T load(int2 at, int sample) const {
    return texels[(size_t(at.y) * size.width + at.x) * size.samples + sample];
  }

  Size size;
  std::vector<T> texels;
};

// Overlapping slanted strips and a background, so that about a tenth of the pixels hold an edge.
struct Frame {
  explicit Frame(Size size);

  HostImage<float4> color;
  HostImage<float> depth;
  HostImage<unsigned> ids;
  hipimage::Image color_image;  // Rgba16Float
  hipimage::Image depth_image;  // D32Float
  hipimage::Image ids_image;    // R32Uint
};

}  // namespace msaa
