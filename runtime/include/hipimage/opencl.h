// OpenCL C's image builtins, on hipimage's handles. docs/opencl.md lists them.
//
// Including this file also says that the kernels are for hipimage's runtime, and so take their
// images and samplers as handles in the argument block. `hipimage cc` includes it by itself.
#pragma once

#if !defined(__OPENCL_C_VERSION__)
#error "hipimage/opencl.h is for OpenCL C. In HIP, include hipimage/hipimage.hpp"
#endif

#pragma clang system_header

#include <hipimage/detail/opencl_operations.h>

// Ours take the place of the device library's, which expect an OpenCL runtime's objects.
#define read_imagef __hipimage_read_imagef
#define read_imageh __hipimage_read_imageh
#define read_imagei __hipimage_read_imagei
#define read_imageui __hipimage_read_imageui
#define write_imagef __hipimage_write_imagef
#define write_imageh __hipimage_write_imageh
#define write_imagei __hipimage_write_imagei
#define write_imageui __hipimage_write_imageui
#define get_image_width __hipimage_get_image_width
#define get_image_height __hipimage_get_image_height
#define get_image_depth __hipimage_get_image_depth
#define get_image_dim __hipimage_get_image_dim
#define get_image_array_size __hipimage_get_image_array_size
#define get_image_num_samples __hipimage_get_image_num_samples
#define get_image_num_mip_levels __hipimage_get_image_num_mip_levels
#define get_image_channel_data_type __hipimage_get_image_channel_data_type
#define get_image_channel_order __hipimage_get_image_channel_order

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// Texels. Each calls F(suffix, value type, value of `texel`, texel of `value`, ...).

#define HIPIMAGE_COLOR(F, ...)                                                               \
  F(f, float4, texel, value, __VA_ARGS__)                                                    \
  F(h, half4, __builtin_convertvector(texel, half4), __builtin_convertvector(value, float4), \
    __VA_ARGS__)                                                                             \
  F(i, int4, __builtin_astype(texel, int4), __builtin_astype(value, float4), __VA_ARGS__)    \
  F(ui, uint4, __builtin_astype(texel, uint4), __builtin_astype(value, float4), __VA_ARGS__)
#define HIPIMAGE_DEPTH(F, ...) F(f, float, texel.x, (float4)(value, 0, 0, 0), __VA_ARGS__)

// The bits that abi::pack() gives each.
#define HIPIMAGE_COLOR_TYPE 0
#define HIPIMAGE_DEPTH_TYPE (1 << 12 | 1 << 16)
#define HIPIMAGE_READ_TYPE 0
#define HIPIMAGE_WRITE_TYPE 1
#define HIPIMAGE_READ_WRITE_TYPE 2

// Reads and writes of one texel. A multisampled image takes a sample index after the coordinate.

#define HIPIMAGE_PIXEL_PARAMETER
#define HIPIMAGE_PIXEL_INDEX 0
#define HIPIMAGE_SAMPLE_PARAMETER , int sample
#define HIPIMAGE_SAMPLE_INDEX sample

#define HIPIMAGE_LOAD(suffix, Value, from_texel, to_texel, Image, type, Coord, UNIT)           \
  HIPIMAGE_BUILTIN Value read_image##suffix(Image image, Coord at UNIT##_PARAMETER) {          \
    __hipimage_image words = HIPIMAGE_WORDS(image);                                            \
    float4 texel =                                                                             \
        __hipimage_load(type, __hipimage_descriptor(words),                                    \
                        __hipimage_place(words, type, __hipimage_widen(at), 0), UNIT##_INDEX); \
    if (((type) & 15) != HIPIMAGE_READ_TYPE) texel = __hipimage_decode(words, texel);          \
    return from_texel;                                                                         \
  }

