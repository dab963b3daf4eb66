// What <hipimage/opencl.h> is built from: abi.hpp and operations.hpp as OpenCL C sees them.
#pragma once

// Tells the passes to give this file's kernels our calling convention.
__attribute__((weak)) void __hipimage_opencl(void) {}

#define HIPIMAGE_BUILTIN static inline __attribute__((overloadable, always_inline))

// The start of abi::ImageWords. The passes make each image point to one.
typedef const __constant struct {
  int descriptor[8];
  int width, height, depth, layers, levels, samples;
  uint format;
}* __hipimage_image;

#define HIPIMAGE_WORDS(image) __builtin_astype(image, __hipimage_image)

// abi::Shape.
enum {
  __hipimage_1d = 1,
  __hipimage_1d_array = 2,
  __hipimage_buffer = 3,
  __hipimage_2d = 4,
  __hipimage_2d_array = 5,
  __hipimage_3d = 6,
  __hipimage_2d_msaa = 9,
  __hipimage_2d_array_msaa = 10,
};

// op::SampleMode.
#define HIPIMAGE_LEVEL 1
#define HIPIMAGE_GRADIENTS 2

#define HIPIMAGE_OPERATION(name)                                                                  \
  __asm__("hipimage." name)                                                                       \
      __attribute__((error("hipimage: this code was compiled without the hipimage plugin. Build " \
                           "it with `hipimage cc`, or call comgr under `hipimage run`")))

float4 __hipimage_load(uint type, int8 image, int4 position, int sample) HIPIMAGE_OPERATION("load");
void __hipimage_store(uint type, int8 image, int4 position, int sample, float4 texel)
    HIPIMAGE_OPERATION("store");
float4 __hipimage_sample(uint type, int8 image, float4 position, int4 sampler, int sampler_extra,
                         uint mode, float level, float4 dx, float4 dy, float reference, int offset)
    HIPIMAGE_OPERATION("sample");

#undef HIPIMAGE_OPERATION

HIPIMAGE_BUILTIN int8 __hipimage_descriptor(__hipimage_image words) {
  typedef int8 __attribute__((aligned(4), may_alias)) Dwords;
  return *(const __constant Dwords*)words->descriptor;
}

HIPIMAGE_BUILTIN int4 __hipimage_fields(const __constant int* sampler) {
  typedef int4 __attribute__((aligned(4), may_alias)) Dwords;
  return *(const __constant Dwords*)sampler;
}

// Coordinates

HIPIMAGE_BUILTIN int4 __hipimage_widen(int at) { return (int4)(at, 0, 0, 0); }
HIPIMAGE_BUILTIN int4 __hipimage_widen(int2 at) { return (int4)(at, 0, 0); }
HIPIMAGE_BUILTIN int4 __hipimage_widen(int4 at) { return at; }
HIPIMAGE_BUILTIN float4 __hipimage_widen(float at) { return (float4)(at, 0, 0, 0); }
HIPIMAGE_BUILTIN float4 __hipimage_widen(float2 at) { return (float4)(at, 0, 0); }
HIPIMAGE_BUILTIN float4 __hipimage_widen(float4 at) { return at; }

// Which element of a coordinate is the layer. The last, which nothing reads, if there is none.
HIPIMAGE_BUILTIN int __hipimage_layer_axis(uint type) {
  const uint shape = type >> 4 & 31;
  if (shape == __hipimage_1d_array) return 1;
  return shape == __hipimage_2d_array || shape == __hipimage_2d_array_msaa ? 2 : 3;
}

// OpenCL clamps a layer. A sample that the image lacks would alias one that it has, so it is moved
// out of bounds.
HIPIMAGE_BUILTIN int4 __hipimage_place(__hipimage_image words, uint type, int4 at, int sample) {
  const int axis = __hipimage_layer_axis(type);
  at[axis] = at[axis] < 0 ? 0 : at[axis] < words->layers ? at[axis] : words->layers - 1;
  if (sample != 0 && (uint)sample >= (uint)words->samples) at.x = -1;
  return at;
}

// The texture unit clamps a layer but does not round it.
HIPIMAGE_BUILTIN float4 __hipimage_round_layer(uint type, float4 at) {
  const int axis = __hipimage_layer_axis(type);
  at[axis] = __builtin_rintf(at[axis]);
  return at;
}

// The centre of a texel in the sampler's own terms, so that its address mode and border apply.
HIPIMAGE_BUILTIN float4 __hipimage_centre(__hipimage_image words, uint type,
                                          const __constant int* sampler, int4 at) {
  const bool normalized = (sampler[0] >> 15 & 1) == 0;
  const int4 size = normalized ? (int4)(words->width, words->height, words->depth, 1) : (int4)(1);
  float4 centre =
      (__builtin_convertvector(at, float4) + 0.5f) / __builtin_convertvector(size, float4);
  const int axis = __hipimage_layer_axis(type);
  centre[axis] = at[axis];
  return centre;
}

