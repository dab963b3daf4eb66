// clang-format off
// RUN: not %assembly --offload-arch=gfx1030 -O0 %s 2>&1 | FileCheck %s --implicit-check-not=error:

#include <hipimage/device.hpp>

using hipimage::Counter;

static __device__ __attribute__((noinline)) void put_back(Counter queue) { queue.increment(); }

// CHECK: resources.hip:[[@LINE+1]]:{{.*}} error: hipimage: kernel `both` both increments and decrements counter 1 (argument 2). Use one counter for each direction
__global__ void both(Counter, int, Counter queue) {
  if (queue.decrement() == 0) put_back(queue);
}

__global__ void one_each(Counter from, Counter to) {
  if (from.decrement() == 0) put_back(to);
}

template <int N>
struct Planes {
  hipimage::Image2D<float> images[N];
};

__global__ void fits(Planes<42>) {}

// CHECK: resources.hip:[[@LINE+1]]:{{.*}} error: hipimage: kernel `too_many` takes 43 handles in 4128 bytes of arguments, and the argument block holds 4096. Put handles in a device array
__global__ void too_many(Planes<43>) {}
