; RUN: %opt -passes=hipimage-limit-alignment %s | FileCheck %s

target datalayout = "p5:32:32-A5"
target triple = "amdgcn-amd-amdhsa"

; CHECK: %descriptor = alloca <8 x i32>, align 16
; CHECK: %users_own = alloca i32, align 64
define void @helper() {
  %descriptor = alloca <8 x i32>, align 32, addrspace(5)
  %users_own = alloca i32, align 64, addrspace(5)
  call void @llvm.amdgcn.image.store.1d.f32.i32(float 0.0, i32 1, i32 0, <8 x i32> zeroinitializer, i32 0, i32 0)
  ret void
}

declare void @llvm.amdgcn.image.store.1d.f32.i32(float, i32, i32, <8 x i32>, i32, i32)
