#include <hipimage/device.hpp>

using namespace hipimage;
using In = Image2D<float4>;

#define KERNEL extern "C" __global__ void

KERNEL eight_images(In a, In b, In c, In d, In e, In f, In g, In h, float* out) {
  *out = 0;
  for (const In& image : {a, b, c, d, e, f, g, h}) *out += image.load({0, 0}).x;
}

// Each lane reads one coordinate and writes one texel.

KERNEL sample_with_argument(In image, Sampler sampler, const float2* at, float4* out) {
  out[threadIdx.x] = image.sample(sampler, at[threadIdx.x]);
}

KERNEL sample_with_constant(In image, const float2* at, float4* out) {
  constexpr Sampler kLinear({.filter = Filter::Linear});
  out[threadIdx.x] = image.sample(kLinear, at[threadIdx.x]);
}

KERNEL stock_tex2d(hipTextureObject_t texture, const float2* at, float4* out) {
  out[threadIdx.x] = tex2D<float4>(texture, at[threadIdx.x].x, at[threadIdx.x].y);
}
