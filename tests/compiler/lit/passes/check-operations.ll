; RUN: not %opt -passes=hipimage-check-operations %s 2>&1 | FileCheck %s
; RUN: not %opt -passes=hipimage-verify %s 2>&1 | FileCheck %s --check-prefix=LEFT

; CHECK: hipimage: kernel `k` uses an image operation that this plugin does not know. Use the headers and the plugin of one hipimage version
; LEFT: hipimage: kernel `k` has an image operation that was never lowered. Compile every file

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(<8 x i32> %d) "target-cpu"="gfx1030" {
  %too_few_operands = call <4 x float> @hipimage.load(i32 69776, <8 x i32> %d)
  ret void
}

declare <4 x float> @hipimage.load(i32, <8 x i32>)
