; RUN: %opt -passes=hipimage-read-annotations %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

@ours = private constant [18 x i8] c"hipimage.no_merge\00"
@theirs = private constant [6 x i8] c"other\00"

; CHECK: @llvm.global.annotations = appending global [1 x {{.*}} ptr @unmarked, ptr @theirs
@llvm.global.annotations = appending global [2 x { ptr, ptr }] [{ ptr, ptr } { ptr @marked, ptr @ours }, { ptr, ptr } { ptr @unmarked, ptr @theirs }], section "llvm.metadata"

; CHECK: @marked() #0 {
define amdgpu_kernel void @marked() {
  ret void
}

; CHECK: @unmarked() {
define amdgpu_kernel void @unmarked() {
  ret void
}

; CHECK: #0 = { "hipimage-no-merge" }
