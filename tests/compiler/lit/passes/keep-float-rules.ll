; RUN: %opt -passes=hipimage-keep-float-rules %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK: define float @_ZN8hipimage6detail5unormEf(float %code) {
; CHECK-NEXT: fdiv contract float
define float @_ZN8hipimage6detail5unormEf(float %code) "no-nans-fp-math"="true" {
  %value = fdiv fast float %code, 255.0
  ret float %value
}

; CHECK: define float @users_own(float %code) #
; CHECK-NEXT: call contract float
; CHECK-NEXT: fdiv fast float
define float @users_own(float %code) "no-nans-fp-math"="true" {
  %texel = call fast float @_ZN8hipimage6detail5unormEf(float %code)
  %third = fdiv fast float %texel, 3.0
  ret float %third
}
