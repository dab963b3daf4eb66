// Each chain has 2^40 paths, so nothing that follows every path could finish.
// clang-format off
// RUN: %code_object -O0 --offload-arch=%gpu %s -o %t.co && %hipimage inspect %t.co | FileCheck %s
// RUN: %stock_assembly -emit-llvm -Xclang -disable-llvm-passes -O3 --offload-arch=%instinct %s -o %t.ll
// RUN: %opt -passes=hipimage-early -disable-output %t.ll
// RUN: %opt -passes=hipimage-drop-fallbacks,hipimage-print-resources -disable-output %t.ll | uniq | FileCheck %s --check-prefix=TRACE
// clang-format on

#include <hipimage/device.hpp>

using namespace hipimage;
using Plane = Image2D<float>;

#define HELPER static __device__ __attribute__((noinline))
constexpr int kDepth = 40;
constexpr Sampler kLinear({.filter = Filter::Linear}), kRepeat({.address = Address::Repeat});

// No two calls have the same numbers, and a constant of the kernel's decides a branch in the last.
template <int kLevel>
HELPER float sum(Plane image, const Sampler& sampler, bool repeats, int x) {
  if constexpr (kLevel == 0) {
    if (repeats) return image.sample(kRepeat, {0, 0});
    return x % 3 == 0 ? image.sample(sampler, {float(x), 0}) : 0;
  } else {
    return sum<kLevel - 1>(image, sampler, repeats, 2 * x) +
           sum<kLevel - 1>(image, sampler, repeats, 2 * x + 1);
  }
}

// CHECK-LABEL: sums (
// CHECK: sampler 0 inline
// CHECK-NOT: inline
// TRACE-LABEL: kernel sums
// TRACE-NEXT: sample: read_image 1 inline sampler 0
// TRACE-NEXT: kernel
extern "C" __global__ void sums(Plane, Plane image, float* out) {
  *out = sum<kDepth>(image, kLinear, false, int(threadIdx.x));
}

// Handles come back as results, and lie beside numbers that are written.
struct State {
  float total;
  Sampler sampler;
  Counter counter;
};

template <int kLevel>
HELPER Plane pass_on(Plane image, State& state, float* out) {
  if constexpr (kLevel == 0) {
    *out = state.total += image.sample(state.sampler, {state.total, 0});
    return image;
  } else {
    return pass_on<kLevel - 1>(pass_on<kLevel - 1>(image, state, out), state,
                               out + (size_t{1} << kLevel));
  }
}

// CHECK-LABEL: results (
// TRACE-SAME: results
// TRACE-NEXT: sample: read_image 1 sampler 1
// TRACE-NEXT: sample: read_image 1 sampler 0
// TRACE-NEXT: count: counter 0
extern "C" __global__ void results(Plane, Plane image, Sampler first, State state, float* out) {
  pass_on<kDepth>(image, state, out).sample(first, {0, 0});
  state.counter.increment();
}

// A handle that may have been replaced is no longer the argument.
template <int kLevel>
HELPER void replace(Sampler& sampler, const Sampler& other, int x) {
  if constexpr (kLevel == 0) {
    if (x == 7) sampler = other;
  } else {
    replace<kLevel - 1>(sampler, other, 3 * x);
    replace<kLevel - 1>(sampler, other, 3 * x + 1);
  }
}

// TRACE-LABEL: kernel replaced
// TRACE-NEXT: sample: read_image 0 untraced
// TRACE-NEXT: sample: read_image 0 sampler 1
extern "C" __global__ void replaced(Plane image, Sampler a, Sampler b, int x) {
  replace<kDepth>(a, b, x);
  image.sample(a, {0, 0});
  image.sample(b, {0, 0});
}

template <int kLevel>
HELPER int ask(Sampler a, Sampler b) {
  if constexpr (kLevel == 0) {
    return a.id();
  } else {
    return ask<kLevel - 1>(a, b) + ask<kLevel - 1>(b, a);
  }
}

// CHECK-LABEL: asks (
// CHECK-NEXT: sampler 0 argument 0
// CHECK-NEXT: buffer 0 argument 1
// CHECK-NEXT: sampler 1 inline
// CHECK-NEXT: sampler 2 inline
// CHECK-NOT: inline
extern "C" __global__ void asks(Sampler, int* out) { *out = ask<kDepth>(kRepeat, kLinear); }
