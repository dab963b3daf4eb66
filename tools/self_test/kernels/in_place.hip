// Gives two words for each of a pixel's four samples: its colour, and its depth.
#include <hipimage/device.hpp>
using namespace hipimage;

extern "C" __global__ void samples(Image2DMS<float4, Access::Read, LAYOUT> colour,
                                   Image2DMS<float, Access::Read, LAYOUT> depth, uint2* out) {
  const int2 at(threadIdx.x, blockIdx.x);
  const auto code = [](float channel) { return unsigned(channel * 255 + 0.5f); };
  for (int s = 0; s < 4; ++s) {
    const float4 texel = colour.load(at, s);
    out[4 * (at.y * blockDim.x + at.x) + s] =
        uint2(code(texel.x) | code(texel.y) << 8 | code(texel.z) << 16,
              __float_as_uint(depth.load(at, s)));
  }
}
