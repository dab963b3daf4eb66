// Lets a sample or benchmark fall back on the simulator, and read what it counted.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "programs.hpp"

namespace samples {

// The GPU that `hipimage run --sim` simulates for this process, or empty.
std::string simulated_gpu();
// Whether the simulator is writing statistics.
bool is_counting();

// Starts this program again under `hipimage run --sim --stats`, and returns its exit status.
int run_again_in_simulator(const std::vector<std::string>& arguments);
// True when HIP has no GPU that this program was built for. Call it before any HIP function.
bool needs_simulator();

struct Dispatch {
  std::string kernel;
  int wave_size;
  uint64_t waves;
  uint64_t image_dwords;
  std::map<std::string, uint64_t> instructions;

  // Of the instructions whose names start so.
  uint64_t count(const std::string& prefix = "") const;
};

// The last launch that has finished. It needs is_counting().
Dispatch last_dispatch();

}  // namespace samples
