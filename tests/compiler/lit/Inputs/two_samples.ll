; Names no GPU, and has a declaration of every kind.

declare float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare void @elsewhere(float)
declare amdgpu_kernel void @kernel_elsewhere(ptr addrspace(1))

; CHECK: call {{.*}} @llvm.amdgcn.image.msaa.load.2dmsaa
; CHECK-NOT: call {{.*}} @llvm.amdgcn.image
define amdgpu_kernel void @two_samples(<8 x i32> %image, i32 %x) {
  %a = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 0, <8 x i32> %image, i32 0, i32 0)
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 1, <8 x i32> %image, i32 0, i32 0)
  %sum = fadd float %a, %b
  call void @elsewhere(float %sum)
  ret void
}
