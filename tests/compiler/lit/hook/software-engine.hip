// The hook leaves the software engine out on a guess, and a wrong guess changes nothing.
// RUN: %hooked %hiprtc %t.co %s -- --offload-arch=gfx1030 -DLAYOUT=0 | FileCheck %s --check-prefix=LEFT_OUT
// RUN: %hooked %hiprtc %t.co %s -- --offload-arch=gfx1030 -DLAYOUT=1 > %t.log
// RUN: FileCheck %s --check-prefix=QUIET --allow-empty < %t.log
// RUN: llvm-objdump -d %t.co | FileCheck %s --implicit-check-not=image_
// QUIET-NOT: {{warning|error}}
// CHECK: global_load

#include <hipimage/device.hpp>

#if defined(HIPIMAGE_DETAIL_EXPECT_NO_PLAIN)
// LEFT_OUT: warning: left out
#warning left out
#endif

using namespace hipimage;

extern "C" __global__ void first(Image2D<float, Access::Read, Layout(LAYOUT)> image, float* out) {
  *out = image.load({threadIdx.x, 0});
}
