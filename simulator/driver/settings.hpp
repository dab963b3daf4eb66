// What the environment asks of the simulator.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/gpu_model.hpp"

namespace hipimage::sim {

struct Settings {
  std::vector<GpuModel> gpus;      // HIPIMAGE_SIM_GPU
  std::string stats_path;          // HIPIMAGE_SIM_STATS
  uint64_t device_bytes = 0;       // HIPIMAGE_SIM_MEMORY_MIB
  int threads = 0;                 // HIPIMAGE_SIM_THREADS
  int64_t note_after_seconds = 0;  // HIPIMAGE_SIM_NOTE_AFTER
};

// Whether this process is to see simulated GPUs at all.
bool simulation_requested();

// Throws a Fault that names the variable at fault.
Settings read_settings();

}  // namespace hipimage::sim
