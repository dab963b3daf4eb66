#include <hipimage/device.hpp>

using namespace hipimage;

// Counters

extern "C" __global__ void keep_thirds(Counter kept, int* out) {
  const int item = int(blockIdx.x * blockDim.x + threadIdx.x);
  if (item % 3 == 0) out[kept.increment()] = item;
}

extern "C" __global__ void consume(Counter64 left, unsigned long long* out) {
  out[threadIdx.x] = left.decrement();
}

extern "C" __global__ void own_counter(const Counter* counters, int* out) {
  for (unsigned round = 0; round <= threadIdx.x % 2; ++round) {
    const Counter counter = counters[threadIdx.x % 3];
    out[100 * (threadIdx.x % 3) + counter.increment()] += counter.id();
  }
}

extern "C" __global__ void move_one(Counter from, Image2D<float>, Counter to, int* out) {
  from.decrement();
  to.increment();
  *out = 10 + to.id();
}

// Buffers and images that may overlap

extern "C" __global__ void promised(const int* __restrict__ a, const int* __restrict__ b,
                                    int* __restrict__ out) {
  *out = *a + *b;
}

extern "C" __global__ void doubling(const int* in, int* out, int count) {
  for (int i = 0; i < count; ++i) out[i] = 2 * in[i];
}

static __device__ __attribute__((noinline)) float exchange(float value) {
  __shared__ float tile[64];
  tile[threadIdx.x] = value;
  __syncthreads();
  value = tile[63 - threadIdx.x];
  __syncthreads();
  return value;
}

extern "C" __global__ void weigh(const float* weights, int count, float* out) {
  auto value = float(threadIdx.x);
  for (int i = 0; i < count; ++i) value = exchange(value) * weights[i];
  out[threadIdx.x] = value;
}

extern "C" __global__ void copy_layer(Image2DArray<float> from,
                                      Image2DArray<float, Access::Write> to) {
  to.store({0, 0}, 0, from.load({0, 0}, 0));
}

extern "C" __global__ void copy_texel(Image2D<float> from, Image2D<float, Access::Write> to,
                                      float* __restrict__ out) {
  *out = from.load({0, 0});
  to.store({0, 0}, 1);
}

// Channels and queries

extern "C" __global__ void two_channels(Image2D<float4> image, Sampler sampler, float* out) {
  float4 sum(0, 0, 0, 0);
  for (int x = 0; x < image.width(); ++x) sum += image.load({x, 0});
  out[0] = sum.y;
  out[1] = sum.w;
  out[2] = image.gather(sampler, {0.5F, 0.5F}, 2).y;
}

extern "C" __global__ void levels_in_a_loop(Image2D<float> image, int count, float* out) {
  const float2 at(float(threadIdx.x & 1) / 4, float(threadIdx.x >> 1) / 4);
#pragma nounroll
  for (int i = 0; i < count; ++i) out[4 * i + threadIdx.x] = image.query_lod(Sampler(), at).y;
}

// IDs of captures

template <class Body>
__global__ void run_body(Image2D<float>, Body body, int* out) {
  *out = body();
}

inline __host__ __device__ auto capture(Image2D<float> image, Sampler sampler) {
  return [image, sampler] { return 10 * image.id() + sampler.id() + image.width(); };
}
template __global__ void run_body(Image2D<float>, decltype(capture({}, Sampler())), int*);
