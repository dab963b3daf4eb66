// The same kernels on our handles and, with BARE, on LLVM's intrinsic.
// REQUIRES: gfx1201
// RUN: %assembly -O3 --offload-arch=gfx1201 %s > %t.s
// RUN: FileCheck %s --check-prefixes=CHECK,MERGED --implicit-check-not='image_{{.*}}load' < %t.s
// RUN: %assembly -O2 --offload-arch=gfx1151 %wave64 -DBARE %s > %t.s
// RUN: FileCheck %s --check-prefixes=CHECK,MERGED --implicit-check-not='image_{{.*}}load' < %t.s

// Under -fgpu-rdc the machine code is made in lld, which has no plugin.
// RUN: %code_object -O3 --offload-arch=gfx1201 -DBARE -fgpu-rdc %s -o %t.bc
// RUN: ld.lld -shared -plugin-opt=mcpu=gfx1201 -plugin-opt=O3 %t.bc -o %t.co
// RUN: llvm-objdump -d %t.co | sed -E 's/^[0-9a-f]+ <(.*)>:/\1:/' > %t.s
// RUN: FileCheck %s --check-prefixes=CHECK,MERGED --implicit-check-not='image_{{.*}}load' < %t.s

// gfx11.0 ignores the descriptor's swizzle in image_msaa_load.
// RUN: %assembly -O3 --offload-arch=gfx1100 %s | FileCheck %s --implicit-check-not=image_msaa_load
// RUN: %assembly -O3 --offload-arch=gfx1201 -DHIPIMAGE_DISABLE_MERGING %s > %t.s
// RUN: FileCheck %s --implicit-check-not=image_msaa_load --implicit-check-not=disable_merging < %t.s

#include <hipimage/device.hpp>

#if defined(BARE)
using Words = int __attribute__((ext_vector_type(8)));
using Floats = float __attribute__((ext_vector_type(4)));
__device__ Floats bare_load(int, int, int, int, Words, int,
                            int) __asm__("llvm.amdgcn.image.load.2dmsaa.v4f32.i32");

using Source = Words;
static __device__ float4 texel(Source source, int sample) {
  const Floats c = bare_load(15, threadIdx.x, threadIdx.y, sample, source, 0, 0);
  return {c.x, c.y, c.z, c.w};
}
#else
using Source = hipimage::Image2DMS<float4>;
static __device__ float4 texel(Source source, int sample) {
  return source.load({threadIdx.x, threadIdx.y}, sample);
}
#endif

#define KERNEL(name)                                                         \
  extern "C" __global__ void name(Source source, [[maybe_unused]] int count, \
                                  float* __restrict__ out)

// CHECK-LABEL: {{^}}farthest_of_eight:
// MERGED-COUNT-2: image_msaa_load {{.*}} dmask:0x1
KERNEL(farthest_of_eight) {
  float z = 0;
  for (int s = 0; s < 8; ++s) z = fmaxf(z, texel(source, s).x);
  out[threadIdx.x] = z;
}

// CHECK-LABEL: {{^}}farthest_of_any_count:
// MERGED: image_msaa_load {{.*}} dmask:0x1
KERNEL(farthest_of_any_count) {
  float z = 0;
  for (int s = 0; s < count; ++s) z = fmaxf(z, texel(source, s).x);
  out[threadIdx.x] = z;
}

// CHECK-LABEL: {{^}}mean_luminance:
// MERGED-COUNT-3: image_msaa_load
KERNEL(mean_luminance) {
  float sum = 0;
  for (int s = 0; s < 4; ++s) {
    const float4 c = texel(source, s);
    sum += 0.2F * c.x + 0.7F * c.y + 0.1F * c.z;
  }
  out[threadIdx.x] = sum / 4;
}

// CHECK-LABEL: {{^}}first_opaque_sample:
// MERGED: image_msaa_load {{.*}} dmask:0x8
KERNEL(first_opaque_sample) {
  int s = 0;
  while (s < 4 && texel(source, s).w < 1) ++s;
  out[threadIdx.x] = float(s);
}

// CHECK-LABEL: {{^}}split_into_planes:
// MERGED: image_msaa_load {{.*}} dmask:0x2
KERNEL(split_into_planes) {
  for (int s = 0; s < 4; ++s) out[s * count + threadIdx.x] = texel(source, s).y;
}

// CHECK-LABEL: {{^}}covered_samples:
// MERGED: image_msaa_load {{.*}} dmask:0x1
KERNEL(covered_samples) {
  float sum = 0;
  for (int s = 0; s < 4; ++s) {
    if ((count >> s & 1) != 0) sum += texel(source, s).x;
  }
  out[threadIdx.x] = sum;
}

// CHECK-LABEL: {{^}}one_colour_and_every_alpha:
// MERGED-DAG: image_msaa_load {{.*}} dmask:0x8
// MERGED-DAG: image_load {{.*}} dmask:0x7
KERNEL(one_colour_and_every_alpha) {
  const float4 c = texel(source, 0);
  float alpha = c.w;
  for (int s = 1; s < 4; ++s) alpha += texel(source, s).w;
  out[threadIdx.x] = (c.x + c.y + c.z) * alpha;
}

// LLVM alone would read red four times.
// CHECK-LABEL: {{^}}diagonal:
// MERGED-DAG: image_load {{.*}} dmask:0x1
// MERGED-DAG: image_load {{.*}} dmask:0x2
// MERGED-DAG: image_load {{.*}} dmask:0x4
// MERGED-DAG: image_load {{.*}} dmask:0x8
KERNEL(diagonal) {
  out[threadIdx.x] =
      texel(source, 0).x + texel(source, 1).y + texel(source, 2).z + texel(source, 3).w;
}

// CHECK-LABEL: {{^}}sample_of_lane:
// MERGED: image_load {{.*}} dmask:0x1
KERNEL(sample_of_lane) { out[threadIdx.x] = texel(source, threadIdx.x % count).x; }

// CHECK-LABEL: {{^}}_Z8unmerged{{.*}}:
// MERGED-COUNT-4: image_load {{.*}} dmask:0x1
template <int kCount>
__global__ HIPIMAGE_NO_MERGE void unmerged(Source source, float* out) {
  float z = 0;
  for (int s = 0; s < kCount; ++s) z = fmaxf(z, texel(source, s).x);
  out[threadIdx.x] = z;
}
template __global__ void unmerged<4>(Source, float*);
