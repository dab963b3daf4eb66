// One workload on one frame: its output, its launch, and the check of its result.
#pragma once

#include <string>

#include "frame.hpp"
#include "support/device_array.hpp"

namespace msaa {

struct Workload {
  std::string title;
  std::string kernel;  // without its sample count
  hipimage::Format output;
  float diameter;
  // What it has to read of each sample, and beside that of each pixel.
  int bytes_per_sample, bytes_per_pixel;
};

const std::vector<Workload>& workloads();

class Job {
 public:
  Job(const Workload& workload, const Frame& frame);

  hipimage::Bindings bind(const hipimage::Kernel& kernel) const;
  void launch(const hipimage::Kernel& kernel, const hipimage::Bindings& bindings) const;
  // Runs the kernel, and throws unless its result is the host's.
  void check(const hipimage::Kernel& kernel) const;
  // The least that any kernel must read and write.
  double bytes_moved() const;

 private:
  const Workload& workload_;
  const Frame& frame_;
  hipimage::Image out_;
  testing_support::DeviceArray<unsigned> pixels_;
  std::vector<float4> expected_;
  std::vector<unsigned> expected_pixels_;
};

}  // namespace msaa
