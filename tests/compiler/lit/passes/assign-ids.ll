; RUN: %opt -passes=hipimage-assign-ids %s | FileCheck %s

target datalayout = "e-i64:64-A5"
target triple = "amdgcn-amd-amdhsa"

; The tags are those of Image2D<float> with Read and Write access, and of Sampler.
%read = type { [12 x i64], [0 x [760209281088 x i8]] }
%write = type { [12 x i64], [0 x [760209281089 x i8]] }
%sampler = type { [6 x i32], [0 x [760209211395 x i8]] }
%nested = type { i32, [2 x %read], %sampler }

; Each kind counts from 0, through arrays and structs.
; CHECK-LABEL: @asks(
; CHECK:      memcpy{{.*}}%a.copy
; CHECK-NEXT: [[A:%.*]] = getelementptr inbounds i8, ptr addrspace(5) %a.copy, i64 60
; CHECK-NEXT: store i32 0, ptr addrspace(5) [[A]]
; CHECK:      memcpy{{.*}}%w.copy
; CHECK-NEXT: [[W:%.*]] = getelementptr inbounds i8, ptr addrspace(5) %w.copy, i64 60
; CHECK-NEXT: store i32 0, ptr addrspace(5) [[W]]
; CHECK:      memcpy{{.*}}%n.copy
; CHECK-NEXT: %n.copy, i64 220
; CHECK-NEXT: store i32 0,
; CHECK-NEXT: %n.copy, i64 164
; CHECK-NEXT: store i32 2,
; CHECK-NEXT: %n.copy, i64 68
; CHECK-NEXT: store i32 1,
define amdgpu_kernel void @asks(ptr addrspace(4) byref(%read) align 8 %a, ptr addrspace(4) byref(%write) align 8 %w, ptr addrspace(4) byref(%nested) align 8 %n) {
  %a.copy = alloca %read, addrspace(5)
  %w.copy = alloca %write, addrspace(5)
  %n.copy = alloca %nested, addrspace(5)
  call void @llvm.memcpy.p5.p4.i64(ptr addrspace(5) %a.copy, ptr addrspace(4) %a, i64 96, i1 false)
  call void @llvm.memcpy.p5.p4.i64(ptr addrspace(5) %w.copy, ptr addrspace(4) %w, i64 96, i1 false)
  call void @llvm.memcpy.p5.p4.i64(ptr addrspace(5) %n.copy, ptr addrspace(4) %n, i64 224, i1 false)
  %id = call i32 @hipimage.image_id(i32 0)
  ret void
}

; CHECK-LABEL: @calls_another_file(
; CHECK: store i32 0
define amdgpu_kernel void @calls_another_file(ptr addrspace(4) byref(%read) align 8 %a) {
  %copy = alloca %read, addrspace(5)
  call void @llvm.memcpy.p5.p4.i64(ptr addrspace(5) %copy, ptr addrspace(4) %a, i64 96, i1 false)
  call void @elsewhere(ptr addrspace(5) %copy)
  ret void
}

; CHECK-LABEL: @never_asks(
; CHECK-NOT: store
; CHECK: ret void
define amdgpu_kernel void @never_asks(ptr addrspace(4) byref(%read) align 8 %a) {
  %copy = alloca %read, addrspace(5)
  call void @llvm.memcpy.p5.p4.i64(ptr addrspace(5) %copy, ptr addrspace(4) %a, i64 96, i1 false)
  ret void
}

; Inline samplers follow the argument's, and equal ones share an ID.
; CHECK-LABEL: @inline_samplers(
; CHECK: store volatile i32 1,
; CHECK: store volatile i32 2,
; CHECK: store volatile i32 1,
define amdgpu_kernel void @inline_samplers(ptr addrspace(4) byref(%sampler) align 4 %s, ptr %out) {
  call void @report(<4 x i32> <i32 7, i32 0, i32 0, i32 0>, ptr %out)
  call void @report(<4 x i32> <i32 3, i32 0, i32 0, i32 0>, ptr %out)
  call void @report(<4 x i32> <i32 7, i32 0, i32 0, i32 0>, ptr %out)
  ret void
}

define void @report(<4 x i32> %words, ptr %out) noinline {
  %id = call i32 @hipimage.sampler_id(i32 -1, <4 x i32> %words, i32 0)
  store volatile i32 %id, ptr %out
  ret void
}

declare void @elsewhere(ptr addrspace(5))
declare i32 @hipimage.image_id(i32)
declare i32 @hipimage.sampler_id(i32, <4 x i32>, i32)
declare void @llvm.memcpy.p5.p4.i64(ptr addrspace(5), ptr addrspace(4), i64, i1)
