; RUN: %opt -passes=hipimage-print-uniformity -disable-output %s | FileCheck %s
; RUN: %opt -passes=hipimage-scalarize %s | FileCheck %s --check-prefix=IR

target triple = "amdgcn-amd-amdhsa"

; CHECK: choices: %by_argument is uniform
; CHECK-NEXT: choices: %by_lane may differ
; CHECK-NEXT: choices: %through_flat may differ
; CHECK-NEXT: choices: %joined may differ
; CHECK-NEXT: choices: %in_loop is uniform
; CHECK-NEXT: choices: %in_loop may differ
; IR-COUNT-8: call i32 @llvm.amdgcn.readfirstlane
; IR-NOT: readfirstlane
; IR: loop:
; IR-COUNT-8: call i32 @llvm.amdgcn.readfirstlane
; IR-NOT: call i32 @llvm.amdgcn.readfirstlane
; IR: @together(
define amdgpu_kernel void @choices(ptr addrspace(1) %images, ptr %flat) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %by_argument = load <8 x i32>, ptr addrspace(1) %images
  call void @llvm.amdgcn.image.store.1d.f32.i32(float 0.0, i32 1, i32 0, <8 x i32> %by_argument, i32 0, i32 0)
  %own = getelementptr <8 x i32>, ptr addrspace(1) %images, i32 %lane
  %by_lane = load <8 x i32>, ptr addrspace(1) %own
  call void @llvm.amdgcn.image.store.1d.f32.i32(float 0.0, i32 1, i32 0, <8 x i32> %by_lane, i32 0, i32 0)
  %through_flat = load <8 x i32>, ptr %flat
  call void @llvm.amdgcn.image.store.1d.f32.i32(float 0.0, i32 1, i32 0, <8 x i32> %through_flat, i32 0, i32 0)
  %is_first = icmp eq i32 %lane, 0
  br i1 %is_first, label %first, label %join
first:
  br label %join
join:
  %joined = phi <8 x i32> [ %by_argument, %entry ], [ zeroinitializer, %first ]
  call void @llvm.amdgcn.image.store.1d.f32.i32(float 0.0, i32 1, i32 0, <8 x i32> %joined, i32 0, i32 0)
  br label %loop
loop:
  %i = phi i32 [ 0, %join ], [ %next, %loop ]
  %place = getelementptr <8 x i32>, ptr addrspace(1) %images, i32 %i
  %in_loop = load <8 x i32>, ptr addrspace(1) %place
  call void @llvm.amdgcn.image.store.1d.f32.i32(float 0.0, i32 1, i32 0, <8 x i32> %in_loop, i32 0, i32 0)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %lane
  br i1 %again, label %loop, label %done
done:
  call void @llvm.amdgcn.image.store.1d.f32.i32(float 0.0, i32 1, i32 0, <8 x i32> %in_loop, i32 0, i32 0)
  ret void
}

; Both exits test a uniform value, but each lane first gets to them in a round of its own.
; CHECK-NEXT: exits: %by_exit may differ
define amdgpu_kernel void @exits(<8 x i32> %a, <8 x i32> %b, i32 %first, i32 %second) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %latch ]
  %waits = icmp ult i32 %round, %lane
  br i1 %waits, label %latch, label %first_exit
first_exit:
  %takes_a = icmp eq i32 %round, %first
  br i1 %takes_a, label %done, label %second_exit
second_exit:
  %takes_b = icmp uge i32 %round, %second
  br i1 %takes_b, label %done, label %latch
latch:
  %next = add i32 %round, 1
  br label %loop
done:
  %by_exit = phi <8 x i32> [ %a, %first_exit ], [ %b, %second_exit ]
  call void @llvm.amdgcn.image.store.1d.f32.i32(float 0.0, i32 1, i32 0, <8 x i32> %by_exit, i32 0, i32 0)
  ret void
}

; All lanes leave this loop in one round, as they do before the remainder of an unrolled loop.
; CHECK-NEXT: together: %last is uniform
define amdgpu_kernel void @together(ptr addrspace(1) %images, i32 %count) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %done
done:
  %place = getelementptr <8 x i32>, ptr addrspace(1) %images, i32 %i
  %last = load <8 x i32>, ptr addrspace(1) %place
  call void @llvm.amdgcn.image.store.1d.f32.i32(float 0.0, i32 1, i32 0, <8 x i32> %last, i32 0, i32 0)
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare void @llvm.amdgcn.image.store.1d.f32.i32(float, i32, i32, <8 x i32>, i32, i32)
