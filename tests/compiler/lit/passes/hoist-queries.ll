; RUN: %opt -passes=hipimage-hoist-queries %s | FileCheck %s --implicit-check-not='call float'

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @queries(
; CHECK: %lod = call {{.*}}getlod
; CHECK: %size = call {{.*}}getresinfo
; CHECK: loop:
; CHECK: %varying = call {{.*}}getlod
; CHECK: store float %lod
; CHECK: store float %lod
; CHECK: done:
; CHECK: %after = call {{.*}}getlod
define void @queries(<8 x i32> %d, <4 x i32> %s, float %u, i1 %c, ptr %out) {
entry:
  br label %loop
loop:
  %v = phi float [ 0.0, %entry ], [ %varying, %latch ]
  %lod = call float @llvm.amdgcn.image.getlod.1d.f32.f32(i32 1, float %u, <8 x i32> %d, <4 x i32> %s, i1 false, i32 0, i32 0) convergent
  %varying = call float @llvm.amdgcn.image.getlod.1d.f32.f32(i32 1, float %v, <8 x i32> %d, <4 x i32> %s, i1 false, i32 0, i32 0) convergent
  store float %lod, ptr %out
  br i1 %c, label %sometimes, label %latch
sometimes:
  %same = call float @llvm.amdgcn.image.getlod.1d.f32.f32(i32 1, float %u, <8 x i32> %d, <4 x i32> %s, i1 false, i32 0, i32 0) convergent
  %size = call float @llvm.amdgcn.image.getresinfo.1d.f32.i32(i32 1, i32 0, <8 x i32> %d, i32 0, i32 0)
  store float %same, ptr %out
  store float %size, ptr %out
  br label %latch
latch:
  %again = fcmp olt float %varying, 4.0
  br i1 %again, label %loop, label %done
done:
  %after = call float @llvm.amdgcn.image.getlod.1d.f32.f32(i32 1, float %v, <8 x i32> %d, <4 x i32> %s, i1 false, i32 0, i32 0) convergent
  store float %after, ptr %out
  ret void
}

declare float @llvm.amdgcn.image.getlod.1d.f32.f32(i32, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare float @llvm.amdgcn.image.getresinfo.1d.f32.i32(i32, i32, <8 x i32>, i32, i32)
