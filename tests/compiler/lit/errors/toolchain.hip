// RUN: not %stock_assembly -O2 --offload-arch=gfx1030 %s 2>&1 | FileCheck %s --check-prefix=FORGOT
// FORGOT: hipimage: this code was compiled without the hipimage plugin. Build it with `hipimage cc`

// RUN: not %assembly -O2 --offload-arch=gfx906 -nogpulib %s 2>&1 | FileCheck %s --implicit-check-not=error:

#include <hipimage/device.hpp>

// CHECK: toolchain.hip:[[@LINE+1]]:{{.*}} error: hipimage: kernel `copy` uses images, which are not supported on gfx906. Build it for a gfx10.3
__global__ void copy(hipimage::Image2D<float> image, float* out) { *out = image.load({0, 0}); }

__global__ void no_images(float* out) { *out = 0; }
