// Merging takes registers only where the kernel has them to spare.
// REQUIRES: gfx1201
// RUN: %assembly -O3 --offload-arch=gfx1201 -DLIVE=8 %s | FileCheck %s --check-prefixes=CHECK,MERGED
// RUN: %assembly -O3 --offload-arch=gfx1201 -DLIVE=86 %s | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: %assembly -O3 --offload-arch=gfx1201 -DLIVE=86 -DHIPIMAGE_DISABLE_MERGING %s | FileCheck %s --check-prefixes=CHECK,PLAIN

// MERGED-COUNT-3: image_msaa_load
// PLAIN-NOT: image_msaa_load
// CHECK: ScratchSize: 0
// CHECK: Occupancy: 16

#include <hipimage/device.hpp>

// With 86 values live, twelve merged ones would not fit in the 96 registers of full occupancy.
__global__ __launch_bounds__(64) void crowded(hipimage::Image2DMS<float4> image, float* state,
                                              float limit) {
  float live[LIVE];
#pragma unroll
  for (int i = 0; i < LIVE; ++i) live[i] = state[i * 64 + threadIdx.x];
#pragma unroll
  for (int s = 0; s < 4; ++s) {
    if (limit > float(s)) {
      const float4 c = image.load({threadIdx.x, 0}, s);
#pragma unroll
      for (float& value : live) value = (value * c.x + c.y) * c.z;
    }
  }
#pragma unroll
  for (int i = 0; i < LIVE; ++i) state[i * 64 + threadIdx.x] = live[i];
}
