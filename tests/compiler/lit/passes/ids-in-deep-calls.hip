// The calls are too many to inline for the sake of id(), yet each kernel has its own numbers.
// RUN: %assembly -emit-llvm -O3 --offload-arch=gfx1030 %s | FileCheck %s

#include <hipimage/device.hpp>

using namespace hipimage;

constexpr Sampler kLinear({.filter = Filter::Linear}), kRepeat({.address = Address::Repeat});

template <int kLevel>
static __device__ int id_of(Sampler sampler) {
  if constexpr (kLevel == 0) {
    return sampler.id();
  } else {
    return id_of<kLevel - 1>(sampler) | id_of<kLevel - 1>(sampler);
  }
}

// CHECK-LABEL: @linear_first(
// CHECK: store i32 12,
extern "C" __global__ void linear_first(Sampler, int* out) {
  *out = 10 * id_of<40>(kLinear) + id_of<40>(kRepeat);
}

// CHECK-LABEL: @linear_last(
// CHECK: store i32 102,
extern "C" __global__ void linear_last(Sampler sampler, int* out) {
  *out = 100 * id_of<40>(kRepeat) + 10 * id_of<40>(sampler) + id_of<40>(kLinear);
}
