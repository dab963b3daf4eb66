// Device memory: our own, and what HIP knows about the user's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace hipimage::detail {

class DeviceMemory {
 public:
  // `purpose` continues "not enough memory for".
  DeviceMemory(int device, size_t bytes, const std::string& purpose);
  DeviceMemory(const DeviceMemory&) = delete;
  DeviceMemory& operator=(const DeviceMemory&) = delete;
  ~DeviceMemory();

  void* data() const { return data_; }

 private:
  int device_;
  void* data_ = nullptr;
};

// Memory that a kernel can reach.
struct KnownMemory {
  uint64_t address;  // as the GPU sees it
  int device;
  bool on_host;  // pinned or managed
};

// Nothing for pageable host memory. Throws if `bytes` run past the end of the allocation.
std::optional<KnownMemory> identify(const void* pointer, size_t bytes);

}  // namespace hipimage::detail
