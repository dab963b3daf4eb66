// The memory behind the driver's allocations.
//
// Device memory lies at a host address of its own, so that host code which follows a device pointer
// crashes, as it does with a real card. Memory that the host may map is a range of one sparse file,
// which also serves as every device node: the runtime's own mmap calls then need no help.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <vector>

#include "core/address_space.hpp"

struct kfd_ioctl_alloc_memory_of_gpu_args;

namespace hipimage::sim {

// Functions that return an int give zero or an errno value.
class Allocator {
 public:
  Allocator(AddressSpace& space, size_t gpu_count, uint64_t device_bytes);

  int open_device_node() const;

  int allocate(int gpu, kfd_ioctl_alloc_memory_of_gpu_args& request);
  // Gives the GPU a file's bytes at an address, which is then also their handle.
  int import(int gpu, uint64_t address, int descriptor, uint64_t bytes);
  int free(uint64_t handle);
  int set_reachable(uint64_t handle, int gpu, bool reachable);
  uint64_t available_bytes(int gpu);

  // The start of the file is scrap for doorbells, which nothing reads.
  static constexpr uint64_t kDoorbellBytes = 8192;

 private:
  struct Allocation {
    int gpu;
    uint64_t device_bytes;
  };

  std::shared_ptr<uint8_t> map_file_range(uint64_t bytes, uint64_t& offset);

  AddressSpace& space_;
  int file_;
  std::mutex mutex_;
  uint64_t file_bytes_ = kDoorbellBytes;
  std::vector<uint64_t> available_;
  std::map<uint64_t, Allocation> allocations_;  // by GPU address, which is also the handle
};

}  // namespace hipimage::sim
