; REQUIRES: gfx1201
; RUN: %opt -passes=hipimage-guard-llvm-merging %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: llc -mcpu=gfx1201 %t.ll -o - | FileCheck %s --check-prefix=ASM --implicit-check-not=image_msaa_load

target triple = "amdgcn-amd-amdhsa"

; LLVM would read red for both.
; CHECK: @different_masks({{.*}}) #0
; ASM-LABEL: different_masks:
; ASM-DAG: image_load {{.*}} dmask:0x1
; ASM-DAG: image_load {{.*}} dmask:0x2
define float @different_masks(<8 x i32> inreg %d, i32 %x) #0 {
  %a = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 2, i32 %x, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  %sum = fadd float %a, %b
  ret float %sum
}

; LLVM would crash.
; CHECK: @status_words({{.*}}) #0
; ASM-LABEL: status_words:
; ASM-COUNT-2: image_load {{.*}} tfe
define i32 @status_words(<8 x i32> inreg %d, i32 %x) #0 {
  %a = call { float, i32 } @llvm.amdgcn.image.load.2dmsaa.sl_f32i32s.i32(i32 1, i32 %x, i32 0, i32 0, <8 x i32> %d, i32 1, i32 0)
  %b = call { float, i32 } @llvm.amdgcn.image.load.2dmsaa.sl_f32i32s.i32(i32 1, i32 %x, i32 0, i32 1, <8 x i32> %d, i32 1, i32 0)
  %a.status = extractvalue { float, i32 } %a, 1
  %b.status = extractvalue { float, i32 } %b, 1
  %both = or i32 %a.status, %b.status
  ret i32 %both
}

; CHECK: @may_inline_one({{.*}}) #0
define void @may_inline_one() #0 {
  call void @elsewhere()
  ret void
}

; CHECK: @unrelated() #1
define void @unrelated() #0 {
  ret void
}

declare void @elsewhere()
declare float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare { float, i32 } @llvm.amdgcn.image.load.2dmsaa.sl_f32i32s.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)

; CHECK: #0 = {{.*}}"target-features"="+wavefrontsize32,+msaa-load-dst-sel-bug"
; CHECK: #1 = {{.*}}"target-features"="+wavefrontsize32" }
attributes #0 = { "target-cpu"="gfx1201" "target-features"="+wavefrontsize32" }
