// Sets a contender up for a scene, so that it can be launched and judged.
#pragma once

#include <functional>
#include <hipimage/hipimage.hpp>
#include <memory>

#include "support/device_array.hpp"
#include "texels.hpp"
#include "workloads.hpp"

namespace timing {

using Memory = testing_support::DeviceArray<char>;

struct Scene {
  std::string work;  // resolve, bilinear, trilinear or volume, as in the kernels' names
  hipimage::ImageDesc input;
  View view;
  Size block;
  float tolerance;

  std::string format_name() const { return hipimage::format_info(input.format).name; }
  size_t texel_bytes() const { return hipimage::format_info(input.format).bytes; }
  size_t output_bytes() const { return texel_bytes() * view.width * view.height; }
  // Without its memory.
  Source source() const;
  size_t bytes() const { return output_bytes() + texel_bytes() * source().texel_count; }
};

// One input and one output.
struct Job {
  std::function<void(hipStream_t)> launch;
  std::function<void(const Memory&)> copy_output_to;
};

// Each call allocates and fills images of its own.
using Contender = std::function<Job(const Scene&)>;

// `kernel` names one in hipimage_kernels.hip, whose threads each take `rows` pixels.
Contender with_hipimage(const std::string& kernel, int rows = 1);
Contender with_hipimage_resolve();
// `kernel` names one in peer_kernels.hip, and `layout` is rows, planes or tiles.
Contender by_hand(const std::string& kernel, const std::string& layout, int rows = 1);
Contender with_texture(const std::string& kernel);

// From beside the program.
hipimage::Kernel peer_kernel(const std::string& name);
hipimage::Kernel program_kernel(const std::string& name);

// The largest error in any channel of the job's output.
float error_of(const Scene& scene, const Job& job);

}  // namespace timing
