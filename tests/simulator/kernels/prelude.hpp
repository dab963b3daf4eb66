// The little that the test kernels need of HIP's headers, which would treble their compile time.
#pragma once

#include <stdint.h>

#ifdef __HIP__
#define DEVICE __attribute__((device)) inline
#define KERNEL extern "C" __attribute__((global)) void
#define SHARED __attribute__((shared))

DEVICE uint32_t thread_id() { return __builtin_amdgcn_workitem_id_x(); }
DEVICE uint32_t group_id() { return __builtin_amdgcn_workgroup_id_x(); }
DEVICE uint32_t global_id() {
  return group_id() * __builtin_amdgcn_workgroup_size_x() + thread_id();
}
DEVICE uint32_t lane_id() {
  return __builtin_amdgcn_mbcnt_hi(~0U, __builtin_amdgcn_mbcnt_lo(~0U, 0));
}

DEVICE void sync_group() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
#else
#define DEVICE inline
#endif
