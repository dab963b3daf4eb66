; RUN: %opt -passes=hipimage-merge-samples,verify %s | FileCheck %s --implicit-check-not="= call"

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @store_may_reach_image(
; CHECK-COUNT-2: = call float @llvm.amdgcn.image.load
define void @store_may_reach_image(<8 x i32> %d, i32 %x, ptr addrspace(1) %out) #0 {
  %a = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  store float %a, ptr addrspace(1) %out
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @harmless_stores(
; CHECK: = call <4 x float> @llvm.amdgcn.image.msaa.load
define void @harmless_stores(<8 x i32> %d, i32 %x, ptr addrspace(1) noalias nocapture %out, ptr addrspace(3) %shared) #0 {
  %a = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  store float %a, ptr addrspace(1) %out
  store float %a, ptr addrspace(3) %shared
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @fence(
; CHECK-COUNT-2: = call float @llvm.amdgcn.image.load
define void @fence(<8 x i32> %d, i32 %x) #0 {
  %a = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  fence acquire
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @read_only_image(
; CHECK: = call <4 x float> @llvm.amdgcn.image.msaa.load{{.*}}!invariant.load
define void @read_only_image(<8 x i32> %d, i32 %x, ptr addrspace(1) %out) #0 {
  %a = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0), !invariant.load !0
  store float %a, ptr addrspace(1) %out
  fence acquire
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0), !invariant.load !0
  ret void
}

; The store follows the second load, but precedes it in the next iteration.
; CHECK-LABEL: @store_later_in_loop(
; CHECK-COUNT-2: = call float @llvm.amdgcn.image.load
define void @store_later_in_loop(<8 x i32> %d, i32 %x, ptr addrspace(1) %out, i1 %again) #0 {
  %a = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  br label %loop
loop:
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  store float %b, ptr addrspace(1) %out
  br i1 %again, label %loop, label %end
end:
  ret void
}

; Two merged loads would lengthen the path that reads sample 0 alone.
; CHECK-LABEL: @wide_loads_under_branch(
; CHECK: %a = call <2 x float> @llvm.amdgcn.image.load
; CHECK: rest:
; CHECK-COUNT-2: = call <4 x float> @llvm.amdgcn.image.msaa.load
define void @wide_loads_under_branch(<8 x i32> %d, i32 %x, i1 %more) #0 {
  %a = call <2 x float> @llvm.amdgcn.image.load.2dmsaa.v2f32.i32(i32 3, i32 %x, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  br i1 %more, label %rest, label %end
rest:
  %b = call <2 x float> @llvm.amdgcn.image.load.2dmsaa.v2f32.i32(i32 3, i32 %x, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  %c = call <2 x float> @llvm.amdgcn.image.load.2dmsaa.v2f32.i32(i32 3, i32 %x, i32 0, i32 2, <8 x i32> %d, i32 0, i32 0)
  %e = call <2 x float> @llvm.amdgcn.image.load.2dmsaa.v2f32.i32(i32 3, i32 %x, i32 0, i32 3, <8 x i32> %d, i32 0, i32 0)
  br label %end
end:
  ret void
}

; The merged load runs only if one of the two would. Each branch computes the coordinate anew.
; CHECK-LABEL: @each_under_its_own_branch(
; CHECK: %x0 = add i32 %x, %y
; CHECK-NEXT: [[FIRST:%.*]] = freeze i1 %first
; CHECK-NEXT: %skip = icmp eq i32 %y, 7
; CHECK-NEXT: [[SKIP:%.*]] = freeze i1 %skip
; CHECK-NEXT: [[SECOND:%.*]] = xor i1 [[SKIP]], true
; CHECK-NEXT: [[ANY:%.*]] = or i1 [[FIRST]], [[SECOND]]
; CHECK-NEXT: br i1 [[ANY]], label %[[LOAD:[0-9]+]],
; CHECK: [[LOAD]]:
; CHECK-NEXT: = call <4 x float> @llvm.amdgcn.image.msaa.load{{.*}}(i32 1, i32 %x0,
define void @each_under_its_own_branch(<8 x i32> %d, i32 %x, i32 %y, i1 %first) #0 {
  br i1 %first, label %zero, label %middle
zero:
  %x0 = add i32 %x, %y
  %a = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x0, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  br label %middle
middle:
  %skip = icmp eq i32 %y, 7
  br i1 %skip, label %end, label %one
one:
  %x1 = add i32 %y, %x
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x1, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  br label %end
end:
  ret void
}

; CHECK-LABEL: @condition_not_known_in_time(
; CHECK-COUNT-2: = call float @llvm.amdgcn.image.load
define void @condition_not_known_in_time(<8 x i32> %d, i32 %x, i1 %first, ptr addrspace(1) %flag) #0 {
  br i1 %first, label %zero, label %middle
zero:
  %a = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  br label %middle
middle:
  %second = load i1, ptr addrspace(1) %flag
  br i1 %second, label %one, label %end
one:
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  br label %end
end:
  ret void
}

; CHECK-LABEL: @never_both(
; CHECK-COUNT-2: = call float @llvm.amdgcn.image.load
define void @never_both(<8 x i32> %d, i32 %x, i1 %which) #0 {
  br i1 %which, label %zero, label %one
zero:
  %a = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  ret void
one:
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  ret void
}

declare float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare <2 x float> @llvm.amdgcn.image.load.2dmsaa.v2f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)

attributes #0 = { "target-cpu"="gfx1201" }

!0 = !{}