#define HIPIMAGE_STORE(suffix, Value, from_texel, to_texel, Image, type, Coord, UNIT)              \
  HIPIMAGE_BUILTIN void write_image##suffix(Image image, Coord at UNIT##_PARAMETER, Value value) { \
    __hipimage_image words = HIPIMAGE_WORDS(image);                                                \
    __hipimage_store(type, __hipimage_descriptor(words),                                           \
                     __hipimage_place(words, type, __hipimage_widen(at), UNIT##_INDEX),            \
                     UNIT##_INDEX, __hipimage_encode(words, to_texel));                            \
  }

// Reads through a sampler.

#define HIPIMAGE_SAMPLE_WITH(type, position, mode, lod, dx, dy)                                  \
  __hipimage_sample(type, __hipimage_descriptor(HIPIMAGE_WORDS(image)),                          \
                    __hipimage_round_layer(type, position), __hipimage_fields(HIPIMAGE_SAMPLER), \
                    HIPIMAGE_SAMPLER[4], mode, lod, dx, dy, 0, 0)
#define HIPIMAGE_SAMPLER __builtin_astype(sampler, __constant int*)

#define HIPIMAGE_FILTER(suffix, Value, from_texel, to_texel, Image, type, Int, Float, Gradient)    \
  HIPIMAGE_BUILTIN Value read_image##suffix(Image image, sampler_t sampler, Float at) {            \
    float4 texel = HIPIMAGE_SAMPLE_WITH(type, __hipimage_widen(at), 0, 0, 0, 0);                   \
    return from_texel;                                                                             \
  }                                                                                                \
  HIPIMAGE_BUILTIN Value read_image##suffix(Image image, sampler_t sampler, Int at) {              \
    float4 centre =                                                                                \
        __hipimage_centre(HIPIMAGE_WORDS(image), type, HIPIMAGE_SAMPLER, __hipimage_widen(at));    \
    float4 texel = HIPIMAGE_SAMPLE_WITH(type, centre, 0, 0, 0, 0);                                 \
    return from_texel;                                                                             \
  }                                                                                                \
  HIPIMAGE_BUILTIN Value read_image##suffix(Image image, sampler_t sampler, Float at, float lod) { \
    float4 texel = HIPIMAGE_SAMPLE_WITH(type, __hipimage_widen(at), HIPIMAGE_LEVEL, lod, 0, 0);    \
    return from_texel;                                                                             \
  }                                                                                                \
  HIPIMAGE_BUILTIN Value read_image##suffix(Image image, sampler_t sampler, Float at, Gradient dx, \
                                            Gradient dy) {                                         \
    float4 texel = HIPIMAGE_SAMPLE_WITH(type, __hipimage_widen(at), HIPIMAGE_GRADIENTS, 0,         \
                                        __hipimage_widen(dx), __hipimage_widen(dy));               \
    return from_texel;                                                                             \
  }

// Queries.

#define HIPIMAGE_QUERY(Image, Result, name, value)        \
  HIPIMAGE_BUILTIN Result get_image_##name(Image image) { \
    __hipimage_image words = HIPIMAGE_WORDS(image);       \
    return value;                                         \
  }
#define HIPIMAGE_ROW(Image)                                                          \
  HIPIMAGE_QUERY(Image, int, width, words->width)                                    \
  HIPIMAGE_QUERY(Image, int, num_mip_levels, words->levels)                          \
  HIPIMAGE_QUERY(Image, int, channel_data_type, __hipimage_data_type(words->format)) \
  HIPIMAGE_QUERY(Image, int, channel_order, __hipimage_channel_order(words->format))
#define HIPIMAGE_PLANE(Image)                       \
  HIPIMAGE_ROW(Image)                               \
  HIPIMAGE_QUERY(Image, int, height, words->height) \
  HIPIMAGE_QUERY(Image, int2, dim, (int2)(words->width, words->height))
#define HIPIMAGE_VOLUME(Image)                      \
  HIPIMAGE_ROW(Image)                               \
  HIPIMAGE_QUERY(Image, int, height, words->height) \
  HIPIMAGE_QUERY(Image, int, depth, words->depth)   \
  HIPIMAGE_QUERY(Image, int4, dim, (int4)(words->width, words->height, words->depth, 0))
#define HIPIMAGE_SAMPLES(Image) \
  HIPIMAGE_PLANE(Image) HIPIMAGE_QUERY(Image, int, num_samples, words->samples)
#define HIPIMAGE_LAYERS(Image) HIPIMAGE_QUERY(Image, size_t, array_size, words->layers)
#define HIPIMAGE_ROWS(Image) HIPIMAGE_ROW(Image) HIPIMAGE_LAYERS(Image)
#define HIPIMAGE_PLANES(Image) HIPIMAGE_PLANE(Image) HIPIMAGE_LAYERS(Image)
#define HIPIMAGE_SAMPLE_PLANES(Image) HIPIMAGE_SAMPLES(Image) HIPIMAGE_LAYERS(Image)

