// What is being compiled, for headers that hipcc, hiprtc, clang's CUDA mode and a plain host
// compiler all read.
#pragma once

#if defined(__HIP__) || defined(__CUDA__)
#define HIPIMAGE_GPU_LANGUAGE 1
#define HIPIMAGE_DEVICE __attribute__((device, always_inline)) inline
#define HIPIMAGE_HOST_DEVICE __attribute__((host, device, always_inline)) inline
#else
#define HIPIMAGE_GPU_LANGUAGE 0
#define HIPIMAGE_HOST_DEVICE inline
#endif

// Opens a function whose rounding matters, which -ffast-math would let the compiler change. The
// plugin exempts all our code from that flag; this serves where there is no plugin.
#if defined(__clang__)
#define HIPIMAGE_IN_THIS_ORDER _Pragma("clang fp reassociate(off)")
#else
#define HIPIMAGE_IN_THIS_ORDER
#endif

#if defined(__HIP_DEVICE_COMPILE__) || defined(__CUDA_ARCH__)
#define HIPIMAGE_DEVICE_PASS 1
#else
#define HIPIMAGE_DEVICE_PASS 0
#endif

// Before LLVM 17, lanes that alone reach a call which does not return are dropped, and never make
// it.
#if defined(__AMDGCN__) && __clang_major__ < 17
#define HIPIMAGE_TRAP() ::hipimage::detail::trap()
namespace hipimage {
namespace detail {
HIPIMAGE_DEVICE void trap() { __asm__ volatile("s_trap 2"); }
}  // namespace detail
}  // namespace hipimage
#else
#define HIPIMAGE_TRAP() __builtin_trap()
#endif

// The last member of a handle, which marks its type (abi::tag_of).
#if defined(__clang__)
#define HIPIMAGE_TAG(type)                                                                     \
  _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wzero-length-array\"") \
      __attribute__((unused)) char tag_[0][::hipimage::detail::abi::tag_of(type)] = {};        \
  _Pragma("clang diagnostic pop")
#else
#define HIPIMAGE_TAG(type) __extension__ char tag_[0][::hipimage::detail::abi::tag_of(type)] = {};
#endif

// Whether Layout::Native uses the texture unit. The Instinct GPUs lack a whole one, and NVIDIA's
// cannot be reached with a descriptor. The host's pass generates no device code, so either will do.
#if defined(__CUDA__) && !defined(__HIP__)
#define HIPIMAGE_TEXTURE_UNIT 0
#elif defined(__gfx90a__) || defined(__gfx940__) || defined(__gfx941__) || defined(__gfx942__) || \
    defined(__gfx950__) || defined(__gfx9_4_generic__) || defined(__gfx1250__) ||                 \
    defined(__gfx1251__) || defined(__gfx12_5_generic__)
#define HIPIMAGE_TEXTURE_UNIT 0
#else
#define HIPIMAGE_TEXTURE_UNIT 1
#endif
