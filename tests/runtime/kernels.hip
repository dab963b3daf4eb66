// The kernels that the runtime's tests load through Module.
#include <hipimage/device.hpp>

#include "kernels.hpp"

using hipimage::Access, hipimage::Filter, hipimage::Sampler;
namespace format = hipimage::format;

// The handles, in the layout that this file is built for.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define HANDLE(name)                          \
  template <class T, Access A = Access::Read> \
  using name = hipimage::name<T, A, hipimage::Layout::LAYOUT>
// NOLINTEND(bugprone-macro-parentheses)
HANDLE(Image1D);
HANDLE(ImageBuffer);
HANDLE(Image2D);
HANDLE(Image2DArray);
HANDLE(Image3D);
HANDLE(ImageCube);
HANDLE(Image2DMS);

#define KERNEL extern "C" __global__ void

// Binding

KERNEL report_ids(Image2D<float> a, Image2D<float, Access::Write> out, int bias, Image2DMS<float> b,
                  Image2D<unsigned, Access::ReadWrite> both, int* ids) {
  const int values[] = {a.id(), out.id(), b.id(), both.id(), b.samples(), bias};
  for (int i = 0; i < 6; ++i) ids[i] = values[i];
  out.store({0, 0}, a.load({0, 0}) + b.load({0, 0}, 1));
}

KERNEL blend(BlendInputs inputs) {
  *inputs.out = inputs.weight * inputs.images[0].load({0, 0}) + inputs.images[1].load({0, 0});
}

KERNEL count(Image2D<unsigned, Access::ReadWrite> counts) {
  counts.atomic_add({int(threadIdx.x % 2), 0}, 1);
}

KERNEL sample_integers(Image2D<unsigned> image, Sampler sampler, unsigned* out) {
  *out = image.sample(sampler, {0.5F, 0.5F});
}

KERNEL sample_cube_inline(ImageCube<float> image, float* out) {
  constexpr Sampler kTexels({.normalized = false});
  *out = image.sample(kTexels, {1, 0, 0});
}

KERNEL shadow(Image2D<float> image, Sampler sampler, float reference, float* out) {
  *out = image.sample_compare(sampler, {0.5F, 0.5F}, reference);
}

namespace filters {
template <int kRadius, class T>
__global__ void blur(T* out) {
  *out = kRadius;
}
template __global__ void blur<3, int>(int*);
}  // namespace filters

__global__ void overloaded(int* out) { *out = 1; }
__global__ void overloaded(float* out) { *out = 2; }

// One read of each shape

KERNEL sample_1d(Image1D<float4> image, Sampler s, float4 at, float4* out) {
  *out = image.sample_level(s, at.x, at.w);
}
KERNEL sample_2d(Image2D<float4> image, Sampler s, float4 at, float4* out) {
  *out = image.sample_level(s, {at.x, at.y}, at.w);
}
KERNEL sample_3d(Image3D<float4> image, Sampler s, float4 at, float4* out) {
  *out = image.sample_level(s, {at.x, at.y, at.z}, at.w);
}
KERNEL sample_2d_array(Image2DArray<float4> image, Sampler s, float4 at, float4* out) {
  *out = image.sample_level(s, {at.x, at.y}, at.z, at.w);
}
KERNEL sample_cube(ImageCube<float4> image, Sampler s, float4 at, float4* out) {
  *out = image.sample_level(s, {at.x, at.y, at.z}, at.w);
}
KERNEL gather_2d(Image2D<float4> image, Sampler s, float4 at, float4* out) {
  *out = image.gather(s, {at.x, at.y}, 0);
}
// The gradients are (at.z, 0) and (0, at.w).
KERNEL sample_grad_2d(Image2D<float4> image, Sampler s, float4 at, float4* out) {
  *out = image.sample_grad(s, {at.x, at.y}, {at.z, 0}, {0, at.w});
}

// Each lane of four is a pixel, at steps of (at.z, 0) and (0, at.w).
KERNEL query_lod_2d(Image2D<float4> image, Sampler s, float4 at, float4* out) {
  const float2 lod = image.query_lod(
      s, {at.x + at.z * float(threadIdx.x & 1), at.y + at.w * float(threadIdx.x >> 1)});
  if (threadIdx.x == 3) *out = {lod.x, lod.y, 0, 0};
}
// Each lane's coordinate is replaced by its result.
template <class Image, class Coord>
__device__ void query_lod_at(Image image, Sampler s, Coord at, float4* lanes) {
  const float2 lod = image.query_lod(s, at);
  lanes[threadIdx.x] = {lod.x, lod.y, 0, 0};
}
KERNEL lods_1d(Image1D<float> image, Sampler s, float4* lanes) {
  query_lod_at(image, s, float(lanes[threadIdx.x].x), lanes);
}
KERNEL lods_2d_array(Image2DArray<float> image, Sampler s, float4* lanes) {
  const float4 at = lanes[threadIdx.x];
  query_lod_at(image, s, float2(at.x, at.y), lanes);
}
KERNEL lods_3d(Image3D<float> image, Sampler s, float4* lanes) {
  const float4 at = lanes[threadIdx.x];
  query_lod_at(image, s, float3(at.x, at.y, at.z), lanes);
}
KERNEL lods_cube(ImageCube<float> image, Sampler s, float4* lanes) {
  const float4 at = lanes[threadIdx.x];
  query_lod_at(image, s, float3(at.x, at.y, at.z), lanes);
}
// An exact format and an inline sampler take another way through the software sampler.
KERNEL trilinear_rgba8(Image2D<format::Rgba8Unorm> image, Sampler /*unused*/, float4 at,
                       float4* out) {
  constexpr Sampler kTrilinear({.filter = Filter::Linear, .mip_filter = Filter::Linear});
  *out = image.sample_level(kTrilinear, {at.x, at.y}, at.w);
}
// The software sampler has other code for one read, a loop, a run and an inline sampler. Each lane
// reads at its own place, and `count` is 1.
static __device__ float3 beside(float4 at, int step) {
  const float lane = float(threadIdx.x + step * blockDim.x);
  // Sums of these are exact, so every kernel has the same coordinates.
  return {at.x + lane * (5 / 128.0F), at.y - lane * (3 / 128.0F), at.z + lane * (7 / 128.0F)};
}
template <class T>
__device__ float read_at(const Image2D<T>& image, const Sampler& s, float3 at) {
  return image.sample(s, {at.x, at.y});
}
template <class T>
__device__ float read_at(const Image3D<T>& image, const Sampler& s, float3 at) {
  return image.sample(s, at);
}
constexpr Sampler kWhiteBorder({.filter = Filter::Linear,
                                .address = hipimage::Address::ClampToBorder,
                                .border_color = hipimage::BorderColor::OpaqueWhite});
