// The clock behind timestamps, `clock64()` and the driver's counters. It is the host's own time.
#pragma once

#include <cstdint>
#include <ctime>

namespace hipimage::sim {

constexpr uint64_t kHostTicksPerSecond = 1'000'000'000;
constexpr uint64_t kGpuTicksPerSecond = 100'000'000;

inline uint64_t host_ticks() {
  timespec now{};
  clock_gettime(CLOCK_BOOTTIME, &now);
  return now.tv_sec * kHostTicksPerSecond + now.tv_nsec;
}

inline uint64_t to_gpu_ticks(uint64_t host) {
  return host / (kHostTicksPerSecond / kGpuTicksPerSecond);
}

inline uint64_t gpu_ticks() { return to_gpu_ticks(host_ticks()); }

}  // namespace hipimage::sim
