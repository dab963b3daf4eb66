// Code without images gives the same bytes with and without the hook.
// RUN: grep -v '^//' %s > %t.hip
// RUN: %hiprtc %t.stock.co %t.hip -- --offload-arch=gfx1030
// RUN: %hooked %hiprtc %t.hooked.co %t.hip -- --offload-arch=gfx1030
// RUN: llvm-objdump -s -j .text -j .rodata -j .note %t.stock.co | tail -n +3 > %t.stock
// RUN: llvm-objdump -s -j .text -j .rodata -j .note %t.hooked.co | tail -n +3 | diff - %t.stock
// RUN: llvm-readelf -S %t.hooked.co | FileCheck %s --check-prefix=STOCK
// STOCK-NOT: bindings

// Including the header adds a table and changes no instruction.
// RUN: %hooked %hiprtc %t.header.co %t.hip -- --offload-arch=gfx1030 -include hipimage/device.hpp
// RUN: llvm-objcopy --dump-section .text=%t.stock.text %t.stock.co
// RUN: llvm-objcopy --dump-section .text=%t.header.text %t.header.co
// RUN: cmp %t.stock.text %t.header.text
// RUN: %hipimage inspect %t.header.co | FileCheck %s
// CHECK: buffer 0 argument 0

extern "C" __global__ void wave(float* values, int count) {
  for (int i = threadIdx.x; i < count; i += blockDim.x) values[i] = sinf(values[i]) * 3 + 1;
}
