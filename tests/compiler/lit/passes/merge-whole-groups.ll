; Loads of several channels, each under a branch, merge for waves in which every lane takes them all.
; REQUIRES: gfx1201
; RUN: %opt -passes=hipimage-merge-samples %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

declare <2 x float> @llvm.amdgcn.image.load.2dmsaa.v2f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)

; CHECK-LABEL: @two_channels_of_three_samples(
; CHECK: [[SKIPPING:%.*]] = call i64 @llvm.amdgcn.ballot
; CHECK: [[WHOLE:%.*]] = icmp eq i64 [[SKIPPING]], 0
; CHECK: br i1 [[WHOLE]]
; CHECK: @llvm.amdgcn.image.msaa.load.2dmsaa{{.*}}(i32 1,
; CHECK: @llvm.amdgcn.image.msaa.load.2dmsaa{{.*}}(i32 2,
; CHECK-COUNT-3: @llvm.amdgcn.image.load.2dmsaa{{.*}} !hipimage.fallback
; CHECK-NOT: call {{.*}}@llvm.amdgcn.image
define <2 x float> @two_channels_of_three_samples(<8 x i32> %image, i32 %x, i1 %b, i1 %c) #0 {
entry:
  %s0 = call <2 x float> @llvm.amdgcn.image.load.2dmsaa.v2f32.i32(i32 3, i32 %x, i32 0, i32 0, <8 x i32> %image, i32 0, i32 0)
  br i1 %b, label %second, label %middle
second:
  %s1 = call <2 x float> @llvm.amdgcn.image.load.2dmsaa.v2f32.i32(i32 3, i32 %x, i32 0, i32 1, <8 x i32> %image, i32 0, i32 0)
  %sum1 = fadd <2 x float> %s0, %s1
  br label %middle
middle:
  %sum = phi <2 x float> [ %s0, %entry ], [ %sum1, %second ]
  br i1 %c, label %third, label %end
third:
  %s2 = call <2 x float> @llvm.amdgcn.image.load.2dmsaa.v2f32.i32(i32 3, i32 %x, i32 0, i32 2, <8 x i32> %image, i32 0, i32 0)
  %sum2 = fadd <2 x float> %sum, %s2
  br label %end
end:
  %result = phi <2 x float> [ %sum, %middle ], [ %sum2, %third ]
  ret <2 x float> %result
}

attributes #0 = { "target-cpu"="gfx1201" }
