// RUN: not %assembly --offload-arch=gfx1030 %s 2>&1 | FileCheck %s --check-prefix=COMPARE
// RUN: not %assembly --offload-arch=gfx1030 -DHELPER %s 2>&1 | FileCheck %s --check-prefix=HELPER
// RUN: not %assembly --offload-arch=gfx1030 -DFILTER=.filter=Filter::Linear %s 2>&1 | FileCheck %s --check-prefix=FILTER
// RUN: not %assembly --offload-arch=gfx90a -DFILTER=.mip_filter=Filter::Linear %s 2>&1 | FileCheck %s --check-prefix=FILTER
// RUN: not %assembly --offload-arch=gfx1030 -DFILTER=.max_anisotropy=2 %s 2>&1 | FileCheck %s --check-prefix=FILTER

#include <hipimage/device.hpp>

#if defined(HELPER)
// HELPER: error: hipimage: function `helper` is marked HIPIMAGE_NO_MERGE, which inlining would lose. Mark the kernels
__device__ HIPIMAGE_NO_MERGE void helper() {}
#elif defined(FILTER)
using namespace hipimage;
// FILTER-NOT: error:
// FILTER: error: hipimage: kernel `labels` filters the integers of read_image 1 through inline sampler 0, which is linear or anisotropic. Use Filter::Nearest
// FILTER-NOT: filters the integers
__global__ void labels(Image2D<float> floats, Image2D<int> ints, Image2D<int> gathered,
                       float* out) {
  constexpr Sampler kBlending({FILTER});
  *out = floats.sample(kBlending, {0, 0}) + ints.sample(kBlending, {0, 0}) +
         gathered.gather(kBlending, {0, 0}, 0).x + gathered.sample(Sampler(), {0, 0});
}
#endif

// COMPARE: error: hipimage: kernel `shadow` compares through inline sampler 0, which has no compare operation. Set its .compare
__global__ void shadow(hipimage::Image2D<float> image, float* out) {
  *out = image.sample_compare(hipimage::Sampler(), {0, 0}, 0.5F);
}
