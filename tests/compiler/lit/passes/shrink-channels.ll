; RUN: %opt -passes=hipimage-print-channels -disable-output %s | FileCheck %s --check-prefix=USED
; RUN: %opt -passes=hipimage-shrink-channels %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; USED: through_a_loop: %texel uses {y, w}
; CHECK-LABEL: @through_a_loop(
; CHECK: %texel = call <2 x float> @llvm.amdgcn.image.load.1d.{{.*}}(i32 10, {{.*}} !invariant.load
; CHECK: [[Y:%.*]] = extractelement <2 x float> %texel, i64 0
; CHECK: insertelement <4 x float> undef, float [[Y]], i64 1
; CHECK: [[W:%.*]] = extractelement <2 x float> %texel, i64 1
; CHECK: insertelement <4 x float> {{.*}}, float [[W]], i64 3
define float @through_a_loop(<8 x i32> %d, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <4 x float> [ zeroinitializer, %entry ], [ %more, %loop ]
  %texel = call <4 x float> @llvm.amdgcn.image.load.1d.v4f32.i32(i32 15, i32 %i, <8 x i32> %d, i32 0, i32 0), !invariant.load !{}
  %more = fadd <4 x float> %sum, %texel
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  %y = extractelement <4 x float> %more, i32 1
  %w = extractelement <4 x float> %more, i32 3
  %result = fmul float %y, %w
  ret float %result
}

; The second element of a read of y, z and w is z.
; USED: packed_mask: %texel uses {z}
; CHECK-LABEL: @packed_mask(
; CHECK: call float @llvm.amdgcn.image.load.1d.{{.*}}(i32 4,
define float @packed_mask(<8 x i32> %d, <4 x float> %other) {
  %texel = call <4 x float> @llvm.amdgcn.image.load.1d.v4f32.i32(i32 14, i32 0, <8 x i32> %d, i32 0, i32 0)
  %mixed = shufflevector <4 x float> %other, <4 x float> %texel, <2 x i32> <i32 5, i32 4>
  %result = extractelement <2 x float> %mixed, i32 0
  ret float %result
}

; USED: any_channel: %texel uses {x, y, z, w}
; CHECK-LABEL: @any_channel(
; CHECK: call <4 x float> @llvm.amdgcn.image.load.1d.{{.*}}(i32 15,
define float @any_channel(<8 x i32> %d, i32 %channel) {
  %texel = call <4 x float> @llvm.amdgcn.image.load.1d.v4f32.i32(i32 15, i32 0, <8 x i32> %d, i32 0, i32 0)
  %result = extractelement <4 x float> %texel, i32 %channel
  ret float %result
}

; CHECK-LABEL: @queries_and_buffers(
; CHECK-NOT: image.load
; CHECK: call float @llvm.amdgcn.image.getresinfo.2d.{{.*}}(i32 2,
; CHECK: call <3 x float> @llvm.amdgcn.struct.buffer.load.format
define float @queries_and_buffers(<8 x i32> %d, <4 x i32> %b) {
  %unused = call <4 x float> @llvm.amdgcn.image.load.1d.v4f32.i32(i32 15, i32 0, <8 x i32> %d, i32 0, i32 0)
  %size = call <4 x float> @llvm.amdgcn.image.getresinfo.2d.v4f32.i32(i32 15, i32 0, <8 x i32> %d, i32 0, i32 0)
  %height = extractelement <4 x float> %size, i32 1
  %texel = call <4 x float> @llvm.amdgcn.struct.buffer.load.format.v4f32(<4 x i32> %b, i32 0, i32 0, i32 0, i32 0)
  %z = extractelement <4 x float> %texel, i32 2
  %result = fadd float %height, %z
  ret float %result
}

; CHECK-LABEL: @other_masks(
; CHECK: call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.{{.*}}(i32 4,
; CHECK: call <4 x float> @llvm.amdgcn.image.msaa.load.2dmsaa.{{.*}}(i32 2,
; CHECK: call { <4 x float>, i32 } @llvm.amdgcn.image.load.1d.{{.*}}(i32 15,
define float @other_masks(<8 x i32> %d, <4 x i32> %s) {
  %texels = call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 4, float 0.0, float 0.0, <8 x i32> %d, <4 x i32> %s, i1 false, i32 0, i32 0)
  %samples = call <4 x float> @llvm.amdgcn.image.msaa.load.2dmsaa.v4f32.i32(i32 2, i32 0, i32 0, i32 0, <8 x i32> %d, i32 0, i32 0)
  %checked = call { <4 x float>, i32 } @llvm.amdgcn.image.load.1d.sl_v4f32i32s.i32(i32 15, i32 0, <8 x i32> %d, i32 1, i32 0)
  %texel = extractvalue { <4 x float>, i32 } %checked, 0
  %two = fadd <4 x float> %texels, %samples
  %three = fadd <4 x float> %two, %texel
  %result = extractelement <4 x float> %three, i32 3
  ret float %result
}

declare <4 x float> @llvm.amdgcn.image.load.1d.v4f32.i32(i32, i32, <8 x i32>, i32, i32)
declare { <4 x float>, i32 } @llvm.amdgcn.image.load.1d.sl_v4f32i32s.i32(i32, i32, <8 x i32>, i32, i32)
declare <4 x float> @llvm.amdgcn.image.getresinfo.2d.v4f32.i32(i32, i32, <8 x i32>, i32, i32)
declare <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare <4 x float> @llvm.amdgcn.image.msaa.load.2dmsaa.v4f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare <4 x float> @llvm.amdgcn.struct.buffer.load.format.v4f32(<4 x i32>, i32, i32, i32, i32)
