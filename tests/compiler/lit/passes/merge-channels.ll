; RUN: %opt -passes=hipimage-merge-samples,verify %s | FileCheck %s --implicit-check-not="= call"

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @second_group(
; CHECK: [[M:%.*]] = call <4 x float> @llvm.amdgcn.image.msaa.load.2dmsaa.{{.*}}(i32 2, i32 %x, i32 0, i32 4,
; CHECK-NEXT: %a = extractelement <4 x float> [[M]], i64 3
; CHECK-NEXT: %b = extractelement <4 x float> [[M]], i64 1
; CHECK-NEXT: %other_group = call float
; CHECK-NEXT: %other_pixel = call float
define void @second_group(<8 x i32> %d, i32 %x) #0 {
  %a = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 2, i32 %x, i32 0, i32 7, <8 x i32> %d, i32 0, i32 0)
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 2, i32 %x, i32 0, i32 5, <8 x i32> %d, i32 0, i32 0)
  %other_group = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 2, i32 %x, i32 0, i32 3, <8 x i32> %d, i32 0, i32 0)
  %other_pixel = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 2, i32 9, i32 0, i32 6, <8 x i32> %d, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @different_masks(
; CHECK-COUNT-2: = call float @llvm.amdgcn.image.load
define void @different_masks(<8 x i32> %d, i32 %x) #0 {
  %a = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 2, i32 %x, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  ret void
}

