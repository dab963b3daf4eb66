#include "driver/allocator.hpp"

#include <fcntl.h>
#include <linux/kfd_ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cinttypes>
#include <cstring>

#include "common/bits.hpp"
#include "common/fault.hpp"
#include "common/text.hpp"

namespace hipimage::sim {
namespace {

constexpr uint64_t kPageBytes = 4096;
constexpr uint64_t kHugePageBytes = 2 << 20;

std::shared_ptr<uint8_t> map_private(uint64_t bytes) {
  void* host = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (host == MAP_FAILED) return nullptr;
  if (bytes > kHugePageBytes) madvise(host, bytes, MADV_HUGEPAGE);
  return {static_cast<uint8_t*>(host), [bytes](uint8_t* begin) { munmap(begin, bytes); }};
}

// The program owns these bytes. Null if it has not mapped them all.
std::shared_ptr<uint8_t> borrow(uint64_t address, uint64_t bytes) {
  auto* host = reinterpret_cast<uint8_t*>(address);
  if (msync(host, bytes, MS_ASYNC) != 0) return nullptr;
  return {std::shared_ptr<uint8_t>(), host};
}

}  // namespace

Allocator::Allocator(AddressSpace& space, size_t gpu_count, uint64_t device_bytes)
    : space_(space),
      file_(memfd_create("hipimage-simulator", MFD_CLOEXEC)),
      available_(gpu_count, device_bytes) {
  if (file_ < 0 || ftruncate(file_, static_cast<off_t>(file_bytes_)) != 0) {
    fail("cannot create a file in memory: %s", std::strerror(errno));
  }
}

int Allocator::open_device_node() const { return fcntl(file_, F_DUPFD_CLOEXEC, 3); }

std::shared_ptr<uint8_t> Allocator::map_file_range(uint64_t bytes, uint64_t& offset) {
  offset = file_bytes_;
  if (ftruncate(file_, static_cast<off_t>(offset + bytes)) != 0) return nullptr;
  file_bytes_ += bytes;
  void* host =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file_, static_cast<off_t>(offset));
  if (host == MAP_FAILED) return nullptr;
  return {static_cast<uint8_t*>(host), [bytes](uint8_t* begin) {
            madvise(begin, bytes, MADV_REMOVE);
            munmap(begin, bytes);
          }};
}

int Allocator::allocate(int gpu, kfd_ioctl_alloc_memory_of_gpu_args& request) {
  const std::lock_guard lock(mutex_);
  if (request.va_addr == 0 || request.size == 0) return EINVAL;
  if (allocations_.count(request.va_addr) != 0) return EADDRINUSE;
  const uint64_t bytes = align_up(request.size, kPageBytes);
  const bool on_device = (request.flags & KFD_IOC_ALLOC_MEM_FLAGS_VRAM) != 0;
  if (on_device && bytes > available_[gpu]) return ENOMEM;

  Span pages{request.va_addr, bytes, nullptr,
             (request.flags & KFD_IOC_ALLOC_MEM_FLAGS_WRITABLE) != 0};
  uint64_t offset = 0;
  if (request.flags & KFD_IOC_ALLOC_MEM_FLAGS_USERPTR) {
    pages.host = borrow(request.mmap_offset, bytes);
  } else if (on_device && !(request.flags & KFD_IOC_ALLOC_MEM_FLAGS_PUBLIC)) {
    pages.host = map_private(bytes);
  } else {
    pages.host = map_file_range(bytes, offset);
  }
  if (!pages.host) {
    if (errno == ENOMEM && (request.flags & KFD_IOC_ALLOC_MEM_FLAGS_USERPTR) == 0) {
      report(format("this process lacks address space for %" PRIu64
                    " more bytes of the GPU's memory. Raise `ulimit -v`",
                    bytes));
    }
    return ENOMEM;
  }

  const Allocation allocation{gpu, on_device ? bytes : 0};
  allocations_[request.va_addr] = allocation;
  available_[gpu] -= allocation.device_bytes;
  space_.add(pages);
  // ROCr 6.4 omits the request to map these if HIP still has freed memory pinned at their address.
  if (request.flags & KFD_IOC_ALLOC_MEM_FLAGS_USERPTR) space_.set_reachable(pages.begin, gpu, true);
  request.handle = request.va_addr;
  request.mmap_offset = offset;
  return 0;
}

int Allocator::import(int gpu, uint64_t address, int descriptor, uint64_t bytes) {
  const std::lock_guard lock(mutex_);
  if (allocations_.count(address) != 0) return EADDRINUSE;
  void* host = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  if (host == MAP_FAILED) return errno;
  allocations_[address] = {gpu, 0};
  space_.add({address,
              bytes,
              {static_cast<uint8_t*>(host), [bytes](uint8_t* begin) { munmap(begin, bytes); }},
              true});
  return 0;
}

int Allocator::free(uint64_t handle) {
  const std::lock_guard lock(mutex_);
  const auto found = allocations_.find(handle);
  if (found == allocations_.end()) return EINVAL;
  available_[found->second.gpu] += found->second.device_bytes;
  allocations_.erase(found);
  space_.remove(handle);
  return 0;
}

int Allocator::set_reachable(uint64_t handle, int gpu, bool reachable) {
  const std::lock_guard lock(mutex_);
  if (allocations_.count(handle) == 0) return EINVAL;
  space_.set_reachable(handle, gpu, reachable);
  return 0;
}

uint64_t Allocator::available_bytes(int gpu) {
  const std::lock_guard lock(mutex_);
  return available_[gpu];
}

}  // namespace hipimage::sim
