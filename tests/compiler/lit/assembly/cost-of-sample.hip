// A 2D sample takes no more instructions than HIP's tex2D. Neither kernel has a branch.
// RUN: %assembly -O3 --offload-arch=%gpu %s | awk -f %S/../Inputs/compare_lengths.awk

#include <hipimage/device.hpp>

extern "C" __global__ void ours(hipimage::Image2D<float4> image, hipimage::Sampler sampler,
                                const float2* at, float4* out) {
  out[threadIdx.x] = image.sample(sampler, at[threadIdx.x]);
}

extern "C" __global__ void stock(hipTextureObject_t texture, const float2* at, float4* out) {
  out[threadIdx.x] = tex2D<float4>(texture, at[threadIdx.x].x, at[threadIdx.x].y);
}
