// The process's GPU addresses: which exist, which GPUs reach them, and where their bytes are.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <shared_mutex>

namespace hipimage::sim {

// Flat addresses with these upper bits are a work-group's shared memory or a lane's scratch.
constexpr uint64_t kSharedAperture = uint64_t{1} << 48;
constexpr uint64_t kPrivateAperture = uint64_t{2} << 48;
constexpr uint64_t kApertureBytes = uint64_t{1} << 32;

enum class Access { Read, Write };

// A run of addresses that all belong to one allocation.
struct Span {
  uint64_t begin = 0;
  uint64_t size = 0;
  std::shared_ptr<uint8_t> host;  // the byte at `begin`, kept alive while a launch uses it
  bool writable = false;

  bool holds(uint64_t address, uint64_t bytes) const {
    return address - begin < size && bytes <= size - (address - begin);
  }
  uint8_t* at(uint64_t address) const { return host.get() + (address - begin); }
};

class AddressSpace {
 public:
  // The gap that follows each of the program's own allocations.
  static constexpr uint64_t kGuardBytes = 64;

  // The driver's allocations are whole pages, and at first no GPU reaches them.
  void add(const Span& pages);
  void remove(uint64_t begin);
  void set_reachable(uint64_t begin, int gpu, bool reachable);

  // ROCr cuts small allocations out of large ones. These give their true bounds.
  void add_extent(uint64_t begin, uint64_t size);
  void remove_extent(uint64_t begin);

  // The span around an address. Throws a Fault that says why there is none.
  Span find(uint64_t address, int gpu) const;

 private:
  struct Mapping {
    Span pages;
    uint64_t gpus = 0;
  };

  mutable std::shared_mutex mutex_;
  std::map<uint64_t, Mapping> mappings_;
  std::map<uint64_t, uint64_t> extents_;
};

// One thread's view of the address space during one launch. It remembers the spans it has met.
class MemoryView {
 public:
  MemoryView(const AddressSpace& space, int gpu) : space_(space), gpu_(gpu) {}

  // Where the bytes are. Throws a Fault unless one allocation holds them and allows the access.
  uint8_t* translate(uint64_t address, uint64_t bytes, Access access) {
    if (latest_->holds(address, bytes) && (access == Access::Read || latest_->writable)) {
      return latest_->at(address);
    }
    return translate_slowly(address, bytes, access);
  }

  const Span& span_around(uint64_t address);

 private:
  [[gnu::noinline]] uint8_t* translate_slowly(uint64_t address, uint64_t bytes, Access access);

  const AddressSpace& space_;
  int gpu_;
  std::array<Span, 8> recent_;
  Span* latest_ = recent_.data();
  size_t misses_ = 0;
};

}  // namespace hipimage::sim
