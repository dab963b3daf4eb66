// The kernels of execution_test.cpp, which expects the same results however they are built.
#include <hipimage/device.hpp>

using namespace hipimage;

#define KERNEL extern "C" __global__ void
#define OUT_OF_LINE static __device__ __attribute__((noinline))

struct Layers {
  Image2D<float> images[3];
  Sampler samplers[2];
};

constexpr Sampler kLinear({.filter = Filter::Linear});

OUT_OF_LINE int id_by_value(Image2D<float> image) { return image.id(); }
OUT_OF_LINE int id_by_reference(const Sampler& sampler) { return sampler.id(); }

KERNEL ids(Image2D<float, Access::Write> target, Image2D<float> first, Layers layers,
           const Image2D<float>* in_memory, int* out) {
  constexpr Sampler kRepeat({.address = Address::Repeat});
  const int ids[] = {target.id(),
                     first.id(),
                     id_by_value(layers.images[2]),
                     layers.images[threadIdx.x + 1].id(),
                     in_memory->id(),
                     Image2D<float>().id(),
                     id_by_reference(layers.samplers[1]),
                     id_by_reference(kRepeat),
                     kLinear.id(),
                     Sampler({.address = Address::Repeat}).id()};
  for (int id : ids) *out++ = id;
}

union ImageOrValues {
  Image2D<float> image;
  int values[24];
};

KERNEL ids_beside_unions(ImageOrValues numbers, ImageOrValues picture, Image2D<float> last,
                         int* out) {
  for (int value : numbers.values) out[0] += value;
  out[1] = int(picture.image.load({0, 0}));
  out[2] = picture.image.id();
  out[3] = last.id();
}

// Every lane has another image and sampler.
KERNEL read_per_lane(Layers layers, const Image2D<float>* in_memory, float* out) {
  const int lane = threadIdx.x;
  out[3 * lane] = layers.images[lane % 3].load({1, 0});
  out[3 * lane + 1] = in_memory[lane % 3].sample(layers.samplers[lane % 2], {0.375F, 0.5F});
  out[3 * lane + 2] = (lane % 5 < 2 ? layers.images[0] : layers.images[2]).load({0, 0});
}

// Lane i waits for round i. The exits' side effects keep LLVM from joining them.
KERNEL read_by_exit(Image2D<float> first, Image2D<float> second, const int* choices, int* counts,
                    float* out) {
  Image2D<float> image;
  for (unsigned round = 0;; ++round) {
    if (round < threadIdx.x) {
      ++counts[threadIdx.x];
    } else if (choices[round] == 1) {
      image = first;
      counts[threadIdx.x] = -1;
      break;
    } else if (choices[round] == 2) {
      image = second;
      atomicAdd(counts + threadIdx.x, 1);
      break;
    } else {
      out[threadIdx.x] += 3;
    }
  }
  out[threadIdx.x] = image.load({0, 0});
}

KERNEL write_per_lane(const Image2D<unsigned, Access::ReadWrite>* images,
                      const ImageBuffer<unsigned, Access::ReadWrite>* buffers) {
  const int lane = threadIdx.x;
  images[lane % 2].store({lane, 1}, lane);
  images[lane % 2].atomic_add({0, 0}, lane);
  buffers[lane % 2].store(lane, buffers[lane % 2].load(lane) + 100);
}

KERNEL depth_per_lane(const Image2DMS<float4>* images, float* out) {
  const Image2DMS<float4> image = images[threadIdx.x % 2];
  float sum = 0;
  for (int s = 0; s < image.samples(); ++s) sum += image.load({0, 0}, s).y;
  out[threadIdx.x] = sum;
}

KERNEL diagonal(Image2DMS<float4> image, float4* out) {
  out[0] = {image.load({0, 0}, 0).x, image.load({0, 0}, 1).y, image.load({0, 0}, 2).z,
            image.load({0, 0}, 3).w};
  const auto all = image.load_samples<4>({0, 0});
  out[1] = {all[0].z, all[1].z, all[2].z, all[3].z};
}