; Green is merged, and the first load keeps red and alpha.
; CHECK-LABEL: @one_channel_in_common(
; CHECK: [[G:%.*]] = call <4 x float> @llvm.amdgcn.image.msaa.load{{.*}}(i32 2,
; CHECK-NEXT: [[RA:%.*]] = call <2 x float> @llvm.amdgcn.image.load{{.*}}(i32 9,
; CHECK-NEXT: [[R:%.*]] = extractelement <2 x float> [[RA]], i64 0
; CHECK-NEXT: insertelement {{.*}} float [[R]], i64 0
; CHECK-NEXT: [[G0:%.*]] = extractelement <4 x float> [[G]], i64 0
; CHECK-NEXT: insertelement {{.*}} float [[G0]], i64 1
; CHECK-NEXT: [[A:%.*]] = extractelement <2 x float> [[RA]], i64 1
; CHECK-NEXT: %a = insertelement {{.*}} float [[A]], i64 2
define void @one_channel_in_common(<8 x i32> %d, i32 %x) #0 {
  %a = call <3 x float> @llvm.amdgcn.image.load.2dmsaa.v3f32.i32(i32 11, i32 %x, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 2, i32 %x, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  %c = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 2, i32 %x, i32 0, i32 2, <8 x i32> %d, i32 0, i32 0)
  ret void
}

; Two merged loads would move 14 dwords in place of 10.
; CHECK-LABEL: @too_few_samples(
; CHECK-COUNT-2: = call <2 x float> @llvm.amdgcn.image.load
define void @too_few_samples(<8 x i32> %d, i32 %x) #0 {
  %a = call <2 x float> @llvm.amdgcn.image.load.2dmsaa.v2f32.i32(i32 3, i32 %x, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  %b = call <2 x float> @llvm.amdgcn.image.load.2dmsaa.v2f32.i32(i32 3, i32 %x, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  ret void
}

; The same two loads, twice.
; CHECK-LABEL: @repeats(
; CHECK-COUNT-4: = call <2 x float> @llvm.amdgcn.image.load
define void @repeats(<8 x i32> %d, i32 %x) #0 {
  %a = call <2 x float> @llvm.amdgcn.image.load.2dmsaa.v2f32.i32(i32 3, i32 %x, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  %b = call <2 x float> @llvm.amdgcn.image.load.2dmsaa.v2f32.i32(i32 3, i32 %x, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  %c = call <2 x float> @llvm.amdgcn.image.load.2dmsaa.v2f32.i32(i32 3, i32 %x, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  %e = call <2 x float> @llvm.amdgcn.image.load.2dmsaa.v2f32.i32(i32 3, i32 %x, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @halves(
; CHECK-COUNT-2: = call <4 x half> @llvm.amdgcn.image.msaa.load
define void @halves(<8 x i32> %d, i32 %x) #0 {
  %a = call <2 x half> @llvm.amdgcn.image.load.2dmsaa.v2f16.i32(i32 3, i32 %x, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  %b = call <2 x half> @llvm.amdgcn.image.load.2dmsaa.v2f16.i32(i32 3, i32 %x, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  %c = call <2 x half> @llvm.amdgcn.image.load.2dmsaa.v2f16.i32(i32 3, i32 %x, i32 0, i32 2, <8 x i32> %d, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @other_result_types(
; CHECK: = call <4 x float> @llvm.amdgcn.image.msaa.load{{.*}}(i32 1,
; CHECK: %vector = insertelement <4 x float> undef, float %{{.*}}, i64 0
; CHECK: %integer = bitcast float %{{.*}} to i32
; CHECK: %wide_mask = extractelement <4 x float> %{{.*}}, i64 2
define void @other_result_types(<8 x i32> %d, i32 %x) #0 {
  %vector = call <4 x float> @llvm.amdgcn.image.load.2dmsaa.v4f32.i32(i32 1, i32 %x, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  %integer = call i32 @llvm.amdgcn.image.load.2dmsaa.i32.i32(i32 1, i32 %x, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  %wide_mask = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 15, i32 %x, i32 0, i32 2, <8 x i32> %d, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @status_word(
; CHECK-NEXT: %before = call { float, i32 }
; CHECK-NEXT: %plain = call float
; CHECK-NEXT: %after = call { float, i32 }
define void @status_word(<8 x i32> %d, i32 %x) #0 {
  %before = call { float, i32 } @llvm.amdgcn.image.load.2dmsaa.sl_f32i32s.i32(i32 1, i32 %x, i32 0, i32 0, <8 x i32> %d, i32 1, i32 0)
  %plain = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 1, <8 x i32> %d, i32 0, i32 0)
  %after = call { float, i32 } @llvm.amdgcn.image.load.2dmsaa.sl_f32i32s.i32(i32 1, i32 %x, i32 0, i32 2, <8 x i32> %d, i32 1, i32 0)
  ret void
}

; CHECK-LABEL: @multiple_of_four(
; CHECK: [[M:%.*]] = call <4 x float> @llvm.amdgcn.image.msaa.load{{.*}}(i32 1, i32 %x, i32 0, i32 %base,
; CHECK-NEXT: %a = extractelement <4 x float> [[M]], i64 1
; CHECK-NEXT: %b = extractelement <4 x float> [[M]], i64 3
; CHECK-NEXT: %unaligned = call float
; CHECK-NEXT: %unaligned_next = call float
define void @multiple_of_four(<8 x i32> %d, i32 %x, i32 %k) #0 {
  %base = shl i32 %k, 2
  %one = or i32 %base, 1
  %three = add i32 %one, 2
  %next = add i32 %k, 1
  %a = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 %one, <8 x i32> %d, i32 0, i32 0)
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 %three, <8 x i32> %d, i32 0, i32 0)
  %unaligned = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 %k, <8 x i32> %d, i32 0, i32 0)
  %unaligned_next = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 0, i32 %next, <8 x i32> %d, i32 0, i32 0)
  ret void
}

declare float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare <3 x float> @llvm.amdgcn.image.load.2dmsaa.v3f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare <2 x float> @llvm.amdgcn.image.load.2dmsaa.v2f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare <2 x half> @llvm.amdgcn.image.load.2dmsaa.v2f16.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare <4 x float> @llvm.amdgcn.image.load.2dmsaa.v4f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare i32 @llvm.amdgcn.image.load.2dmsaa.i32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare { float, i32 } @llvm.amdgcn.image.load.2dmsaa.sl_f32i32s.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)

attributes #0 = { "target-cpu"="gfx1201" }
