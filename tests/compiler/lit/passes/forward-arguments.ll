; RUN: %opt -passes=hipimage-forward-arguments %s | FileCheck %s

target datalayout = "p5:32:32-A5"
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @unchanged_copies(
; CHECK-NOT: memcpy
; CHECK: [[CHOSEN:%.*]] = select i1 %c, ptr addrspace(4) %a, ptr addrspace(4) %b
; CHECK: load <8 x i32>, ptr addrspace(4) [[CHOSEN]], align 8
define amdgpu_kernel void @unchanged_copies(ptr addrspace(4) byref([96 x i8]) %a, ptr addrspace(4) byref([96 x i8]) %b, i1 %c) {
  %x = alloca [96 x i8], align 16, addrspace(5)
  %y = alloca [96 x i8], align 16, addrspace(5)
  call void @llvm.memcpy.p5.p4.i64(ptr addrspace(5) %x, ptr addrspace(4) align 8 %a, i64 96, i1 false)
  call void @llvm.memcpy.p5.p4.i64(ptr addrspace(5) %y, ptr addrspace(4) align 8 %b, i64 96, i1 false)
  %chosen = select i1 %c, ptr addrspace(5) %x, ptr addrspace(5) %y
  %d = load <8 x i32>, ptr addrspace(5) %chosen, align 16
  call void @llvm.amdgcn.image.store.1d.f32.i32(float 0.0, i32 1, i32 0, <8 x i32> %d, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @with_an_id(
; CHECK: memcpy
; CHECK: %d = load <8 x i32>, ptr addrspace(4) %a
; CHECK: %id = load i32, ptr addrspace(5)
define amdgpu_kernel void @with_an_id(ptr addrspace(4) byref([96 x i8]) %a) {
  %x = alloca [96 x i8], addrspace(5)
  call void @llvm.memcpy.p5.p4.i64(ptr addrspace(5) %x, ptr addrspace(4) %a, i64 96, i1 false)
  %place = getelementptr i8, ptr addrspace(5) %x, i32 60
  store i32 0, ptr addrspace(5) %place, !hipimage.id !{}
  %d = load <8 x i32>, ptr addrspace(5) %x
  %id = load i32, ptr addrspace(5) %place
  call void @llvm.amdgcn.image.store.1d.f32.i32(float 0.0, i32 1, i32 %id, <8 x i32> %d, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @changed_copy(
; CHECK: %d = load <8 x i32>, ptr addrspace(5) %x
define amdgpu_kernel void @changed_copy(ptr addrspace(4) byref([96 x i8]) %a) {
  %x = alloca [96 x i8], addrspace(5)
  call void @llvm.memcpy.p5.p4.i64(ptr addrspace(5) %x, ptr addrspace(4) %a, i64 96, i1 false)
  store i32 0, ptr addrspace(5) %x
  %d = load <8 x i32>, ptr addrspace(5) %x
  call void @llvm.amdgcn.image.store.1d.f32.i32(float 0.0, i32 1, i32 0, <8 x i32> %d, i32 0, i32 0)
  ret void
}

declare void @llvm.memcpy.p5.p4.i64(ptr addrspace(5), ptr addrspace(4), i64, i1)
declare void @llvm.amdgcn.image.store.1d.f32.i32(float, i32, i32, <8 x i32>, i32, i32)
