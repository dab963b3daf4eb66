; RUN: %opt -passes=hipimage-share-sample-loads,verify %s | FileCheck %s --implicit-check-not="= call"

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @two_channels(
; CHECK: [[BOTH:%.*]] = call <2 x float> @llvm.amdgcn.image.load{{.*}}(i32 5,
; CHECK-NEXT: [[BLUE:%.*]] = extractelement <2 x float> [[BOTH]], i64 1
; CHECK-NEXT: [[RED:%.*]] = extractelement <2 x float> [[BOTH]], i64 0
; CHECK-NEXT: fsub float [[BLUE]], [[RED]]
define float @two_channels(<8 x i32> %d, i32 %s) #0 {
  %a = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 4, i32 0, i32 0, i32 %s, <8 x i32> %d, i32 0, i32 0)
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 0, i32 0, i32 %s, <8 x i32> %d, i32 0, i32 0)
  %c = fsub float %a, %b
  ret float %c
}

; CHECK-LABEL: @across_a_store(
; CHECK-NEXT: %first = call
; CHECK: %may_have_changed = call
; CHECK: %other_channel = call
; CHECK-NEXT: ret float %first
define float @across_a_store(<8 x i32> %d, ptr addrspace(1) %any) #0 {
  %first = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 0, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  store float %first, ptr addrspace(1) %any
  %may_have_changed = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 0, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  br label %next
next:
  %repeat = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 0, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0), !invariant.load !0
  %other_channel = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 2, i32 0, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0), !invariant.load !0
  ret float %repeat
}

; On gfx11.0 a load keeps its right to merge unless it takes on a channel of one that has none.
; CHECK-LABEL: @on_request(
; CHECK-NEXT: %keeps = call {{.*}} !hipimage.unswizzled
; CHECK-NEXT: = call <2 x float> {{.*}}(i32 3, {{.*}}, i32 0, i32 0){{$}}
define void @on_request(<8 x i32> %d) "target-cpu"="gfx1100" "hipimage-merge-on-request" {
  %keeps = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 0, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0), !hipimage.unswizzled !0
  %repeat = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 0, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  %loses = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 0, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0), !hipimage.unswizzled !0
  %green = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 2, i32 0, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  ret void
}

declare float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)

attributes #0 = { "target-cpu"="gfx1201" }

!0 = !{}