// The image types.

#if __OPENCL_C_VERSION__ == 200 || defined(__opencl_c_read_write_images)
#define HIPIMAGE_IF_READ_WRITE(...) __VA_ARGS__
#else
#define HIPIMAGE_IF_READ_WRITE(...)
#endif

#define HIPIMAGE_TYPE(ACCESS, shape, TEXEL) \
  (HIPIMAGE_##ACCESS##_TYPE | __hipimage_##shape << 4 | HIPIMAGE_##TEXEL##_TYPE)

#define HIPIMAGE_IMAGE(Image, shape, TEXEL, Coord, UNIT, SIZES)                                 \
  HIPIMAGE_##TEXEL(HIPIMAGE_LOAD, __read_only Image, HIPIMAGE_TYPE(READ, shape, TEXEL), Coord,  \
                   HIPIMAGE_##UNIT)                                                             \
      HIPIMAGE_##TEXEL(HIPIMAGE_STORE, __write_only Image, HIPIMAGE_TYPE(WRITE, shape, TEXEL),  \
                       Coord, HIPIMAGE_##UNIT) HIPIMAGE_##SIZES(__read_only Image)              \
          HIPIMAGE_##SIZES(__write_only Image) HIPIMAGE_IF_READ_WRITE(                          \
              HIPIMAGE_##TEXEL(HIPIMAGE_LOAD, __read_write Image,                               \
                               HIPIMAGE_TYPE(READ_WRITE, shape, TEXEL), Coord, HIPIMAGE_##UNIT) \
                  HIPIMAGE_##TEXEL(HIPIMAGE_STORE, __read_write Image,                          \
                                   HIPIMAGE_TYPE(READ_WRITE, shape, TEXEL), Coord,              \
                                   HIPIMAGE_##UNIT) HIPIMAGE_##SIZES(__read_write Image))

#define HIPIMAGE_FILTERED(Image, shape, TEXEL, Int, Float, Gradient, SIZES)                    \
  HIPIMAGE_IMAGE(Image, shape, TEXEL, Int, PIXEL, SIZES)                                       \
  HIPIMAGE_##TEXEL(HIPIMAGE_FILTER, __read_only Image, HIPIMAGE_TYPE(READ, shape, TEXEL), Int, \
                   Float, Gradient)

// clang-format off
HIPIMAGE_IMAGE(image1d_buffer_t, buffer, COLOR, int, PIXEL, ROW)
HIPIMAGE_FILTERED(image1d_t,             1d,       COLOR, int,  float,  float,  ROW)
HIPIMAGE_FILTERED(image1d_array_t,       1d_array, COLOR, int2, float2, float,  ROWS)
HIPIMAGE_FILTERED(image2d_t,             2d,       COLOR, int2, float2, float2, PLANE)
HIPIMAGE_FILTERED(image2d_array_t,       2d_array, COLOR, int4, float4, float2, PLANES)
HIPIMAGE_FILTERED(image2d_depth_t,       2d,       DEPTH, int2, float2, float2, PLANE)
HIPIMAGE_FILTERED(image2d_array_depth_t, 2d_array, DEPTH, int4, float4, float2, PLANES)
HIPIMAGE_FILTERED(image3d_t,             3d,       COLOR, int4, float4, float4, VOLUME)
#if defined(cl_khr_gl_msaa_sharing)
HIPIMAGE_IMAGE(image2d_msaa_t,             2d_msaa,       COLOR, int2, SAMPLE, SAMPLES)
HIPIMAGE_IMAGE(image2d_array_msaa_t,       2d_array_msaa, COLOR, int4, SAMPLE, SAMPLE_PLANES)
HIPIMAGE_IMAGE(image2d_msaa_depth_t,       2d_msaa,       DEPTH, int2, SAMPLE, SAMPLES)
HIPIMAGE_IMAGE(image2d_array_msaa_depth_t, 2d_array_msaa, DEPTH, int4, SAMPLE, SAMPLE_PLANES)
#endif
// clang-format on
