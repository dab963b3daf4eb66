// Image instructions through LLVM's own intrinsics, with descriptors that the tests write.

#include "prelude.hpp"

using Descriptor = uint32_t __attribute__((ext_vector_type(8)));
using Words = uint32_t __attribute__((ext_vector_type(4)));
using Colour = float __attribute__((ext_vector_type(4)));
using ShortColour = _Float16 __attribute__((ext_vector_type(4)));

#define INTRINSIC(result, name, llvm_name, ...) \
  __attribute__((device)) result name(__VA_ARGS__) __asm("llvm.amdgcn." llvm_name)
#define RESOURCE Descriptor, int, int
#define SAMPLED Descriptor, Words, bool, int, int

INTRINSIC(Colour, load_mip, "image.load.mip.2darray.v4f32.i32", int, int, int, int, int, RESOURCE);
INTRINSIC(void, store_mip, "image.store.mip.2darray.v4f32.i32", Colour, int, int, int, int, int,
          RESOURCE);
INTRINSIC(void, store_red, "image.store.2d.f32.i32", float, int, int, int, RESOURCE);
INTRINSIC(ShortColour, load_short, "image.load.2d.v4f16.i16", int, short, short, RESOURCE);
INTRINSIC(void, store_sample, "image.store.2dmsaa.v4f32.i32", Colour, int, int, int, int, RESOURCE);
INTRINSIC(Colour, load_sample, "image.load.2dmsaa.v4f32.i32", int, int, int, int, RESOURCE);
INTRINSIC(int, atomic_add, "image.atomic.add.2d.i32.i32", int, int, int, RESOURCE);
INTRINSIC(int, atomic_swap_if, "image.atomic.cmpswap.2d.i32.i32", int, int, int, int, RESOURCE);
INTRINSIC(Colour, size_of, "image.getresinfo.2darray.v4f32.i32", int, int, RESOURCE);
INTRINSIC(Colour, sample_at, "image.sample.l.o.2darray.v4f32.f32", int, int, float, float, float,
          float, SAMPLED);
INTRINSIC(float, sample_implicit, "image.sample.b.cl.2darray.f32.f32.f32", int, float, float, float,
          float, float, SAMPLED);
INTRINSIC(float, sample_gradients, "image.sample.d.2darray.f32.f32.f32", int, float, float, float,
          float, float, float, float, SAMPLED);
INTRINSIC(float, sample_short, "image.sample.d.2darray.f32.f16.f16", int, _Float16, _Float16,
          _Float16, _Float16, _Float16, _Float16, _Float16, SAMPLED);
INTRINSIC(float, sample_compare, "image.sample.c.lz.2darray.f32.f32", int, float, float, float,
          float, SAMPLED);
INTRINSIC(Colour, gather, "image.gather4.lz.2darray.v4f32.f32", int, float, float, float, SAMPLED);
INTRINSIC(Colour, lod_of, "image.getlod.2d.v4f32.f32", int, float, float, SAMPLED);
INTRINSIC(float, sample_cube, "image.sample.lz.cube.f32.f32", int, float, float, float, SAMPLED);
INTRINSIC(Colour, load_texel, "struct.buffer.load.format.v4f32", Words, int, int, int, int);
INTRINSIC(void, store_texel, "struct.buffer.store.format.v4f32", Colour, Words, int, int, int, int);
INTRINSIC(int, add_to_texel, "struct.buffer.atomic.add.i32", int, Words, int, int, int, int);

// Texel (x, y) of a layer and level holds (x, y, layer, level).
KERNEL number_texels(const Descriptor* image, int level) {
  const int x = thread_id() % 8;
  const int y = thread_id() / 8;
  const int layer = group_id();
  store_mip(Colour{float(x), float(y), float(layer), float(level)}, 15, x, y, layer, level, *image,
            0, 0);
}

KERNEL read_texels(const Descriptor* image, const int* places, Colour* out) {
  const int* at = places + 4 * thread_id();
  out[2 * thread_id()] = load_mip(15, at[0], at[1], at[2], at[3], *image, 0, 0);
  out[2 * thread_id() + 1] = size_of(15, at[3], *image, 0, 0);
}

KERNEL store_first_channel(const Descriptor* image, float value, Colour* out) {
  store_red(value, 1, 1, 2, *image, 0, 0);
  *out = __builtin_convertvector(load_short(15, 1, 2, *image, 0, 0), Colour);
}

