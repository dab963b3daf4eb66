// Inline samplers are numbered in the order of the source, although clang puts the blocks around a
// loop in another order when it optimises, and although a large callee is condensed.
// RUN: %assembly -emit-llvm -O0 --offload-arch=%gpu %s | FileCheck %s
// RUN: %assembly -emit-llvm -O3 --offload-arch=%gpu %s | FileCheck %s

#include <hipimage/device.hpp>

using namespace hipimage;
using Plane = Image2D<float>;

constexpr Sampler kFirst({.address = Address::Repeat}),
    kSecond({.address = Address::MirroredRepeat}), kThird({.address = Address::ClampToBorder});

static __device__ __attribute__((noinline)) float in_and_after_loop(Plane image, int count) {
  float sum = 0;
  for (int i = 0; i < count; ++i) sum += image.sample(kFirst, {float(i), 0});
  return sum + image.sample(kSecond, {0, 0});
}

template <int kLevel>
static __device__ __attribute__((noinline)) float many_times(Plane image, int count) {
  if constexpr (kLevel == 0) {
    return in_and_after_loop(image, count);
  } else {
    return many_times<kLevel - 1>(image, 2 * count) + many_times<kLevel - 1>(image, 2 * count + 1);
  }
}

// CHECK-LABEL: @once(
// CHECK: store volatile i32 0,
// CHECK: store volatile i32 1,
// CHECK: store volatile i32 2,
extern "C" __global__ void once(Plane image, int count, float* out, volatile int* id) {
  *out = in_and_after_loop(image, count) + image.sample(kThird, {0, 0});
  *id = kFirst.id();
  *id = kSecond.id();
  *id = kThird.id();
}

// CHECK-LABEL: @condensed(
// CHECK: store volatile i32 0,
// CHECK: store volatile i32 1,
// CHECK: store volatile i32 2,
extern "C" __global__ void condensed(Plane image, int count, float* out, volatile int* id) {
  *out = many_times<12>(image, count) + image.sample(kThird, {0, 0});
  *id = kFirst.id();
  *id = kSecond.id();
  *id = kThird.id();
}
