// What the runtime's own kernels take. Host and device code share this file.
#pragma once

#include <hipimage/detail/abi.hpp>
#include <hipimage/image_desc.hpp>

namespace hipimage::detail {

struct Triple {
  int x, y, z;  // z is a z slice, a layer or a face
};

// Texels in one level of an image or, if `shape` is Absent, in plain memory.
struct Place {
  abi::ImageWords image;
  abi::Shape shape;
  Triple origin;
  abi::u64 address, row_pitch, slice_pitch;
};

// Each kernel has one thread for each pixel of `extent`.
struct Job {
  Place destination, source;
  Triple extent;
  int samples;
  int texel_bytes;            // copy
  abi::u32 color[4];          // clear
  Triple source_extent;       // downsample
  Resolve mode;               // resolve
  abi::Scalar scalar;         // resolve and convert: what the source reads as
  int channels;               // resolve
  abi::Scalar stored_scalar;  // convert
  Format compressed;          // decode
};

}  // namespace hipimage::detail
