#include "core/address_space.hpp"

#include <algorithm>
#include <cinttypes>
#include <mutex>

#include "common/fault.hpp"

namespace hipimage::sim {

void AddressSpace::add(const Span& pages) {
  const std::unique_lock lock(mutex_);
  mappings_[pages.begin] = {pages};
}

void AddressSpace::remove(uint64_t begin) {
  const std::unique_lock lock(mutex_);
  mappings_.erase(begin);
}

void AddressSpace::set_reachable(uint64_t begin, int gpu, bool reachable) {
  const std::unique_lock lock(mutex_);
  uint64_t& gpus = mappings_.at(begin).gpus;
  gpus = (gpus & ~(uint64_t{1} << gpu)) | uint64_t{reachable} << gpu;
}

void AddressSpace::add_extent(uint64_t begin, uint64_t size) {
  const std::unique_lock lock(mutex_);
  extents_[begin] = size;
}

void AddressSpace::remove_extent(uint64_t begin) {
  const std::unique_lock lock(mutex_);
  extents_.erase(begin);
}

Span AddressSpace::find(uint64_t address, int gpu) const {
  const std::shared_lock lock(mutex_);
  auto mapping = mappings_.upper_bound(address);
  if (mapping != mappings_.begin()) --mapping;
  if (mapping == mappings_.end() || !mapping->second.pages.holds(address, 1)) {
    fail("address 0x%" PRIx64 " is outside every allocation", address);
  }
  if ((mapping->second.gpus >> gpu & 1) == 0) {
    fail("address 0x%" PRIx64 " is in memory that is not mapped on this GPU", address);
  }
  const Span& pages = mapping->second.pages;
  uint64_t begin = pages.begin;
  uint64_t end = begin + pages.size;

  auto extent = extents_.upper_bound(address);
  if (extent != extents_.end()) end = std::min(end, extent->first);
  if (extent != extents_.begin()) {
    const auto [start, size] = *--extent;
    // ROCr hands out whole pages, so nothing else lives in the rest of the last one.
    const uint64_t guard_end = (start + size + kGuardBytes + 4095) & ~uint64_t{4095};
    if (address < start + size) {
      begin = std::max(begin, start);
      end = std::min(end, start + size);
    } else if (address < guard_end) {
      fail("address 0x%" PRIx64 " is outside every allocation, %" PRIu64
           " bytes past the end of the %" PRIu64 " bytes at 0x%" PRIx64,
           address, address - start - size, size, start);
    } else {
      begin = std::max(begin, guard_end);
    }
  }
  return {begin, end - begin, {pages.host, pages.at(begin)}, pages.writable};
}

const Span& MemoryView::span_around(uint64_t address) {
  for (Span& span : recent_) {
    if (span.holds(address, 1)) return *(latest_ = &span);
  }
  latest_ = &recent_[misses_++ % recent_.size()];
  return *latest_ = space_.find(address, gpu_);
}

uint8_t* MemoryView::translate_slowly(uint64_t address, uint64_t bytes, Access access) {
  const Span& span = span_around(address);
  if (access == Access::Write && !span.writable) {
    fail("address 0x%" PRIx64 " is in read-only memory", address);
  }
  // Compilers widen a load up to its alignment, since that cannot reach another page.
  const bool widened = access == Access::Read && bytes <= AddressSpace::kGuardBytes &&
                       (bytes & (bytes - 1)) == 0 && address % bytes == 0;
  if (!span.holds(address, bytes) && !widened) {
    fail("the %" PRIu64 " bytes at address 0x%" PRIx64 " reach outside the allocation of %" PRIu64
         " bytes at 0x%" PRIx64,
         bytes, address, span.size, span.begin);
  }
  return span.at(address);
}

}  // namespace hipimage::sim
