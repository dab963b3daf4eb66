// Stores each value in a texel of its own. A block is a row.
#include <hipimage/device.hpp>
using namespace hipimage;

extern "C" __global__ void store(Image2D<float4, Access::Write, LAYOUT> image,
                                 const float4* values) {
  image.store(int2(threadIdx.x, blockIdx.x), values[blockIdx.x * blockDim.x + threadIdx.x]);
}
