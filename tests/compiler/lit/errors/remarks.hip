// clang-format off
// REQUIRES: gfx1201
// RUN: %assembly -O3 --offload-arch=gfx1201 -Rpass=hipimage -Rpass-missed=hipimage %s 2>&1 >/dev/null | FileCheck %s
// RUN: %hooked %hiprtc %t.co %s -- --offload-arch=gfx1201 -Rpass=hipimage -Rpass-missed=hipimage | FileCheck %s
// RUN: %assembly -O3 --offload-arch=gfx1030 -Rpass-missed=hipimage %s 2>&1 >/dev/null | FileCheck %s --check-prefix=OFF --implicit-check-not='fetches only'
// OFF: remark: sample load not merged: merging is off on gfx1030

#include <hipimage/device.hpp>

using namespace hipimage;

__global__ void remarks(Image2DMS<float4> a, Image2DMS<float, Access::ReadWrite> b, const Image2D<float4>* c, float4* out) {
  const int2 p(threadIdx.x, 0);
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} remark: image read fetches only y
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} remark: merged 3 sample loads into one image_msaa_load for each of y
  out[0].x = a.load(p, 0).y + a.load(p, 1).y + a.load(p, 2).y;
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} remark: sample load not merged: its sample's place in a group of four is not known
  out[1].x = a.load(p, threadIdx.y).x;
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} remark: sample load not merged: no other load reads this pixel's group
  out[2].x = a.load(p, 4).x;
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} remark: sample load not merged: a write between the loads may change the image
  out[3].x = b.load(p, 0);
  out[4].x = b.load(p, 1);
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} remark: image read not shrunk: all four channels are used
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} remark: the handle may differ between lanes
  out[5] = c[threadIdx.x].load(p);
}