// Formats

enum {
  __hipimage_Unorm,
  __hipimage_Snorm,
  __hipimage_Uint,
  __hipimage_Sint,
  __hipimage_Float,
  __hipimage_Srgb
};
enum { __hipimage_Rgba, __hipimage_Bgra, __hipimage_Depth };

// Among the formats that the texture unit can store.
HIPIMAGE_BUILTIN bool __hipimage_is_srgb(uint format) {
  return false
#define HIPIMAGE_FORMAT(name, number, x, y, z, w, numeric, order, gfx10, gfx11, block, ...) \
  || (__hipimage_##numeric == __hipimage_Srgb && gfx10 != 0 && block == 0 && format == number)
#include <hipimage/detail/formats.def>
      ;
}

// 0 for the packed formats that OpenCL has no name for.
HIPIMAGE_BUILTIN int __hipimage_data_type(int bits, int numeric) {
  if (bits == 5) return CLK_UNORM_SHORT_565;
  if (bits % 8 != 0) return 0;
  const int size = bits / 16;  // OpenCL numbers the sizes of a type in a row
  switch (numeric) {
    case __hipimage_Snorm:
      return CLK_SNORM_INT8 + size;
    case __hipimage_Uint:
      return CLK_UNSIGNED_INT8 + size;
    case __hipimage_Sint:
      return CLK_SIGNED_INT8 + size;
    case __hipimage_Float:
      return bits == 16 ? CLK_HALF_FLOAT : CLK_FLOAT;
    default:
      return CLK_UNORM_INT8 + size;
  }
}

HIPIMAGE_BUILTIN int __hipimage_channel_order(int channels, int numeric, int order) {
  const int srgba = 0x10C1, sbgra = 0x10C2;  // OpenCL C 1.2 has no names for these
  if (order == __hipimage_Depth) return CLK_DEPTH;
  if (channels < 4) return channels == 1 ? CLK_R : channels == 2 ? CLK_RG : CLK_RGB;
  if (numeric == __hipimage_Srgb) return order == __hipimage_Bgra ? sbgra : srgba;
  return order == __hipimage_Bgra ? CLK_BGRA : CLK_RGBA;
}

HIPIMAGE_BUILTIN int __hipimage_data_type(uint format) {
  int bits = 1, numeric = 0;
  switch (format) {
#define HIPIMAGE_FORMAT(name, number, x, y, z, w, of, ...) \
  case number:                                             \
    bits = x, numeric = __hipimage_##of;                   \
    break;
#include <hipimage/detail/formats.def>
  }
  return __hipimage_data_type(bits, numeric);
}

HIPIMAGE_BUILTIN int __hipimage_channel_order(uint format) {
  int channels = 0, numeric = 0, order = 0;
  switch (format) {
#define HIPIMAGE_FORMAT(name, number, x, y, z, w, of, in, ...) \
  case number:                                                 \
    channels = 1 + (y > 0) + (z > 0) + (w > 0);                \
    numeric = __hipimage_##of, order = __hipimage_##in;        \
    break;
#include <hipimage/detail/formats.def>
  }
  return channels != 0 ? __hipimage_channel_order(channels, numeric, order) : 0;
}

// A handle that may write sRGB carries a unorm descriptor. These are the curves of srgb.hpp.

HIPIMAGE_BUILTIN float __hipimage_power(float base, float exponent) {
  return __builtin_exp2f(exponent * __builtin_log2f(base));
}

HIPIMAGE_BUILTIN float __hipimage_encode(float linear) {
  return linear > 0.0031308f ? 1.055f * __hipimage_power(linear, 1 / 2.4f) - 0.055f
                             : 12.92f * linear;
}

HIPIMAGE_BUILTIN float __hipimage_decode(float encoded) {
  if (encoded >= 1) return 1;
  return encoded > 0.04045f ? __hipimage_power((encoded + 0.055f) * (1 / 1.055f), 2.4f)
                            : encoded * (1 / 12.92f);
}

HIPIMAGE_BUILTIN float4 __hipimage_encode(__hipimage_image words, float4 c) {
  if (!__hipimage_is_srgb(words->format)) return c;
  return (float4)(__hipimage_encode(c.x), __hipimage_encode(c.y), __hipimage_encode(c.z), c.w);
}

HIPIMAGE_BUILTIN float4 __hipimage_decode(__hipimage_image words, float4 c) {
  if (!__hipimage_is_srgb(words->format)) return c;
  return (float4)(__hipimage_decode(c.x), __hipimage_decode(c.y), __hipimage_decode(c.z), c.w);
}
