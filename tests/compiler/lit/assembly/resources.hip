// clang-format off
// RUN: %assembly -O3 --offload-arch=%gpu %s | FileCheck %s
// RUN: %assembly -O3 --offload-arch=%gpu %s -DNO_HANDLES | FileCheck %s --check-prefix=PROVEN
// RUN: %stock_assembly -O3 --offload-arch=%gpu %s -DNO_HANDLES | FileCheck %s --check-prefix=STOCK
// clang-format on

#include <hipimage/device.hpp>

using namespace hipimage;

#if defined(NO_HANDLES)

static __device__ __attribute__((noinline)) float exchange(float value) {
  __shared__ float tile[64];
  tile[threadIdx.x] = value;
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  return tile[63 - threadIdx.x];
}

// LLVM alone takes the call to write anywhere, and loads each weight in every lane.
// PROVEN-LABEL: {{^}}weights_after_a_call:
// PROVEN-NOT: global_load
// PROVEN: s_endpgm
// STOCK-LABEL: {{^}}weights_after_a_call:
// STOCK: s_swappc
// STOCK: global_load
extern "C" __global__ void weights_after_a_call(const float* weights, int n, float* out) {
  float value = float(threadIdx.x);
  for (int i = 0; i < n; ++i) value = exchange(value) * weights[i];
  out[threadIdx.x] = value;
}

#else

// The descriptor is loaded once, and the sampler not at all.
// CHECK-LABEL: {{^}}traced:
// CHECK: s_load_{{dwordx8|b256}}
// CHECK-NOT: {{s_load_(dwordx8|b256)|v_readfirstlane|s_getpc}}
// CHECK: ScratchSize: 0
extern "C" __global__ void traced(Image2D<float> image, float* out) {
  constexpr Sampler kLinear({.filter = Filter::Linear});
  for (int i = 0; i < int(out[0]); ++i) out[i + 1] = image.sample(kLinear, {out[i], 0});
  out[0] = image.load({threadIdx.x, 0});
}

// CHECK-LABEL: {{^}}chosen_by_the_wave:
// CHECK-NOT: {{saveexec|v_cmpx_eq}}
// CHECK: ScratchSize: 0
extern "C" __global__ void chosen_by_the_wave(Image2D<float> a, Image2D<float> b, int c,
                                              float* out) {
  const Image2D<float>& image = c != 0 ? a : b;
  out[threadIdx.x] = image.load({threadIdx.x, 0}) * float(image.width());
}

// CHECK-LABEL: {{^}}array_in_memory:
// CHECK-NOT: {{saveexec|v_cmpx_eq}}
// CHECK: s_endpgm
extern "C" __global__ void array_in_memory(const Image2D<float>* images, int n, float* out) {
  for (int i = 0; i < n; ++i) out[i] = images[blockIdx.x + i].load({threadIdx.x, 0});
}

// CHECK-LABEL: {{^}}chosen_by_each_lane:
// CHECK: {{saveexec|v_cmpx_eq}}
// CHECK: image_load
// CHECK: s_cbranch_execnz
extern "C" __global__ void chosen_by_each_lane(const Image2D<float>* images, float* out) {
  out[threadIdx.x] = images[threadIdx.x].load({0, 0});
}

// 2 + 10 * 1 + 100 * 1 + 1000 * 1 + 10000 * 30
// CHECK-LABEL: {{^}}constants:
// CHECK: 0x49838
extern "C" __global__ void constants(Image2D<float>, Image3D<int>, Image1D<format::R32Float> row,
                                     int* out) {
  *out = row.id() + 10 * row.height() + 100 * row.layers() + 1000 * row.samples() +
         10000 * int(row.format());
}

// CHECK-LABEL: {{^}}level_in_a_loop:
// CHECK: image_get_lod {{.*}} dmask:0x2
// CHECK: Loop Header
// CHECK-NOT: image_get_lod
// CHECK: .Lfunc_end
extern "C" __global__ void level_in_a_loop(Image2D<float> image, Sampler s, int n, float* out) {
  const float2 at(float(threadIdx.x), 0);
  image.query_lod(s, {0, 1});
#pragma nounroll
  for (int i = 0; i < n; ++i) {
    out[64 * i] = image.query_lod(s, at).y;
    if (out[i + 1] > 0) out[i + 2] = image.query_lod(s, at).y;
  }
}

// The texture unit gives 0 where a quad's coordinates are equal. Only `y` needs mending.
// CHECK-LABEL: {{^}}level_of_a_point:
// CHECK-DAG: image_get_lod {{.*}} dmask:0x2
// CHECK-DAG: quad_perm:[0,0,0,0]
// CHECK-DAG: 0xff800000
// CHECK: .Lfunc_end
extern "C" __global__ void level_of_a_point(Image2D<float> image, Sampler s, float2* at) {
  at[threadIdx.x].x = image.query_lod(s, at[threadIdx.x]).y;
}

// CHECK-LABEL: {{^}}clamped_level:
// CHECK-NOT: quad_perm
// CHECK: image_get_lod {{.*}} dmask:0x1
// CHECK-NOT: quad_perm
// CHECK: .Lfunc_end
extern "C" __global__ void clamped_level(Image2D<float> image, Sampler s, float2* at) {
  at[threadIdx.x].x = image.query_lod(s, at[threadIdx.x]).x;
}

// CHECK-LABEL: {{^}}halves:
// CHECK-DAG: image_load {{.*}} dmask:0x9 {{.*}}d16
// CHECK-DAG: image_sample_lz {{.*}} dmask:0x1 {{.*}}d16
// CHECK-DAG: image_gather4_lz {{.*}} dmask:0x4 {{.*}}d16
extern "C" __global__ void halves(Image2D<Half4> image, Sampler s, _Float16* out) {
  const Half4 texel = image.load({threadIdx.x, 0});
  out[0] = texel.x + texel.w + image.sample(s, {0, 0}).x + image.gather(s, {0, 0}, 2).w;
}

// CHECK-LABEL: {{^}}append:
// CHECK: global_atomic_add{{_x2|_u64}}
// CHECK-NOT: global_atomic
// CHECK: ScratchSize: 0
extern "C" __global__ void append(Counter64 count, int* out) { out[count.increment()] = 1; }

#endif