KERNEL out_of_range(Image2DArray<float> layered, Image2DMS<float, Access::Write> target, int two,
                    float* out) {
  out[0] = layered.load_level({0, 0}, 1, 1);
  out[1] = layered.load({0, 0}, two);
  out[2] = layered.load({0, 0}, -1);
  out[3] = layered.load_level({0, 0}, 0, two);
  out[4] = layered.load_level({0, 0}, 0, -1);
  out[5] = layered.load_level({1, 0}, 0, 1);
  out[6] = Image2D<float>().load({0, 0});
  out[7] = float(layered.width(1) + 10 * layered.width(two));
  target.store({0, 0}, two, 9);
  target.store({0, 0}, 1, 5);
}

KERNEL srgb(Image2D<float4, Access::ReadWrite> any_format,
            Image2D<format::Bgra8Srgb, Access::Write> exact, float4* out) {
  const int x = threadIdx.x;
  out[x] = any_format.load({x, 0});
  exact.store({x, 0}, out[x]);
  any_format.store({x, 0}, {0.5F, -1, 2, 0.5F});
}

KERNEL atomics(Image2D<int, Access::ReadWrite> image, Image2D<unsigned, Access::ReadWrite> bits,
               int* earlier) {
  const int lane = threadIdx.x;
  image.atomic_add({0, 0}, lane);
  image.atomic_sub({1, 0}, 1);
  image.atomic_min({2, 0}, lane - 5);
  image.atomic_max({3, 0}, lane - 5);
  bits.atomic_or({0, 0}, 1U << lane);
  bits.atomic_and({1, 0}, ~(1U << lane));
  bits.atomic_xor({2, 0}, 3U << lane);
  bits.atomic_max({3, 0}, 0U - lane);
  if (lane != 0) return;
  earlier[0] = image.atomic_exchange({4, 0}, 40);
  earlier[1] = image.atomic_compare_exchange({4, 0}, 41, 1);
  earlier[2] = image.atomic_compare_exchange({4, 0}, 40, 42);
}

KERNEL halves(Image2D<Half4> source, Image2D<_Float16, Access::Write> target) {
  const Half4 texel = source.load({0, 0});
  target.store({0, 0}, texel.x + texel.w);
}

KERNEL positions(Image2DMS<float> image, float2* out) {
  out[threadIdx.x] = image.sample_position(threadIdx.x);
}

// Lane i looks a little off the centre of face i.
KERNEL cube_faces(ImageCubeArray<float> cubes, float layer, float step, float* out) {
  const int axis = threadIdx.x / 2;
  const float sign = threadIdx.x % 2 == 0 ? 1 : -1;
  const auto turned = [axis](float major, float a, float b) {
    return axis == 0 ? float3(major, a, b) : axis == 1 ? float3(b, major, a) : float3(a, b, major);
  };
  constexpr Sampler kBetweenLevels({.mip_filter = Filter::Linear});
  const float3 to = turned(2 * sign, 1, 0);
  out[3 * threadIdx.x] = cubes.sample(kBetweenLevels, to, layer);
  out[3 * threadIdx.x + 1] =
      cubes.sample_grad(kBetweenLevels, to, layer, turned(0, step, 0), turned(0, 0, step));
  // Moving along the direction itself changes nothing on the face.
  out[3 * threadIdx.x + 2] = cubes.sample_grad(kBetweenLevels, to, layer, to, to);
}

KERNEL biased(Image2D<float> image, float* out) {
  constexpr Sampler kBiased({.mip_filter = Filter::Linear, .lod_bias = 2});
  out[0] = image.sample_level(kBiased, {0.5F, 0.5F}, -0.5F);
  out[1] = image.sample_level(Sampler({.mip_filter = Filter::Linear, .max_lod = 1.25F}), {0, 0}, 3);
  out[2] = image.sample_level(Sampler({.mip_filter = Filter::Linear, .min_lod = 0.75F}), {0, 0}, 0);
}

// Nothing about the sampler, the channel or the offset is known until it runs.
KERNEL chosen_at_run_time(Image2D<float2> image, Address address, int channel, int offset,
                          float4* out) {
  const Sampler sampler({.address = address});
  *out = image.gather(sampler, {0.5F, 0.5F}, channel, {offset, 0});
}

// The four lanes are a 2x2 block of pixels, `step` apart.
KERNEL level_of_detail(Image2D<float> image, float step, float2* out) {
  const Sampler sampler({.filter = Filter::Linear, .mip_filter = Filter::Linear});
  out[threadIdx.x] =
      image.query_lod(sampler, {(threadIdx.x & 1) * step, (threadIdx.x >> 1) * step});
}
