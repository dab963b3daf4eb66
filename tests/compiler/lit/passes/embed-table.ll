; A second run adds nothing.
; RUN: %opt -passes=hipimage-embed-table,hipimage-embed-table %s | FileCheck %s

target datalayout = "e-i64:64-A5"
target triple = "amdgcn-amd-amdhsa"

%read = type { [12 x i64], [0 x [760209281088 x i8]] }
%mixed = type { i8, ptr }

; CHECK: @__hipimage_bindings_{{[0-9A-F]+}} = weak_odr protected addrspace(4) constant
; magic, version, size, arguments, resources, samplings, symbol length, argument bytes
; CHECK-SAME: [i32 1735223656, i32 1, i32 252, i32 4, i32 4, i32 1, i32 1, i32 128,
; Each argument's offset, size and flags.
; CHECK-SAME: i32 0, i32 1, i32 1, i32 8, i32 96, i32 0, i32 104, i32 16, i32 1, i32 120, i32 8, i32 0,
; Each resource's type, ID, argument, offset, usage and words.
; CHECK-SAME: i32 69696, i32 0, i32 1, i32 8, i32 0, i32 1, i32 0, i32 0, i32 0, i32 0,
; CHECK-SAME: i32 5, i32 0, i32 2, i32 112, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0,
; CHECK-SAME: i32 5, i32 1, i32 3, i32 120, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0,
; CHECK-SAME: i32 3, i32 0, i32 -1, i32 0, i32 2, i32 11, i32 12, i32 13, i32 14, i32 1,
; The image is sampled with the inline sampler. Then "k".
; CHECK-SAME: i32 0, i32 3, i32 107], section ".hipimage.bindings", align 4
; CHECK-NEXT: @llvm.used = {{.*}}@__hipimage_bindings_
; CHECK-NOT: section ".hipimage.bindings"

define amdgpu_kernel void @k(i8 %byte, ptr addrspace(4) byref(%read) align 8 %image, ptr addrspace(4) byref(%mixed) align 8 %mixed, ptr addrspace(1) %out) {
  %d = load <8 x i32>, ptr addrspace(4) %image
  %v = call <4 x float> @hipimage.sample(i32 69696, <8 x i32> %d, <4 x float> zeroinitializer, <4 x i32> <i32 11, i32 12, i32 13, i32 14>, i32 1, i32 4, float 0.0, <4 x float> zeroinitializer, <4 x float> zeroinitializer, float 0.0, i32 0)
  ret void
}

declare <4 x float> @hipimage.sample(i32, <8 x i32>, <4 x float>, <4 x i32>, i32, i32, float, <4 x float>, <4 x float>, float, i32)
