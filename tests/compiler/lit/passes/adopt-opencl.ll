; RUN: %opt -passes=hipimage-adopt-opencl %s | FileCheck %s
; Without the header's marker, the kernel keeps an OpenCL runtime's convention.
; RUN: sed s/__hipimage_opencl/other/ %s | %opt -passes=hipimage-adopt-opencl | FileCheck %s --check-prefix=STOCK

target triple = "amdgcn-amd-amdhsa"

; CHECK: @sampler = private addrspace(4) constant [5 x i32]
; CHECK: @k(ptr addrspace(4) byref({ [96 x i8], [0 x {{.*}}) align 8 %image, ptr addrspace(4) byref({ [24 x i8], {{.*}}) align 4 %given)
; CHECK-NEXT: call void @use(ptr addrspace(4) @sampler)
; CHECK: !{!"hipimage_handle", !"hipimage_handle"}
; STOCK: @k(ptr addrspace(4) %image, ptr addrspace(4) %given)
; STOCK: !{!"image2d_t", !"sampler_t"}
define amdgpu_kernel void @k(ptr addrspace(4) %image, ptr addrspace(4) %given) !kernel_arg_base_type !{!"image2d_t", !"sampler_t"} {
  %literal = call ptr addrspace(4) @__translate_sampler_initializer(i32 36)
  call void @use(ptr addrspace(4) %literal)
  ret void
}

define weak void @__hipimage_opencl() {
  ret void
}
declare ptr addrspace(4) @__translate_sampler_initializer(i32)
declare void @use(ptr addrspace(4))
