// RUN: not %assembly -O2 --offload-arch=gfx1030 %s 2>&1 | FileCheck %s --implicit-check-not=error:

#include <hipimage/device.hpp>

using namespace hipimage;

// CHECK-DAG: constants.hip:[[@LINE+1]]:{{.*}} error: hipimage: kernel `offset` has a bad constant: a texel offset must be from -32 to 31
__global__ void offset(Image2D<float> image, float* out) {
  *out = image.sample(Sampler(), {0, 0}, {32, 0});
}

// CHECK-DAG: error: hipimage: kernel `channel` has a bad constant: gather's channel must be from 0 to 3
__global__ void channel(Image2D<float> image, float4* out) {
  *out = image.gather(Sampler(), {0, 0}, 4);
}

// CHECK-DAG: error: hipimage: kernel `sampler` has a bad constant: a Sampler's description is invalid. Declare the Sampler constexpr
__global__ void sampler(Image2D<float> image, float* out) {
  *out = image.sample(Sampler({.lod_bias = 99}), {0, 0});
}
