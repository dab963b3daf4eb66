// Device memory: our own, and what HIP knows about the user's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include <hipimage/image_view.hpp>

namespace hipimage::detail {

// hipDeviceReset frees all memory without telling us, and HIP then gives the addresses out again.
// Its number for an allocation, which only ever rises, tells the new from the old.
struct Allocation {
  uint64_t address = 0;
  uint64_t number = 0;  // 0 if it is not ours to watch

  bool is_live() const;
};

Allocation allocation_at(const void* start);

// These throw once the memory has been freed.
void require_live(Allocation allocation, const char* owner);
const View& live_view(const ImageView& image);

class DeviceMemory {
 public:
  // `purpose` continues "not enough memory for".
  DeviceMemory(int device, size_t bytes, const std::string& purpose);
  DeviceMemory(const DeviceMemory&) = delete;
  DeviceMemory& operator=(const DeviceMemory&) = delete;
  ~DeviceMemory();

  void* data() const { return data_; }
  Allocation allocation() const { return {reinterpret_cast<uint64_t>(data_), number_}; }

 private:
  int device_;
  void* data_ = nullptr;
  uint64_t number_ = 0;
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
