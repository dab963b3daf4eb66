; RUN: rm -rf %t && split-file %s %t
; RUN: not %opt -passes=hipimage-early %t/instinct.ll 2>&1 | FileCheck %s --check-prefix=INSTINCT
; RUN: not %opt -passes=hipimage-early %t/gfx10.ll 2>&1 | FileCheck %s --check-prefix=GFX10
; RUN: not %opt -passes=hipimage-late %t/gfx10.ll 2>&1 | FileCheck %s --check-prefix=MASK
; RUN: not %opt -passes=hipimage-early %t/access.ll 2>&1 | FileCheck %s --check-prefix=ACCESS
; INSTINCT: kernel `k` uses an image instruction, and gfx942 has no texture unit. Build it for
; GFX10: kernel `k` uses image_msaa_load, which gfx1030 lacks. Load each sample
; MASK: kernel `k` has a gather or image_msaa_load whose mask does not name exactly one channel. Use
; ACCESS: kernel `k` uses an image in a way that its access rules out. Sampling needs

;--- instinct.ll
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(<8 x i32> %d) "target-cpu"="gfx942" {
  call void @llvm.amdgcn.image.store.1d.f32.i32(float 0.0, i32 1, i32 0, <8 x i32> %d, i32 0, i32 0)
  ret void
}
declare void @llvm.amdgcn.image.store.1d.f32.i32(float, i32, i32, <8 x i32>, i32, i32)

;--- gfx10.ll
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(<8 x i32> %d) "target-cpu"="gfx1030" {
  %samples = call <4 x float> @llvm.amdgcn.image.msaa.load.2dmsaa.v4f32.i32(i32 3, i32 0, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  ret void
}
declare <4 x float> @llvm.amdgcn.image.msaa.load.2dmsaa.v4f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)

;--- access.ll
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(<8 x i32> %d) "target-cpu"="gfx1030" {
  call void @hipimage.store(i32 64, <8 x i32> %d, <4 x i32> zeroinitializer, i32 0, <4 x float> zeroinitializer)
  ret void
}
declare void @hipimage.store(i32, <8 x i32>, <4 x i32>, i32, <4 x float>)
