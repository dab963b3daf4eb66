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

; 256 reads are too many to inline.
; CHECK-LABEL: @large(
; CHECK-COUNT-4: call void @reads_64(
define amdgpu_kernel void @large() {
  call void @reads_64()
  call void @reads_64()
  call void @reads_64()
  call void @reads_64()
  ret void
}

define internal void @reads_64() {
  call void @reads_16()
  call void @reads_16()
  call void @reads_16()
  call void @reads_16()
  ret void
}

define internal void @reads_16() {
  call void @reads_4()
  call void @reads_4()
  call void @reads_4()
  call void @reads_4()
  ret void
}

define internal void @reads_4() {
  call i32 asm "hipimage.common_word", "=r,r,r"(i32 0, <2 x i32> <i32 9, i32 27>)
  call i32 asm "hipimage.common_word", "=r,r,r"(i32 1, <2 x i32> <i32 9, i32 27>)
  call i32 asm "hipimage.common_word", "=r,r,r"(i32 2, <2 x i32> <i32 9, i32 27>)
  call i32 asm "hipimage.common_word", "=r,r,r"(i32 3, <2 x i32> <i32 9, i32 27>)
  ret void
}
