; RUN: %opt -passes=hipimage-bound-stack %s | FileCheck %s --implicit-check-not=norecurse

target triple = "amdgcn-amd-amdhsa"

; CHECK: Function Attrs: norecurse
; CHECK-NEXT: define void @caller()
define void @caller() {
  call void @_ZN8hipimage6detail7checked5checkEv()
  ret void
}

; CHECK: Function Attrs: norecurse
; CHECK-NEXT: define void @_ZN8hipimage6detail7checked5checkEv()
define void @_ZN8hipimage6detail7checked5checkEv() {
  call void asm sideeffect "", ""()
  ret void
}

define void @ping() {
  call void @pong()
  ret void
}

define void @pong() {
  call void @ping()
  ret void
}

define void @through_pointer(ptr %callee) {
  call void %callee()
  ret void
}

; CHECK: attributes #0 = { norecurse }
