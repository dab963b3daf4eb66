// A few short reads end up in line. Many are in line only in the copies for common formats, and
// otherwise share one function. Only the general read is always a call.
// RUN: %assembly -emit-llvm -O3 --offload-arch=%instinct %s | FileCheck %s

#include <hipimage/device.hpp>

using namespace hipimage;

// CHECK-LABEL: define {{.*}} @one(
// CHECK-NOT: short_read
// CHECK: call {{.*}}general_read
// CHECK-NOT: short_read
extern "C" __global__ void one(Image2D<float> image, Sampler sampler, float* out) {
  *out = image.sample(sampler, {out[1], out[2]});
}

// CHECK-LABEL: define {{.*}} @six(
// CHECK-COUNT-6: notail call {{.*}}short_read
// CHECK-NOT: call {{.*}}short_read
extern "C" __global__ void six(Image2D<float> image, Sampler sampler, float* out) {
  float sum = 0;
#pragma unroll
  for (int i = 0; i < 6; ++i) sum += image.sample(sampler, {out[2 * i], out[2 * i + 1]});
  *out = sum;
}

// CHECK-LABEL: define {{.*}} @exact(
// CHECK-NOT: _read
// CHECK: {{^}}}
extern "C" __global__ void exact(Image2D<format::R32Float> image, float* out) {
  constexpr Sampler kLinear({.filter = Filter::Linear});
  *out = image.sample(kLinear, {out[1], out[2]});
}
