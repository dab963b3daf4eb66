// One bilinear read for each pixel, of packed and compressed formats.
#include <hipimage/device.hpp>

#include "../../runtime/src/kernels/block_decoder.hpp"

using namespace hipimage;

using Out = Image2D<format::Rgba32Float, Access::Write>;

constexpr Sampler kLinear({.filter = Filter::Linear, .normalized = false});

__device__ float2 place_of(int2 pixel, float step) { return {pixel.x * step, pixel.y * step}; }

__device__ float4 widened(float value) { return {value, 0, 0, 1}; }
__device__ float4 widened(float2 value) { return {value.x, value.y, 0, 1}; }
__device__ float4 widened(float3 value) { return {value.x, value.y, value.z, 1}; }
__device__ float4 widened(float4 value) { return value; }

template <class Source>
__device__ __forceinline__ void read(const Source& source, const Sampler& linear, const Out& out,
                                     float step) {
  const int2 pixel(threadIdx.x, threadIdx.y);
  out.store(pixel, widened(source.sample(linear, place_of(pixel, step))));
}

// What it would cost to keep only the blocks. The places lie inside the image.
template <class Exact>
__device__ void decode_at_read(const unsigned* __restrict__ blocks, int blocks_in_row, Out out,
                               float step) {
  constexpr int kWords = format_info(Exact::kFormat).bytes / 4;
  const int2 pixel(threadIdx.x, threadIdx.y);
  const float2 at = place_of(pixel, step);
  const float x = fmaxf(at.x - 0.5F, 0), y = fmaxf(at.y - 0.5F, 0), right = x - floorf(x),
              down = y - floorf(y);
  detail::blocks::Texel sum = 0;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const int column = int(x) + i % 2, row = int(y) + i / 2;
    detail::blocks::Block block = 0;
    __builtin_memcpy(&block, blocks + size_t(row / 4 * blocks_in_row + column / 4) * kWords,
                     sizeof(unsigned) * kWords);
    sum += detail::blocks::decode(Exact::kFormat, block, row % 4 * 4 + column % 4) *
           ((i % 2 != 0 ? right : 1 - right) * (i / 2 != 0 ? down : 1 - down));
  }
  out.store(pixel, {sum.x, sum.y, sum.z, sum.w});
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define READS(F, T, kLayout)                                                                      \
  extern "C" __global__ void exact_##F(Image2D<format::F, Access::Read, kLayout> source, Out out, \
                                       float step) {                                              \
    read(source, kLinear, out, step);                                                             \
  }                                                                                               \
  extern "C" __global__ void any_##F(Image2D<T, Access::Read, kLayout> source, Out out,           \
                                     float step, Sampler linear) {                                \
    read(source, linear, out, step);                                                              \
  }
#define COMPRESSED(F, T)                                                                           \
  READS(F, T, Layout::Native)                                                                      \
  extern "C" __global__ void at_read_##F(const unsigned* __restrict__ blocks, Out out, float step, \
                                         int blocks_in_row) {                                      \
    decode_at_read<format::F>(blocks, blocks_in_row, out, step);                                   \
  }
// NOLINTEND(bugprone-macro-parentheses)

READS(Rgba8Unorm, float4, Layout::Plain)
READS(Rgb8Unorm, float3, Layout::Plain)
COMPRESSED(Bc1Unorm, float4)
COMPRESSED(Bc2Unorm, float4)
COMPRESSED(Bc3Unorm, float4)
COMPRESSED(Bc4Unorm, float)
COMPRESSED(Bc5Unorm, float2)
COMPRESSED(Bc6hUfloat, float3)
COMPRESSED(Bc7Unorm, float4)
