// For ROCm 6's device libraries used through HIP 5.2's headers, as conda-forge's have to be. Those
// headers build __syncthreads and __threadfence on a function that the libraries no longer have.
// The build includes this file ahead of every source for such a stack.
#pragma once

#if defined(__HIP_DEVICE_COMPILE__)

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

#endif
