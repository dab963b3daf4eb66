// A generic target merges only what every member of its family can.
// REQUIRES: llvm22+
// DEFINE: %{for} = %assembly -O3 -nogpulib -mcode-object-version=6 %s --offload-arch
// RUN: %{for}=gfx10-3-generic | FileCheck %s --check-prefix=UNMERGED
// RUN: %{for}=gfx11-generic | FileCheck %s --check-prefix=UNMERGED
// RUN: %{for}=gfx12-generic | FileCheck %s --check-prefix=MERGED
// RUN: %{for}=gfx1153 | FileCheck %s --check-prefix=MERGED
// RUN: %{for}=gfx9-4-generic | FileCheck %s --check-prefix=SOFTWARE --implicit-check-not='{{[[:blank:]]}}image_'
// RUN: %{for}=gfx1250 | FileCheck %s --check-prefix=SOFTWARE --implicit-check-not='{{[[:blank:]]}}image_'

#include <hipimage/device.hpp>
using namespace hipimage;

// UNMERGED-COUNT-4: image_load
// MERGED: image_msaa_load
// MERGED-NOT: image_load
// SOFTWARE: global_load_{{dwordx4|b128}}
extern "C" __global__ void sum(Image2DMS<format::R32Float> image, float* out) {
  const int x = int(__builtin_amdgcn_workitem_id_x());
  float sum = 0;
  for (int s = 0; s < 4; ++s) sum += image.load({x, 0}, s);
  out[x] = sum;
}

// All that software does with instructions of AMD's own.
extern "C" __global__ void filter(ImageCube<float4> image, Sampler sampler, Counter counter,
                                  float4* out) {
  const float at = float(__builtin_amdgcn_workitem_id_x());
  out[counter.increment()] =
      image.sample_level(sampler, {at, 1, 2}, image.query_lod(sampler, {1, at, 2}).x);
}
