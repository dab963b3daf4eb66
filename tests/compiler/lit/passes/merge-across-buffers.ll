; A store to one of two __restrict__ buffers does not keep sample loads apart, once that is proven.
; RUN: %opt -passes=hipimage-merge-samples %s | FileCheck %s --check-prefix=ALONE
; RUN: %opt -passes=hipimage-classify-pointers,hipimage-merge-samples %s | FileCheck %s
; ALONE-NOT: msaa.load
; CHECK: call {{.*}} @llvm.amdgcn.image.msaa.load

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @either(<8 x i32> %d, ptr addrspace(1) noalias %a, ptr addrspace(1) noalias %b, i1 %c) #0 {
  %out = select i1 %c, ptr addrspace(1) %a, ptr addrspace(1) %b
  %s0 = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 0, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  store float %s0, ptr addrspace(1) %out
  %s1 = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 0, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  store float %s1, ptr addrspace(1) %out
  ret void
}

declare float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
attributes #0 = { "target-cpu"="gfx1201" }