// NOLINTBEGIN(bugprone-macro-parentheses)
#define WAYS_OF_READING(shape, Image)                                                             \
  KERNEL once_##shape(Image<float> image, Sampler s, float4 at, int, float* out) {                \
    out[threadIdx.x] = read_at(image, s, beside(at, 0));                                          \
  }                                                                                               \
  KERNEL in_loop_##shape(Image<float> image, Sampler s, float4 at, int count, float* out) {       \
    for (int i = 0; i < count; ++i) out[threadIdx.x + 64 * i] = read_at(image, s, beside(at, i)); \
  }                                                                                               \
  KERNEL in_run_##shape(Image<float> image, Sampler s, float4 at, int, float* out) {              \
    for (int i = 0; i < 5; ++i) out[threadIdx.x + 64 * i] = read_at(image, s, beside(at, i));     \
  }                                                                                               \
  KERNEL exact_##shape(Image<format::R32Float> image, Sampler, float4 at, int, float* out) {      \
    out[threadIdx.x] = read_at(image, kWhiteBorder, beside(at, 0));                               \
  }
// NOLINTEND(bugprone-macro-parentheses)
WAYS_OF_READING(2d, Image2D)
WAYS_OF_READING(3d, Image3D)

KERNEL use_null(const Image2D<float4>* image, const Image2DMS<float>* multisampled, Sampler s,
                float4 at, float4* out) {
  const float4 filtered = image->sample_level(s, {at.x, at.y}, at.w);
  *out = {filtered.x, filtered.w, image->load({0, 0}).x, multisampled->load({0, 0}, 7)};
}
KERNEL shrink(Image2D<float> from, Image2D<float, Access::Write> to) {
  to.store({0, 0}, from.load({0, 0}));
}

KERNEL load_2d(Image2D<float4> image, int4 at, float4* out) {
  *out = image.load_level({at.x, at.y}, at.w);
}
KERNEL load_2d_uint(Image2D<uint4> image, int4 at, float4* out) {
  out->x = float(image.load({at.x, at.y}).x);
}
KERNEL load_2d_array(Image2DArray<float4> image, int4 at, float4* out) {
  *out = image.load_level({at.x, at.y}, at.z, at.w);
}
KERNEL load_buffer(ImageBuffer<float4> image, int4 at, float4* out) { *out = image.load(at.x); }
KERNEL load_sample(Image2DMS<float4> image, int4 at, float4* out) {
  *out = image.load({at.x, at.y}, at.w);
}
KERNEL sample_position(Image2DMS<float4> image, int4 at, float4* out) {
  float2 position = image.sample_position(at.w);
  *out = {position.x, position.y, 0, 0};
}
KERNEL channel_of_each_sample(Image2DMS<float4> image, int4 at, float4* out) {
  int2 xy(at.x, at.y);
  *out = {image.load(xy, 0).x, image.load(xy, 1).y, image.load(xy, 2).z, image.load(xy, 3).w};
}
KERNEL red_of_each_sample(Image2DMS<float4> image, int4 at, float4* out) {
  int2 xy(at.x, at.y);
  *out = {image.load(xy, 0).x, image.load(xy, 1).x, image.load(xy, 2).x, image.load(xy, 3).x};
}

KERNEL fill_layer(Image2DArray<float, Access::Write> image, int layer, float value) {
  image.store({int(threadIdx.x), int(threadIdx.y)}, layer, value);
}

// A thread for each texel of one row

#define X int(blockIdx.x * blockDim.x + threadIdx.x)
KERNEL load_row(Image2D<float4> image, float4* out) { out[X] = image.load({X, 0}); }
KERNEL reload_row(Image2D<float4, Access::ReadWrite> image, float4* out) {
  out[X] = image.load({X, 0});
}
KERNEL store_row(Image2D<float4, Access::Write> image, const float4* in) {
  image.store({X, 0}, in[X]);
}

// Code that knows only HIP's textures

#if HIPIMAGE_TEXTURE_UNIT
#define STOCK_KERNEL(name, ...) \
  KERNEL name(hipTextureObject_t texture, float4 at, float4* out) { *out = __VA_ARGS__; }
STOCK_KERNEL(stock_tex1d_fetch, tex1Dfetch<float4>(texture, int(at.x)))
STOCK_KERNEL(stock_tex1d, tex1D<float4>(texture, at.x))
STOCK_KERNEL(stock_tex2d, tex2D<float4>(texture, at.x, at.y))
STOCK_KERNEL(stock_tex3d, tex3D<float4>(texture, at.x, at.y, at.z))
#endif

struct Crowd {
  int* pointers[1025];
};

__global__ void crowded(Crowd) {}
