; RUN: sed s/GPU/gfx1030/ %s | %opt -passes=hipimage-lower | FileCheck %s --check-prefixes=CHECK,GFX10
; RUN: sed s/GPU/gfx1201/ %s | %opt -passes=hipimage-lower | FileCheck %s --check-prefixes=CHECK,GFX12

target triple = "amdgcn-amd-amdhsa"

; Only a Read handle's loads are invariant.
; CHECK-LABEL: @loads(
; CHECK: image.load.2dmsaa.{{.*}}(i32 1, i32 1, i32 2, i32 %s, <8 x i32> %d, i32 0, i32 0){{.*}}!invariant.load
; CHECK: image.load.2dmsaa.{{.*}}(i32 1, i32 1, i32 2, i32 %s, <8 x i32> %d, i32 0, i32 0){{$}}
define void @loads(<8 x i32> %d, i32 %s) #0 {
  %read = call <4 x float> @hipimage.load(i32 69776, <8 x i32> %d, <4 x i32> <i32 1, i32 2, i32 0, i32 0>, i32 %s)
  %read_write = call <4 x float> @hipimage.load(i32 69778, <8 x i32> %d, <4 x i32> <i32 1, i32 2, i32 0, i32 0>, i32 %s)
  ret void
}

; gfx12 fills the channels outside the mask with the first, so it gets all four unless the format is
; known to lack them.
; CHECK-LABEL: @stores(
; GFX10: image.store.2d.f32.{{.*}}, i32 1, i32 0, i32 0, <8 x i32> %d
; GFX12: image.store.2d.v4f32.{{.*}}, i32 15, i32 0, i32 0, <8 x i32> %d
; CHECK: image.store.2d.f32.{{.*}}, i32 1, i32 0, i32 0, <8 x i32> %d
define void @stores(<8 x i32> %d, <4 x float> %texel) #0 {
  call void @hipimage.store(i32 69697, <8 x i32> %d, <4 x i32> zeroinitializer, i32 0, <4 x float> %texel)
  call void @hipimage.store(i32 31526977, <8 x i32> %d, <4 x i32> zeroinitializer, i32 0, <4 x float> %texel)
  ret void
}

; The sampler truncates coordinates (bit 27), with min_lod 1 and max_lod 3 in 256ths of a level.
; CHECK-LABEL: @samples(
; GFX10: image.sample.lz.2d.{{.*}}<4 x i32> <i32 134217728, i32 12289, i32 0, i32 0>
; GFX12: image.sample.lz.2d.{{.*}}<4 x i32> <i32 134217728, i32 24577, i32 0, i32 0>
; CHECK: image.gather4.lz.2d.{{.*}}(i32 4, {{.*}}<4 x i32> <i32 0,
define void @samples(<8 x i32> %d, <4 x float> %p) #0 {
  %plain = call <4 x float> @hipimage.sample(i32 69696, <8 x i32> %d, <4 x float> %p, <4 x i32> <i32 134217728, i32 12289, i32 0, i32 0>, i32 0, i32 0, float 0.0, <4 x float> %p, <4 x float> %p, float 0.0, i32 0)
  %gather_blue = call <4 x float> @hipimage.sample(i32 69696, <8 x i32> %d, <4 x float> %p, <4 x i32> <i32 134217728, i32 12289, i32 0, i32 0>, i32 0, i32 528, float 0.0, <4 x float> %p, <4 x float> %p, float 0.0, i32 0)
  ret void
}

; CHECK-NOT: @hipimage.
declare <4 x float> @hipimage.load(i32, <8 x i32>, <4 x i32>, i32)
declare void @hipimage.store(i32, <8 x i32>, <4 x i32>, i32, <4 x float>)
declare <4 x float> @hipimage.sample(i32, <8 x i32>, <4 x float>, <4 x i32>, i32, i32, float, <4 x float>, <4 x float>, float, i32)

attributes #0 = { "target-cpu"="GPU" }
