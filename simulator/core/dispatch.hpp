// Runs one launch of a kernel to its end, spreading its work-groups over the host's cores.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <string>

#include "core/kernel_name.hpp"

namespace hipimage::sim {

class Device;

using Size3 = std::array<uint32_t, 3>;

struct Launch {
  uint64_t kernel_object = 0;
  uint64_t arguments = 0;
  uint64_t packet = 0;
  uint64_t queue = 0;
  uint64_t id = 0;
  Size3 grid{};  // in work-items
  Size3 group{};
  uint32_t shared_bytes = 0;
  uint32_t scratch_bytes = 0;  // for each lane
  int64_t note_after_seconds = 20;
  bool wants_counts = false;
  const std::atomic<bool>* cancelled = nullptr;
};

struct DispatchRecord {
  KernelName name;
  const char* gpu = "";
  int wave_size = 0;
  uint64_t waves = 0;
  uint64_t image_dwords = 0;
  std::map<std::string, uint64_t> instructions;
};

// Throws a Fault that names the kernel, and the instruction if one was at fault.
DispatchRecord run_dispatch(Device& device, const Launch& launch);

}  // namespace hipimage::sim
