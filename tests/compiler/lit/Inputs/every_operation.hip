// Each operation on each shape, with the instruction that it must become.
#include <hipimage/device.hpp>

using namespace hipimage;

#define KERNEL(name, ...) extern "C" __global__ void name(__VA_ARGS__, Sampler s, float4* io)
#define I int(io[threadIdx.x].x)
#define F io[threadIdx.x].y

// CHECK-LABEL: {{^}}line:
// CHECK-DAG: image_load {{.*}} dmask:0xf dim:SQ_RSRC_IMG_1D{{[^_]|$}}
// CHECK-DAG: image_sample_lz_o {{.*}} dim:SQ_RSRC_IMG_1D{{[^_]|$}}
// CHECK-DAG: image_load_mip {{.*}} dim:SQ_RSRC_IMG_1D_ARRAY
// CHECK-DAG: image_sample_d {{.*}} dim:SQ_RSRC_IMG_1D_ARRAY
KERNEL(line, Image1D<float4> a, Image1DArray<float4> b) {
  io[1] = a.load(I) + a.sample(s, F, -3) + b.load_level(I, I, I) + b.sample_grad(s, F, F, F, F);
}

// CHECK-LABEL: {{^}}plane:
// CHECK-DAG: image_sample_lz {{.*}} dmask:0xf dim:SQ_RSRC_IMG_2D{{[^_]|$}}
// CHECK-DAG: image_sample_c_lz {{.*}} dmask:0x1 dim:SQ_RSRC_IMG_2D{{[^_]|$}}
// CHECK-DAG: image_gather4_lz_o {{.*}} dmask:0x4 dim:SQ_RSRC_IMG_2D{{[^_]|$}}
// CHECK-DAG: image_get_lod {{.*}} dim:SQ_RSRC_IMG_2D{{[^_]|$}}
// CHECK-DAG: image_sample_l_o {{.*}} dim:SQ_RSRC_IMG_2D_ARRAY
// CHECK-DAG: image_sample_c_l {{.*}} dim:SQ_RSRC_IMG_2D_ARRAY
// CHECK-DAG: image_gather4_c_lz {{.*}} dmask:0x1 dim:SQ_RSRC_IMG_2D_ARRAY
KERNEL(plane, Image2D<float4> a, Image2DArray<float4> b) {
  io[1] = a.sample(s, {F, F}) + a.sample_compare(s, {F, F}, F) + a.gather(s, {F, F}, 2, {1, -1}) +
          a.query_lod(s, {F, F}).y + b.sample_level(s, {F, F}, F, F, {I, I}) +
          b.sample_compare_level(s, {F, F}, F, F, F) + b.gather_compare(s, {F, F}, F, F);
}

// CHECK-LABEL: {{^}}volume:
// CHECK-DAG: image_sample_d_o {{.*}} dim:SQ_RSRC_IMG_3D
// CHECK-DAG: image_store {{.*}} dmask:0xf dim:SQ_RSRC_IMG_3D
KERNEL(volume, Image3D<float4> a, Image3D<format::Rgba32Float, Access::Write> b) {
  b.store({I, I, I}, a.sample_grad(s, {F, F, F}, {F, F, F}, {F, F, F}, {1, 2, 3}));
}

// CHECK-LABEL: {{^}}cube:
// CHECK-DAG: image_load {{.*}} dim:SQ_RSRC_IMG_CUBE
// CHECK-DAG: image_sample_d {{.*}} dim:SQ_RSRC_IMG_CUBE
// CHECK-DAG: image_gather4_lz {{.*}} dmask:0x8 dim:SQ_RSRC_IMG_CUBE
// CHECK-DAG: image_store {{.*}} dim:SQ_RSRC_IMG_2D_ARRAY
KERNEL(cube, ImageCube<float4> a, ImageCubeArray<float4> b, ImageCube<float4, Access::Write> c) {
  c.store({I, I}, I,
          a.load({I, I}, I) + b.sample_grad(s, {F, 1, 2}, F, {F, 0, 0}, {0, F, 0}) +
              b.gather(s, {F, 1, 2}, F, 3));
}

// CHECK-LABEL: {{^}}multisampled:
// CHECK-DAG: image_load {{.*}} dmask:0x3 dim:SQ_RSRC_IMG_2D_MSAA_ARRAY
// CHECK-DAG: image_store {{.*}} dmask:0x3 dim:SQ_RSRC_IMG_2D_MSAA{{[^_]|$}}
KERNEL(multisampled, Image2DMSArray<uint2> a, Image2DMS<format::Rg16Uint, Access::Write> b) {
  b.store({I, I}, I, a.load({I, I}, I, I));
  (void)s;
}

// CHECK-LABEL: {{^}}atomics:
// CHECK-DAG: image_atomic_{{smin|min_int}} {{.*}} dim:SQ_RSRC_IMG_2D{{[^_]|$}}
// CHECK-DAG: image_atomic_{{umax|max_uint}} {{.*}} dim:SQ_RSRC_IMG_3D
// CHECK-DAG: image_atomic_cmpswap {{.*}} dmask:0x3 dim:SQ_RSRC_IMG_3D
// CHECK-DAG: buffer_atomic_add{{.*}} idxen
// CHECK-DAG: buffer_load_format_x{{.*}} idxen
// CHECK-DAG: buffer_store_format_x {{.*}} idxen
KERNEL(atomics, Image2D<int, Access::ReadWrite> a, Image3D<unsigned, Access::ReadWrite> b,
       ImageBuffer<format::R32Uint, Access::ReadWrite> c) {
  c.store(I, a.atomic_min({I, I}, I) + b.atomic_max({I, I, I}, I) +
                 b.atomic_compare_exchange({I, I, I}, 1, 2) + c.atomic_add(I, 1) + c.load(I));
  (void)s;
}
