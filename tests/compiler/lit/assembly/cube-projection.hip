// Neighbouring lanes often meet different faces, so projecting onto a face has no branch.
// RUN: %assembly -O3 --offload-arch=%gpu %s | FileCheck %s --implicit-check-not=saveexec --implicit-check-not=s_cbranch

#include <hipimage/device.hpp>

using namespace hipimage;

// CHECK: image_sample_d
extern "C" __global__ void reflect(ImageCube<float> cube, Sampler sampler, const float3* in,
                                   float* out) {
  const float3* own = in + 3 * threadIdx.x;
  out[threadIdx.x] = cube.sample_grad(sampler, own[0], own[1], own[2]);
}
