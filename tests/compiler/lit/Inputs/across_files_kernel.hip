#include <hipimage/device.hpp>

__device__ int id_in_other_file(hipimage::Image2DMS<float4> image);
__device__ float4 sample_in_other_file(const hipimage::Image2DMS<float4>& image, int sample);

// Once the other file is inlined, LLVM alone would merge these loads and read red four times.
extern "C" __global__ void across_files(hipimage::Image2DMS<float4>,
                                        hipimage::Image2DMS<float4> image, float* out) {
  out[0] = sample_in_other_file(image, 0).x;
  const float g = sample_in_other_file(image, 1).y;
  const float b = sample_in_other_file(image, 2).z;
  const float a = sample_in_other_file(image, 3).w;
  out[1] = g;
  out[2] = b;
  out[3] = a;
  out[4] = float(id_in_other_file(image));
}
