// The files under /sys through which the kernel driver describes the machine. They exist only here.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "driver/settings.hpp"

namespace hipimage::sim {

constexpr std::string_view kTopologyRoot = "/sys/devices/virtual/kfd/kfd/topology";

// The driver's names for the GPU at an index are these plus the index.
constexpr uint32_t kFirstGpuId = 0x5100;
constexpr int kFirstRenderMinor = 128;

class Topology {
 public:
  explicit Topology(const Settings& settings);

  // Paths are whole, starting with kTopologyRoot.
  std::optional<std::string> file(const std::string& path) const;
  std::vector<std::string> folder(const std::string& path) const;

 private:
  using Properties = std::initializer_list<std::pair<const char*, uint64_t>>;

  void add(const std::string& path, Properties properties);
  void add_host();
  void add_gpu(uint32_t index, const GpuModel& model, uint64_t memory_bytes);

  std::map<std::string, std::string> files_;
};

}  // namespace hipimage::sim
