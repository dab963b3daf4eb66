; REQUIRES: llvm21+
; UNSUPPORTED: llvm22+
; RUN: %opt -passes=hipimage-guard-mixed %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK: @_ZN8hipimage4readEv() [[WHOLE:#[0-9]]]
define void @_ZN8hipimage4readEv() "target-cpu"="gfx1100" {
  ret void
}

; CHECK: @users_own() [[WHOLE]]
define void @users_own() "target-cpu"="gfx1100" {
  ret void
}

; CHECK: attributes [[WHOLE]] = {{.*}}"target-features"="-real-true16"
