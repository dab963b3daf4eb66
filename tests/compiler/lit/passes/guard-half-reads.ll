; RUN: %opt -passes=hipimage-guard-half-reads %s | llc -mcpu=gfx1030 | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; LLVM would load both with dmask:0x9 into one register, and take alpha from the next.
; CHECK-LABEL: red_and_alpha:
; CHECK-DAG: image_load {{.*}} dmask:0x1 {{.*}} d16
; CHECK-DAG: image_load {{.*}} dmask:0x8 {{.*}} d16
define amdgpu_kernel void @red_and_alpha(<8 x i32> %d, i32 %x, ptr addrspace(1) %out) {
  %r = call half @llvm.amdgcn.image.load.1d.f16.i32(i32 1, i32 %x, <8 x i32> %d, i32 0, i32 0)
  %a = call half @llvm.amdgcn.image.load.1d.f16.i32(i32 8, i32 %x, <8 x i32> %d, i32 0, i32 0)
  %sum = fadd half %r, %a
  store half %sum, ptr addrspace(1) %out
  ret void
}

declare half @llvm.amdgcn.image.load.1d.f16.i32(i32, i32, <8 x i32>, i32, i32)
