// Texture code as people write it, through the drop-in and through a handle of a value type.
#include <hipimage/drop_in.hpp>

using namespace hipimage;

using Out = Image2D<format::R32Float, Access::Write>;

struct Texture {
  __device__ float operator()(float x, float y) const { return tex2D<float>(object, x, y); }
  __device__ float operator()(float x, float y, float z) const {
    return tex3D<float>(object, x, y, z);
  }
  hipTextureObject_t object;
};

template <class Read>
__device__ void one_read(Read read, float step, Out out) {
  const int x = threadIdx.x, y = threadIdx.y;
  out.store({x, y}, read(x * step, y * step));
}

template <class Read>
__device__ void box_3x3(Read read, float step, Out out) {
  const int x = threadIdx.x, y = threadIdx.y;
  float sum = 0;
  for (int j = -1; j <= 1; ++j) {
    for (int i = -1; i <= 1; ++i) sum += read((x + i) * step, (y + j) * step);
  }
  out.store({x, y}, sum);
}

template <class Read>
__device__ void ray(Read read, float step, Out out) {
  const int x = threadIdx.x, y = threadIdx.y;
  float3 at(x * step, y * step, 0);
  float sum = 0;
  for (; at.z < 1; at += float3(step / 8, step / 4, step)) sum += read(at.x, at.y, at.z);
  out.store({x, y}, sum);
}

template <class Read>
__device__ void clipped_ray(Read read, float step, Out out) {
  ray([&](float x, float y, float z) { return x < 1 && y < 1 ? read(x, y, z) : 0; }, step, out);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KERNELS(work, Source)                                                                \
  extern "C" __global__ void drop_in_##work(Texture texture, float step, Out out) {          \
    work(texture, step, out);                                                                \
  }                                                                                          \
  extern "C"                                                                                 \
      __global__ void handle_##work(Source<float> source, Sampler by, float step, Out out) { \
    work([&](auto... at) { return source.sample(by, {at...}); }, step, out);                 \
  }
// NOLINTEND(bugprone-macro-parentheses)

KERNELS(one_read, Image2D)
KERNELS(box_3x3, Image2D)
KERNELS(ray, Image3D)
KERNELS(clipped_ray, Image3D)