// Channel c of sample s holds 10 * s + c, plus 100 * x.
KERNEL number_samples(const Descriptor* image) {
  store_sample(Colour{0, 1, 2, 3} + float(10 * group_id() + 100 * thread_id()), 15, thread_id(), 1,
               group_id(), *image, 0, 0);
}

KERNEL read_sample(const Descriptor* image, int sample, Colour* out) {
  out[thread_id()] = load_sample(15, thread_id(), 1, sample, *image, 0, 0);
}

#if defined(__GFX11__) || defined(__GFX12__)
INTRINSIC(Colour, load_samples, "image.msaa.load.2dmsaa.v4f32.i32", int, int, int, int, RESOURCE);
constexpr int kRedOfFourSamples = 1;
#else
INTRINSIC(Colour, load_samples, "image.msaa.load.x.2dmsaa.v4f32.i32", int, int, int, int, RESOURCE);
constexpr int kRedOfFourSamples = 15;
#endif

KERNEL read_four_samples(const Descriptor* image, int first, Colour* out) {
  out[thread_id()] = load_samples(kRedOfFourSamples, thread_id(), 1, first, *image, 0, 0);
}

KERNEL count_in_image(const Descriptor* image, int* out) {
  atomic_add(2, 3, 1, *image, 0, 0);
  if (global_id() != 0) return;
  out[0] = atomic_swap_if(5, 0, 0, 0, *image, 0, 0);
  out[1] = atomic_swap_if(6, 0, 0, 0, *image, 0, 0);
}

// Four lanes stand at the corners of a square of side 1/4.
KERNEL sample_variants(const Descriptor* image, const Words* sampler, Colour* out) {
  const float u = 0.25F + 0.25F * float(thread_id() % 2);
  const float v = 0.5F + 0.25F * float(thread_id() >> 1);
  const Descriptor d = *image;
  const Words s = *sampler;
  const Colour results[] = {sample_at(15, 1 | (-2 & 63) << 8, u, v, 1, 0, d, s, false, 0, 0),
                            {sample_implicit(8, 0.5F, u, v, 0, 0, d, s, false, 0, 0),
                             sample_implicit(8, 0, u, v, 0, 2.25F, d, s, false, 0, 0),
                             sample_gradients(8, 0, 0.125F, 0.5F, 0, u, v, 0, d, s, false, 0, 0),
                             sample_short(8, 0, 0.25F, 0.125F, 0, u, v, 0, d, s, false, 0, 0)},
                            gather(2, u, v, 0, d, s, false, 0, 0),
                            {sample_compare(1, 1.5F, u, v, 0, d, s, false, 0, 0),
                             sample_short(1, 0, 0, 0, 0, u, v, 1, d, s, false, 0, 0),
                             sample_short(4, 0, 0, 0, 0, u, v, 1, d, s, false, 0, 0),
                             lod_of(15, u, v, d, s, false, 0, 0).y}};
  for (int i = 0; i < 4; ++i) out[4 * thread_id() + i] = results[i];
}

KERNEL sample_directions(const Descriptor* image, const Words* sampler, const float* directions,
                         Colour* out) {
  const float* d = directions + 3 * thread_id();
  const float scale = 1 / __builtin_fabsf(__builtin_amdgcn_cubema(d[0], d[1], d[2]));
  const float s = __builtin_amdgcn_cubesc(d[0], d[1], d[2]) * scale + 1.5F;
  const float t = __builtin_amdgcn_cubetc(d[0], d[1], d[2]) * scale + 1.5F;
  const float face = __builtin_amdgcn_cubeid(d[0], d[1], d[2]) + 8;
  out[thread_id()] = {sample_cube(1, s, t, face, *image, *sampler, false, 0, 0),
                      sample_cube(2, s, t, face, *image, *sampler, false, 0, 0),
                      sample_cube(4, s, t, face, *image, *sampler, false, 0, 0), 0};
}

KERNEL use_texel_buffer(const Words* buffer, Colour* out) {
  out[thread_id()] = load_texel(*buffer, thread_id(), 0, 0, 0);
  store_texel(Colour{1, 0.5F, 0, 0}, *buffer, thread_id(), 0, 0, 0);
  add_to_texel(1 << 16, *buffer, thread_id(), 0, 0, 0);
}
