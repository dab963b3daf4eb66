; REQUIRES: llvm21+
; RUN: llc -mcpu=gfx11-generic --amdhsa-code-object-version=6 %s -o - | FileCheck %s --check-prefix=STOCK
; RUN: %opt -passes=hipimage-guard-nearest %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: llc -mcpu=gfx11-generic --amdhsa-code-object-version=6 %t.ll -o - | FileCheck %s --check-prefix=GUARDED

target triple = "amdgcn-amd-amdhsa"

; CHECK: @two_samples({{.*}}) [[GUARD:#[0-9]]]
; STOCK: image_sample
; STOCK-NOT: s_waitcnt vmcnt
; STOCK: image_sample
; GUARDED: image_sample
; GUARDED: s_waitcnt vmcnt(0)
; GUARDED: image_sample
define float @two_samples(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %x, i1 %again) #0 {
entry:
  %first = call float @llvm.amdgcn.image.sample.lz.1d.f32.f32(i32 1, float %x, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  br i1 %again, label %then, label %end
then:
  %second = call float @llvm.amdgcn.image.sample.lz.1d.f32.f32(i32 2, float %x, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  br label %end
end:
  %texel = phi float [ %first, %entry ], [ %second, %then ]
  %result = fadd float %texel, %x
  ret float %result
}

; CHECK: @unrelated() [[PLAIN:#[0-9]]]
define void @unrelated() #0 {
  ret void
}

declare float @llvm.amdgcn.image.sample.lz.1d.f32.f32(i32, float, <8 x i32>, <4 x i32>, i1, i32, i32)

; CHECK-DAG: [[GUARD]] = { "target-cpu"="gfx11-generic" "target-features"="+point-sample-accel" }
; CHECK-DAG: [[PLAIN]] = { "target-cpu"="gfx11-generic" }
attributes #0 = { "target-cpu"="gfx11-generic" }
