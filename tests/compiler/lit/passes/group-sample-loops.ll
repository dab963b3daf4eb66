; REQUIRES: gfx1201
; RUN: %opt -passes=hipimage-group-sample-loops,hipimage-merge-samples,verify %s | FileCheck %s --implicit-check-not="= call"

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @one_channel(
; CHECK: %s = phi i32 [ 0, %entry ]
; CHECK-NEXT: = call <4 x float> @llvm.amdgcn.image.msaa.load{{.*}}(i32 1, i32 %x, i32 0, i32 %s,
; CHECK-COUNT-4: icmp eq i32 %next{{.*}}, %n
define void @one_channel(<8 x i32> %d, i32 %x, i32 %n, ptr addrspace(1) noalias nocapture %apart, ptr addrspace(1) %any) #0 {
entry:
  br label %loop
loop:
  %s = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 %s, <8 x i32> %d, i32 0, i32 0)
  store float %v, ptr addrspace(1) %apart
  %next = add nuw nsw i32 %s, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

; A read that is the same in every iteration moves out, and is not copied.
; CHECK-LABEL: @fixed_read_beside(
; CHECK: %fixed = call float
; CHECK: %s = phi i32 [ 0, %entry ]
; CHECK-NEXT: = call <4 x float> @llvm.amdgcn.image.msaa.load
define void @fixed_read_beside(<8 x i32> %d, i32 %x, i32 %n, ptr addrspace(1) noalias nocapture %apart, ptr addrspace(1) %any) #0 {
entry:
  br label %loop
loop:
  %s = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 %s, <8 x i32> %d, i32 0, i32 0)
  %fixed = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 2, i32 7, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0), !invariant.load !{}
  %sum = fadd float %v, %fixed
  store float %sum, ptr addrspace(1) %apart
  %next = add nuw nsw i32 %s, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

; Samples 1 to 3 are peeled off, so that the loop starts on a group.
; CHECK-LABEL: @starts_at_one(
; CHECK: = call <4 x float> @llvm.amdgcn.image.msaa.load{{.*}}(i32 1, i32 %x, i32 0, i32 0,
; CHECK: %s = phi i32 [ 4,
; CHECK-NEXT: = call <4 x float> @llvm.amdgcn.image.msaa.load{{.*}}(i32 1, i32 %x, i32 0, i32 %s,
define void @starts_at_one(<8 x i32> %d, i32 %x, i32 %n, ptr addrspace(1) noalias nocapture %apart, ptr addrspace(1) %any) #0 {
entry:
  br label %loop
loop:
  %s = phi i32 [ 1, %entry ], [ %next, %loop ]
  %v = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 %s, <8 x i32> %d, i32 0, i32 0)
  store float %v, ptr addrspace(1) %apart
  %next = add nuw nsw i32 %s, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

; Whole groups are merged, and the remainder is not.
; CHECK-LABEL: @three_channels(
; CHECK-COUNT-3: = call <4 x float> @llvm.amdgcn.image.msaa.load
; CHECK: = call <3 x float> @llvm.amdgcn.image.load
define amdgpu_kernel void @three_channels(<8 x i32> %d, i32 %x, i32 %n, ptr addrspace(1) noalias nocapture %apart, ptr addrspace(1) %any) #0 {
entry:
  br label %loop
loop:
  %s = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = call <3 x float> @llvm.amdgcn.image.load.2dmsaa.v3f32.i32(i32 7, i32 %x, i32 0, i32 %s, <8 x i32> %d, i32 0, i32 0)
  store <3 x float> %v, ptr addrspace(1) %apart
  %next = add nuw nsw i32 %s, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

; Outside a kernel, the count may differ from lane to lane.
; CHECK-LABEL: @three_channels_divergent(
; CHECK: = call <3 x float> @llvm.amdgcn.image.load
define void @three_channels_divergent(<8 x i32> %d, i32 %x, i32 %n, ptr addrspace(1) noalias nocapture %apart, ptr addrspace(1) %any) #0 {
entry:
  br label %loop
loop:
  %s = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = call <3 x float> @llvm.amdgcn.image.load.2dmsaa.v3f32.i32(i32 7, i32 %x, i32 0, i32 %s, <8 x i32> %d, i32 0, i32 0)
  store <3 x float> %v, ptr addrspace(1) %apart
  %next = add nuw nsw i32 %s, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: @four_channels(
; CHECK: = call <4 x float> @llvm.amdgcn.image.load
define void @four_channels(<8 x i32> %d, i32 %x, i32 %n, ptr addrspace(1) noalias nocapture %apart, ptr addrspace(1) %any) #0 {
entry:
  br label %loop
loop:
  %s = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = call <4 x float> @llvm.amdgcn.image.load.2dmsaa.v4f32.i32(i32 15, i32 %x, i32 0, i32 %s, <8 x i32> %d, i32 0, i32 0)
  store <4 x float> %v, ptr addrspace(1) %apart
  %next = add nuw nsw i32 %s, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: @store_may_reach_image(
; CHECK: = call float @llvm.amdgcn.image.load
define void @store_may_reach_image(<8 x i32> %d, i32 %x, i32 %n, ptr addrspace(1) noalias nocapture %apart, ptr addrspace(1) %any) #0 {
entry:
  br label %loop
loop:
  %s = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 %s, <8 x i32> %d, i32 0, i32 0)
  store float %v, ptr addrspace(1) %any
  %next = add nuw nsw i32 %s, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: @pragma_nounroll(
; CHECK: = call float @llvm.amdgcn.image.load
define void @pragma_nounroll(<8 x i32> %d, i32 %x, i32 %n, ptr addrspace(1) noalias nocapture %apart, ptr addrspace(1) %any) #0 {
entry:
  br label %loop
loop:
  %s = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 %s, <8 x i32> %d, i32 0, i32 0)
  store float %v, ptr addrspace(1) %apart
  %next = add nuw nsw i32 %s, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !1
end:
  ret void
}

declare float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare <3 x float> @llvm.amdgcn.image.load.2dmsaa.v3f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare <4 x float> @llvm.amdgcn.image.load.2dmsaa.v4f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)

attributes #0 = { "target-cpu"="gfx1201" }

!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.unroll.disable"}
