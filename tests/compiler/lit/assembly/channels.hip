// RUN: %assembly -O3 --offload-arch=gfx1030 %s | FileCheck %s --implicit-check-not='{{^.}}image_'

#include <hipimage/device.hpp>

using namespace hipimage;

// CHECK-LABEL: {{^}}used_channels:
// CHECK-DAG: image_sample_lz {{.*}} dmask:0xa
// CHECK-DAG: image_load {{.*}} dmask:0x4
extern "C" __global__ void used_channels(Image2D<float4> a, Image2D<uint4> b, float* out) {
  const float4 c = a.sample(Sampler(), {out[0], out[1]});
  out[2] = c.y + c.w + float(b.load({threadIdx.x, 0}).z);
  a.load({threadIdx.x, 0});
}

// A Read handle's texels do not change, so a store does not force a second load.
// CHECK-LABEL: {{^}}read_twice:
// CHECK: image_load
extern "C" __global__ void read_twice(Image2D<float> a, float* out) {
  out[0] = a.load({threadIdx.x, 0});
  out[9] = a.load({threadIdx.x, 0});
}

// LLVM would turn this into image_sample_lz, which is wrong if the sampler has a bias.
// CHECK-LABEL: {{^}}negative_level:
// CHECK: image_sample_l v
extern "C" __global__ void negative_level(Image2D<float> a, Sampler s, float* out) {
  out[2] = a.sample_level(s, {out[0], out[1]}, -1);
}

// An array of handles is indexed in the argument block, not copied to the stack.
// CHECK-LABEL: {{^}}uniform_choice:
// CHECK-NOT: v_readfirstlane
// CHECK: image_load
// CHECK: ScratchSize: 0
struct Planes {
  Image2D<float> images[4];
};
extern "C" __global__ void uniform_choice(Planes planes, int which, float* out) {
  out[threadIdx.x] = planes.images[which].load({threadIdx.x, 0});
}
