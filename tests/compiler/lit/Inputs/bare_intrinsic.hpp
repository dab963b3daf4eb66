#pragma once

using Words = int __attribute__((ext_vector_type(8)));
__device__ float bare_load(int, int, int, int, Words, int,
                           int) __asm__("llvm.amdgcn.image.load.2dmsaa.f32.i32");

extern "C" __global__ void red_red_green(Words image, int x, float* out) {
  *out = bare_load(1, x, 0, 0, image, 0, 0) + bare_load(1, x, 0, 1, image, 0, 0) +
         bare_load(2, x, 0, 2, image, 0, 0);
}
