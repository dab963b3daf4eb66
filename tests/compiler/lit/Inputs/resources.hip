// Kernels whose table must be the same however they are compiled.
#include <hipimage/device.hpp>

using namespace hipimage;

struct Material {
  float gain;
  Image2D<float4> maps[2];
  Sampler sampler;
  float* weights;
};

constexpr Sampler kLinear({.filter = Filter::Linear});

static __device__ __attribute__((noinline)) float shade(const Material& material, Sampler sampler) {
  return material.maps[1].sample(sampler, {0.5F, 0.5F}).x;
}

// TABLE-LABEL: nested (
// TABLE-NEXT: write_image 0 argument 0 Image3D<
// TABLE-NEXT: read_image 0 argument 2 Image2D<float4>
// TABLE-NEXT: read_image 1 argument 2 Image2D<float4>
// TABLE-NEXT: sampler 0 argument 2
// TABLE-NEXT: buffer 0 argument 2
// TABLE-NEXT: read_image 2 argument 3 Image2DMS<
// TABLE-NEXT: read_write_image 0 argument 4 ImageBuffer<
// TABLE-NEXT: buffer 1 argument 5
// TABLE-NEXT: sampler 1 inline
// TABLE-NEXT: sampler 2 inline
// TABLE-NEXT: sampler 3 inline
// TABLE-NOT: inline
extern "C" __global__ void nested(Image3D<int, Access::Write>, char, Material material,
                                  Image2DMS<format::R32Float>, ImageBuffer<int, Access::ReadWrite>,
                                  float* out) {
  constexpr Sampler kSameAsLinear({.filter = Filter::Linear});
  constexpr Sampler kRepeat({.address = Address::Repeat});
  out[0] = shade(material, kLinear) + shade(material, kRepeat) + shade(material, kSameAsLinear) +
           shade(material, Sampler({.lod_bias = 1})) + shade(material, material.sampler);
}

// TABLE-LABEL: no_images (
// TABLE-NEXT: buffer 0 argument 1
extern "C" __global__ void no_images(int value, int* out) { *out = value; }

// TABLE-LABEL: fill<{{.*}} (
// TABLE-NEXT: write_image 0 argument 0 Image1D<uint2
template <class T>
__global__ void fill(Image1D<T, Access::Write> image, T value) {
  image.store(0, value);
}
template __global__ void fill<uint2>(Image1D<uint2, Access::Write>, uint2);
