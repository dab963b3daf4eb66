#include <hipimage/device.hpp>

__device__ int id_in_other_file(hipimage::Image2DMS<float4> image) { return image.id(); }

__device__ float4 sample_in_other_file(const hipimage::Image2DMS<float4>& image, int sample) {
  return image.load({0, 0}, sample);
}
