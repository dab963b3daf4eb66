; RUN: %opt -passes=hipimage-print-pointers -disable-output %s | FileCheck %s
; RUN: %opt -passes=hipimage-classify-pointers %s | FileCheck %s --check-prefix=IR

target datalayout = "p5:32:32-A5"
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: kernel classes
; CHECK-NEXT: buffer 0: read_only
; CHECK-NEXT: buffer 1: constant
; CHECK-NEXT: buffer 2: dwords
; CHECK-NEXT: buffer 3: bytes
; CHECK-NEXT: buffer 4: bytes
; CHECK-NEXT: buffer 5: unused
; CHECK-NEXT: %x: invariant
; IR-LABEL: @classes(
; IR: %x = load {{.*}} !invariant.load {{.*}} !amdgpu.noclobber
; IR: store i32 {{.*}} !hipimage.apart
define amdgpu_kernel void @classes(ptr addrspace(1) %in, ptr addrspace(4) %table, ptr addrspace(1) noalias %words, ptr addrspace(1) noalias %text, ptr addrspace(1) noalias %total, ptr addrspace(1) %spare) {
  %x = load i32, ptr addrspace(1) %in
  store i32 %x, ptr addrspace(1) %words
  store i8 0, ptr addrspace(1) %text
  %old = atomicrmw add ptr addrspace(1) %total, i32 1 monotonic
  ret void
}

; CHECK-LABEL: kernel order
; CHECK-NEXT: buffer 0: aliased
; CHECK-NEXT: buffer 1: dwords
; CHECK-NEXT: %before: unclobbered
; CHECK-NEXT: %beside: unclobbered
; CHECK-NEXT: %in_loop: unproven
; IR-LABEL: @order(
; IR: %before = load i32, ptr addrspace(1) %in, align 4, !amdgpu.noclobber
; IR: %in_loop = load i32, ptr addrspace(1) %in, align 4{{$}}
; IR-NEXT: store i32 %in_loop, ptr addrspace(1) %out, align 4{{$}}
define amdgpu_kernel void @order(ptr addrspace(1) %in, ptr addrspace(1) %out, i1 %c) {
  %before = load i32, ptr addrspace(1) %in
  br i1 %c, label %aside, label %loop
aside:
  %beside = load i32, ptr addrspace(1) %in
  ret void
loop:
  %in_loop = load i32, ptr addrspace(1) %in
  store i32 %in_loop, ptr addrspace(1) %out
  br label %loop
}

; Another wave may take the other branch, and meet this one at the barrier.
; CHECK-LABEL: kernel barrier
; CHECK: %x: unproven
define amdgpu_kernel void @barrier(ptr addrspace(1) noalias %data, i1 %c) {
  br i1 %c, label %producer, label %consumer
producer:
  store i32 1, ptr addrspace(1) %data
  call void @llvm.amdgcn.s.barrier()
  ret void
consumer:
  call void @llvm.amdgcn.s.barrier()
  %x = load i32, ptr addrspace(1) %data
  ret void
}

; The host may write the data, and then the flag.
; CHECK-LABEL: kernel waits
; CHECK: %x: unproven
define amdgpu_kernel void @waits(ptr addrspace(1) %flag, ptr addrspace(1) %data) {
  %ready = load atomic i32, ptr addrspace(1) %flag acquire, align 4
  %x = load i32, ptr addrspace(1) %data
  ret void
}

; CHECK-LABEL: kernel conflicts
; CHECK-NEXT: buffer 0: conflict
; CHECK-NEXT: buffer 1: conflict
; CHECK-NEXT: buffer 2: conflict
; CHECK-NEXT: buffer 3: read_only
; CHECK-NEXT: %lost: unproven
; CHECK-NEXT: %kept: invariant
define amdgpu_kernel void @conflicts(ptr addrspace(1) noalias %a, ptr addrspace(1) noalias %b, ptr addrspace(1) noalias %escapes, ptr addrspace(1) noalias %safe, i1 %c) {
  %either = select i1 %c, ptr addrspace(1) %a, ptr addrspace(1) %b
  store i32 0, ptr addrspace(1) %either
  call void @elsewhere(ptr addrspace(1) %escapes)
  %lost = load i32, ptr addrspace(1) %escapes
  %kept = load i32, ptr addrspace(1) %safe
  ret void
}

; An image may be a view of any buffer that is not __restrict__.
; CHECK-LABEL: kernel image_store
; CHECK: %x: unproven
define amdgpu_kernel void @image_store(ptr addrspace(1) %in, <8 x i32> %d) {
  call void @llvm.amdgcn.image.store.1d.f32.i32(float 0.0, i32 1, i32 0, <8 x i32> %d, i32 0, i32 0)
  %x = load i32, ptr addrspace(1) %in
  ret void
}

; A member of a struct, through a stack slot and a call. The helper's own load stays as it is.
; CHECK-LABEL: kernel hidden
; CHECK-NEXT: buffer 0: read_only
; CHECK-NEXT: buffer 1: bytes
; IR-LABEL: @copy_byte(
; IR-NOT: !
; IR: ret void
define amdgpu_kernel void @hidden(ptr addrspace(4) byref({ i64, ptr }) %arguments, ptr addrspace(1) noalias %out) {
  %slot = alloca ptr, addrspace(5)
  %member = getelementptr i8, ptr addrspace(4) %arguments, i64 8
  %in = load ptr, ptr addrspace(4) %member
  store ptr %in, ptr addrspace(5) %slot
  call void @copy_byte(ptr addrspace(5) %slot, ptr addrspace(1) %out)
  ret void
}

define void @copy_byte(ptr addrspace(5) %slot, ptr addrspace(1) %out) noinline {
  %in = load ptr, ptr addrspace(5) %slot
  %byte = load i8, ptr %in
  store i8 %byte, ptr addrspace(1) %out
  ret void
}

declare void @elsewhere(ptr addrspace(1))
declare void @llvm.amdgcn.s.barrier()
declare void @llvm.amdgcn.image.store.1d.f32.i32(float, i32, i32, <8 x i32>, i32, i32)
