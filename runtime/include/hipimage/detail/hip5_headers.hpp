// For ROCm 6's compiler and device libraries used through HIP 5.2's headers, as conda-forge's have
// to be. The build includes this file ahead of every source for such a stack.
#pragma once

// hrcp and h2rcp call these, which clang's own headers have dropped.
#if defined(__HIP__) && __clang_major__ >= 22
typedef _Float16 __hipimage_halves __attribute__((ext_vector_type(2)));

__attribute__((device)) inline __hipimage_halves __llvm_amdgcn_rcp_2f16(__hipimage_halves x) {
  return _Float16(1) / x;
}

__attribute__((device)) inline _Float16 __llvm_amdgcn_rcp_f16(_Float16 x) {
  return _Float16(1) / x;
}
#endif

#if defined(__HIP_DEVICE_COMPILE__)

// __syncthreads and __threadfence call a function that the device libraries no longer have.
#define HIPIMAGE_FENCE_IN(scope_name)                              \
  switch (order) {                                                 \
    case __ATOMIC_RELAXED:                                         \
      return;                                                      \
    case __ATOMIC_ACQUIRE:                                         \
      return __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, scope_name); \
    case __ATOMIC_RELEASE:                                         \
      return __builtin_amdgcn_fence(__ATOMIC_RELEASE, scope_name); \
    default:                                                       \
      return __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, scope_name); \
  }

__attribute__((device, always_inline)) inline void __hipimage_fence(
    unsigned, int order, int scope) __asm__("__atomic_work_item_fence");

__attribute__((device, always_inline)) inline void __hipimage_fence(unsigned, int order,
                                                                    int scope) {
  if (scope == __OPENCL_MEMORY_SCOPE_ALL_SVM_DEVICES) HIPIMAGE_FENCE_IN("")
  if (scope == __OPENCL_MEMORY_SCOPE_DEVICE) HIPIMAGE_FENCE_IN("agent")
  HIPIMAGE_FENCE_IN("workgroup")
}

#undef HIPIMAGE_FENCE_IN

// atomicInc and atomicDec each declare, and then call, an intrinsic that LLVM no longer has. The
// first word between the brackets tells the declaration from the call.
#define __builtin_amdgcn_atomic_inc(first, ...) __hipimage_inc_##first, __VA_ARGS__)
#define __builtin_amdgcn_atomic_dec(first, ...) __hipimage_dec_##first, __VA_ARGS__)
#define __hipimage_inc_unsigned __hipimage_unused_inc(unsigned
#define __hipimage_dec_unsigned __hipimage_unused_dec(unsigned
#define __hipimage_inc_address __hipimage_atomic_inc(address
#define __hipimage_dec_address __hipimage_atomic_dec(address

__attribute__((device)) inline unsigned __hipimage_atomic_inc(unsigned* address, unsigned limit,
                                                              int, int, bool) {
  return __builtin_amdgcn_atomic_inc32(address, limit, __ATOMIC_RELAXED, "agent");
}

__attribute__((device)) inline unsigned __hipimage_atomic_dec(unsigned* address, unsigned limit,
                                                              int, int, bool) {
  return __builtin_amdgcn_atomic_dec32(address, limit, __ATOMIC_RELAXED, "agent");
}

#endif
