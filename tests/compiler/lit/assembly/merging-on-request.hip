// gfx11.0 merges only when asked, and only where the handle's type rules out a swizzle.
// REQUIRES: gfx1100
// RUN: %assembly -O3 --offload-arch=gfx1100 %s | FileCheck %s --check-prefix=NONE
// RUN: %assembly -O3 --offload-arch=gfx1030 -DHIPIMAGE_MERGE_ON_GFX11_0 %s | FileCheck %s --check-prefix=NONE
// RUN: %assembly -O3 --offload-arch=gfx1100 -DHIPIMAGE_MERGE_ON_GFX11_0 %s > %t.s
// RUN: FileCheck %s --implicit-check-not=image_msaa_load --implicit-check-not=merge_on_gfx11 < %t.s

// NONE-NOT: image_msaa_load

#include <hipimage/device.hpp>
using namespace hipimage;

static __device__ float first(float value) { return value; }
static __device__ float first(float4 value) { return value.x; }

#define KERNEL(name, T)                                                                      \
  extern "C" __global__ void name(Image2DMS<T> image, float* out) {                          \
    float sum = 0;                                                                           \
    for (int s = 0; s < image.samples(); ++s) sum += first(image.load({threadIdx.x, 0}, s)); \
    out[threadIdx.x] = sum;                                                                  \
  }

// CHECK-LABEL: {{^}}exact_depth:
// CHECK: image_msaa_load
KERNEL(exact_depth, format::D32Float)

// CHECK-LABEL: {{^}}exact_color:
// CHECK: image_msaa_load
KERNEL(exact_color, format::Rgba8Unorm)

// CHECK-LABEL: {{^}}swizzled_by_its_format:
KERNEL(swizzled_by_its_format, format::Bgra8Unorm)

// CHECK-LABEL: {{^}}any_format:
KERNEL(any_format, float)
