// clang-format off
// RUN: %stock_assembly -emit-llvm -Xclang -disable-llvm-passes --offload-arch=gfx1030 -O0 %s | %opt -passes=hipimage-drop-fallbacks,hipimage-print-resources -disable-output | FileCheck %s
// RUN: %stock_assembly -emit-llvm -Xclang -disable-llvm-passes --offload-arch=gfx1030 -O3 %s | %opt -passes=hipimage-drop-fallbacks,hipimage-print-resources -disable-output | FileCheck %s
// clang-format on

#include <hipimage/device.hpp>

using namespace hipimage;
using Plane = Image2D<float>;

static __device__ __attribute__((noinline)) Plane second(Plane, const Plane& image) {
  return image;
}

// CHECK-LABEL: kernel calls_and_loops
// CHECK-NEXT: hipimage.sample: read_image 1 sampler 0
// CHECK-NEXT: hipimage.count: counter 1
extern "C" __global__ void calls_and_loops(Plane a, Plane b, Sampler s, Counter, Counter64 c,
                                           int n) {
  Plane held = second(a, b);
  for (int i = 0; i < n; ++i) {
    const Plane spare = held;
    if (i % 3 == 0) held = b;
    if (i % 5 == 0) held = spare;
  }
  held.sample(s, {0, 0});
  c.increment();
}

// A choice at run time hides only itself.
// CHECK-LABEL: kernel choices
// CHECK-NEXT: hipimage.sample: untraced untraced
// CHECK-NEXT: hipimage.sample: untraced sampler 0
// CHECK-NEXT: hipimage.sample: untraced sampler 0
// CHECK-NEXT: hipimage.sample: read_image 0 inline sampler 1
// CHECK-NEXT: hipimage.sample: read_image 2 sampler 0
struct Planes {
  Plane images[2];
  Sampler sampler;
};
extern "C" __global__ void choices(Plane a, Planes planes, const Plane* stored, int which) {
  constexpr Sampler kLinear({.filter = Filter::Linear});
  (which != 0 ? a : planes.images[0]).sample(which != 0 ? kLinear : planes.sampler, {0, 0});
  planes.images[which].sample(planes.sampler, {0, 0});
  stored->sample(planes.sampler, {0, 0});
  a.sample(kLinear, {0, 0});
  planes.images[1].sample(planes.sampler, {0, 0});
}
