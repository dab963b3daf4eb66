; RUN: %opt -passes=hipimage-lower %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @append(
; CHECK: elect:
; CHECK: [[PEERS:%.*]] = call i32 @llvm.amdgcn.ballot.i32
; CHECK: lead:
; CHECK: [[COUNT:%.*]] = call i32 @llvm.ctpop.i32(i32 [[PEERS]])
; CHECK: atomicrmw add ptr addrspace(1) {{.*}}, i32 [[COUNT]] syncscope("agent") monotonic
; CHECK: call i32 @llvm.amdgcn.mbcnt.lo(i32 [[PEERS]], i32 0)
define i64 @append(<2 x i32> %counter) "target-cpu"="gfx1030" {
  %slot = call i64 @hipimage.count(i32 81924, <2 x i32> %counter, i32 0)
  ret i64 %slot
}

; CHECK-LABEL: @consume_in_a_wide_wave(
; CHECK: @llvm.amdgcn.ballot.i64
; CHECK: [[LESS:%.*]] = sub i64 0,
; CHECK: atomicrmw add ptr addrspace(1) {{.*}}, i64 [[LESS]]
; CHECK: @llvm.amdgcn.mbcnt.hi
define i64 @consume_in_a_wide_wave(<2 x i32> %counter) "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" {
  %slot = call i64 @hipimage.count(i32 147460, <2 x i32> %counter, i32 1)
  ret i64 %slot
}

declare i64 @hipimage.count(i32, <2 x i32>, i32)
