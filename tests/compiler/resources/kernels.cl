#include <hipimage/opencl.h>

#pragma OPENCL EXTENSION cl_khr_gl_msaa_sharing : enable

constant sampler_t kBorder = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

float4 through_helper(read_only image2d_t image, sampler_t sampler, float2 at) {
  return read_imagef(image, sampler, at);
}

kernel void samplers(char skip, read_only image2d_t image, sampler_t given, global float4* out) {
  const sampler_t none = CLK_ADDRESS_NONE | CLK_FILTER_LINEAR;
  const sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
  const sampler_t mirror =
      CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST;
  out[0] = read_imagef(image, kBorder, (int2)(-1, 0));
  out[1] = through_helper(image, none, (float2)(0.25f, 0.5f));
  out[2] = through_helper(image, repeat, (float2)(0, 0.5f));
  out[3] = read_imagef(image, mirror, (float2)(1.3f, 0.5f));
  out[4] = read_imagef(image, given, (int2)(5, 0));
  out[5] = read_imagef(image, given, (int2)(2, 0));
  out[6] = convert_float4(read_imageh(image, kBorder, (float2)(1.5f, 0.5f)));
}

kernel void shapes(read_only image1d_t row, read_only image1d_array_t rows,
                   read_only image1d_buffer_t buffer, read_only image2d_array_t planes,
                   read_only image3d_t volume, read_only image2d_array_depth_t depths,
                   read_only image2d_array_msaa_t samples, global float* out, global int* sizes) {
  out[0] = read_imagef(row, kBorder, 2.5f).x;
  out[1] = read_imagef(rows, kBorder, (float2)(0.5f, 1.6f)).x;
  out[2] = read_imagei(buffer, 3).x;
  out[3] = read_imageui(planes, kBorder, (int4)(1, 1, 9, 0)).x;
  out[4] = read_imagef(volume, (int4)(1, 2, 3, 0)).x;
  out[5] = read_imagef(depths, kBorder, (float4)(1.5f, 0.5f, 1, 0));
  out[6] = read_imagef(samples, (int4)(1, 0, 1, 0), 2).x;
  vstore4(get_image_dim(volume), 0, sizes);
  vstore4((int4)(get_image_width(buffer), get_image_array_size(rows), get_image_height(planes),
                 get_image_num_samples(samples)),
          1, sizes);
}

kernel void describe(read_only image2d_t image, global int* out) {
  out[0] = get_image_channel_order(image);
  out[1] = get_image_channel_data_type(image);
}

kernel void levels(read_only image2d_t image, sampler_t sampler, global float* out) {
  out[0] = read_imagef(image, sampler, (float2)(0.5f), 1.5f).x;
  out[1] = read_imagef(image, sampler, (float2)(0.5f), (float2)(0.5f, 0), (float2)(0, 0.5f)).x;
  out[2] = get_image_num_mip_levels(image);
}

kernel void work_items(write_only image3d_t out) {
  local int shared[4];
  shared[get_local_id(0)] = get_global_size(0) + 100 * get_num_groups(1);
  barrier(CLK_LOCAL_MEM_FENCE);
  write_imagei(out, (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0),
               (int4)(get_group_id(0), get_local_id(1), get_local_size(0) + get_global_offset(0),
                      shared[3 - get_local_id(0)]));
}

kernel void writes(write_only image2d_t srgb, read_write image2d_t both, write_only image1d_t bytes,
                   write_only image2d_depth_t depth, write_only image1d_buffer_t buffer) {
  write_imagef(srgb, (int2)(0), (float4)(0.5f));
  write_imagef(both, (int2)(0), read_imagef(both, (int2)(0)) + 0.25f);
  write_imagei(bytes, 0, (int4)(300, -300, 5, -5));
  write_imagef(depth, (int2)(0), 0.75f);
  write_imageui(buffer, 1, (uint4)(9));
}

kernel void resolve(read_only image2d_msaa_t in, write_only image2d_msaa_t out,
                    read_write image2d_msaa_depth_t depth) {
  float4 sum = 0;
  for (int s = 0; s < 4; ++s) sum += read_imagef(in, (int2)(0), s);
  write_imagef(out, (int2)(0), 1, (float4)(sum.y));
  write_imagef(out, (int2)(0), 2, (float4)(-1));
  write_imagef(depth, (int2)(0), 0, read_imagef(depth, (int2)(0), 1));
}

kernel void calls_a_kernel(sampler_t skip, read_only image2d_t image, global int* out) {
  describe(image, out);
}
