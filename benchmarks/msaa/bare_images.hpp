// Stand-ins for hipimage's handles on LLVM's bare intrinsics, so that a compiler without our
// plugin builds the same workloads. They have a handle's bytes.
#pragma once

#include <hip/hip_runtime.h>

#include <hipimage/detail/abi.hpp>

namespace msaa {

using Descriptor = int __attribute__((ext_vector_type(8)));
using Quad = float __attribute__((ext_vector_type(4)));

extern "C" {
__device__ Quad bare_load(int mask, int x, int y, int sample, Descriptor, int,
                          int) __asm("llvm.amdgcn.image.load.2dmsaa.v4f32.i32");
__device__ Quad bare_load_four_samples(int mask, int x, int y, int sample, Descriptor, int,
                                       int) __asm("llvm.amdgcn.image.msaa.load.2dmsaa.v4f32.i32");
__device__ void bare_store(Quad, int mask, int x, int y, Descriptor, int,
                           int) __asm("llvm.amdgcn.image.store.2d.v4f32.i32");
}

struct BareImage {
  __device__ int width() const { return words.width; }
  __device__ int height() const { return words.height; }
  __device__ int samples() const { return words.samples; }
  __device__ Descriptor descriptor() const {
    Descriptor result;
    __builtin_memcpy(&result, words.descriptor, sizeof result);
    return result;
  }

  hipimage::detail::abi::ImageWords words;
};

template <class T>
struct BareInput : BareImage {
  __device__ T load(int2 at, int sample) const {
    Quad texel = bare_load(15, at.x, at.y, sample, descriptor(), 0, 0);
    if constexpr (sizeof(T) == sizeof(float4)) {
      return {texel.x, texel.y, texel.z, texel.w};
    } else {
      return __builtin_bit_cast(T, float(texel.x));
    }
  }

  // One channel of samples `first` to `first` + 3.
  template <int kChannel = 0>
  __device__ Quad four_samples(int2 at, int first) const {
    return bare_load_four_samples(1 << kChannel, at.x, at.y, first, descriptor(), 0, 0);
  }
};

struct BareOutput : BareImage {
  __device__ void store(int2 at, float4 c) const {
    bare_store(Quad{c.x, c.y, c.z, c.w}, 15, at.x, at.y, descriptor(), 0, 0);
  }
};

}  // namespace msaa
