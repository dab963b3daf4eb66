; RUN: %opt -passes=hipimage-inline-readers,always-inline,verify %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

define internal i32 @reads(i32 %format) {
  %word = call i32 asm "hipimage.common_word", "=r,r,r"(i32 %format, <2 x i32> <i32 9, i32 27>)
  ret i32 %word
}

define internal i32 @wraps(i32 %format) {
  %word = call i32 @reads(i32 %format)
  ret i32 %word
}

define internal i32 @kept_apart(i32 %format) noinline {
  %word = call i32 @reads(i32 %format)
  ret i32 %word
}

define internal i32 @reads_nothing(i32 %format) {
  ret i32 %format
}

; CHECK-LABEL: @small(
; CHECK-NEXT: hipimage.common_word
; CHECK-NEXT: call i32 @kept_apart(
; CHECK-NEXT: call i32 @reads_nothing(
define amdgpu_kernel void @small(i32 %format) {
  %a = call i32 @wraps(i32 %format)
  %b = call i32 @kept_apart(i32 %a)
  %c = call i32 @reads_nothing(i32 %b)
  ret void
}

; Inlining would never end.
; CHECK-LABEL: @recurses(
; CHECK: call void @recurses(
define void @recurses(i32 %format) {
  %word = call i32 @reads(i32 %format)
  call void @recurses(i32 %word)
  ret void
}
