; RUN: %opt -passes=hipimage-version-accesses,verify %s | FileCheck %s --implicit-check-not=hipimage.common

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @in_a_loop(
; CHECK: icmp eq i32 {{.*}}, 9
; CHECK: icmp eq i32 {{.*}}, 27
; CHECK: br i1 %is_nine
; CHECK: = phi i32 {{.*}}.version
; CHECK: store volatile i32 9,
; CHECK-NOT: store volatile i32 0,
; CHECK: store volatile i32 0,
; CHECK-NOT: store volatile
; CHECK-LABEL: @changes_in_a_loop(
define amdgpu_kernel void @in_a_loop(i32 %format, i32 %n, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %word = call i32 asm "hipimage.common_word", "=r,r,r"(i32 %format, <2 x i32> <i32 9, i32 27>)
  %is_nine = icmp eq i32 %word, 9
  br i1 %is_nine, label %nine, label %other
nine:
  store volatile i32 %word, ptr addrspace(1) %out
  br label %latch
other:
  store volatile i32 0, ptr addrspace(1) %out
  br label %latch
latch:
  %next = add i32 %i, %word
  %done = icmp sge i32 %next, %n
  br i1 %done, label %end, label %loop
end:
  store i32 %next, ptr addrspace(1) %out
  ret void
}

; CHECK-NOT: .version
; CHECK-LABEL: @differs_between_lanes(
define amdgpu_kernel void @changes_in_a_loop(ptr addrspace(4) %formats, i32 %n, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr addrspace(4) %formats, i32 %i
  %format = load i32, ptr addrspace(4) %at
  %word = call i32 asm "hipimage.common_word", "=r,r,r"(i32 %format, <2 x i32> <i32 9, i32 27>)
  store volatile i32 %word, ptr addrspace(1) %out
  br label %latch
latch:
  %next = add i32 %i, 1
  %done = icmp sge i32 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-NOT: .version
define amdgpu_kernel void @differs_between_lanes(i32 %n) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %word = call i32 asm "hipimage.common_word", "=r,r,r"(i32 %lane, <2 x i32> <i32 9, i32 27>)
  %next = add i32 %i, %word
  %done = icmp sge i32 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

define amdgpu_kernel void @one_access(i32 %format, ptr addrspace(1) %out) {
  %word = call i32 asm "hipimage.common_word", "=r,r,r"(i32 %format, <2 x i32> <i32 9, i32 27>)
  store i32 %word, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @unlikely(i32 %format, i32 %n, i1 %rare) {
entry:
  br i1 %rare, label %before, label %end, !prof !{!"branch_weights", i32 1, i32 2000}
before:
  br label %loop
loop:
  %i = phi i32 [ 0, %before ], [ %next, %loop ]
  %word = call i32 asm "hipimage.common_word", "=r,r,r"(i32 %format, <2 x i32> <i32 9, i32 27>)
  %next = add i32 %i, %word
  %done = icmp sge i32 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

; A loop's copies leave bit 8 open, so 1 and 9 share one.
; CHECK-LABEL: @way_in_a_loop(
; CHECK: and i32 %way, -9
; CHECK: [[OPEN:%.*]] = and i32 %way, 8
; CHECK-DAG: or i32 [[OPEN]], 1
; CHECK-DAG: or i32 [[OPEN]], 2
; CHECK-COUNT-3: store volatile
; CHECK-NOT: store volatile
define amdgpu_kernel void @way_in_a_loop(i32 %way, i32 %n, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %word = call i32 asm "hipimage.common_way", "=r,r,r,r"(i32 %way, <3 x i32> <i32 1, i32 9, i32 2>, i32 8)
  store volatile i32 %word, ptr addrspace(1) %out
  %next = add i32 %i, 1
  %done = icmp sge i32 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: @way_in_a_run(
; CHECK-DAG: store volatile i32 1,
; CHECK-DAG: store volatile i32 9,
define amdgpu_kernel void @way_in_a_run(i32 %way, ptr addrspace(1) %out) {
  %first = call i32 asm "hipimage.common_way", "=r,r,r,r"(i32 %way, <2 x i32> <i32 1, i32 9>, i32 8)
  %second = call i32 asm "hipimage.common_way", "=r,r,r,r"(i32 %way, <2 x i32> <i32 1, i32 9>, i32 8)
  %both = and i32 %first, %second
  store volatile i32 %both, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
