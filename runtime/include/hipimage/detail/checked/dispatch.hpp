// How a kernel tells its launch and its device from others.
#pragma once

#include <hipimage/detail/abi.hpp>
#include <hipimage/detail/macros.hpp>

namespace hipimage {
namespace detail {
namespace checked {

using abi::u64;

#if defined(__AMDGCN__)

__attribute__((device)) u64 dispatch_id() __asm__("llvm.amdgcn.dispatch.id");
extern const __attribute__((constant)) int kCodeObjectVersion __asm__("__oclc_ABI_version");

// The ID counts within a queue, and the packet's address tells the queue.
HIPIMAGE_DEVICE u64 launch_mark() {
  return dispatch_id() * 0x9e3779b97f4a7c15 ^ u64(__builtin_amdgcn_dispatch_ptr());
}

// The page of the queue's doorbell. The driver gives each device its own.
HIPIMAGE_DEVICE u64 device_mark() {
  using Words = const __attribute__((address_space(4))) u64*;
  constexpr int kHiddenQueue = 25, kDoorbellSignal = 2, kDoorbell = 1;
  const u64 queue = kCodeObjectVersion < 500
                        ? u64(__builtin_amdgcn_queue_ptr())
                        : Words(__builtin_amdgcn_implicitarg_ptr())[kHiddenQueue];
  return Words(Words(queue)[kDoorbellSignal])[kDoorbell] >> 12;
}

#else

HIPIMAGE_DEVICE u64 launch_mark() {
  u64 grid = 0;
#if defined(__NVPTX__)
  __asm__("mov.u64 %0, %%gridid;" : "=l"(grid));
#endif
  return grid + 1;
}

// Nothing tells a CUDA kernel its device.
HIPIMAGE_DEVICE u64 device_mark() { return 0; }

#endif

}  // namespace checked
}  // namespace detail
}  // namespace hipimage
