// RUN: not %assembly --offload-arch=gfx1030 %s 2>&1 | FileCheck %s --check-prefix=COMPARE
// RUN: not %assembly --offload-arch=gfx1030 -DHELPER %s 2>&1 | FileCheck %s --check-prefix=HELPER

#include <hipimage/device.hpp>

#if defined(HELPER)
// HELPER: error: hipimage: function `helper` is marked HIPIMAGE_NO_MERGE, which inlining would lose. Mark the kernels
__device__ HIPIMAGE_NO_MERGE void helper() {}
#endif

// COMPARE: error: hipimage: kernel `shadow` compares through inline sampler 0, which has no compare operation. Set its .compare
__global__ void shadow(hipimage::Image2D<float> image, float* out) {
  *out = image.sample_compare(hipimage::Sampler(), {0, 0}, 0.5F);
}
