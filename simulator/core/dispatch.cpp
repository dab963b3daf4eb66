#include "core/dispatch.hpp"

#include <algorithm>
#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <list>
#include <mutex>
#include <thread>

#include "common/fault.hpp"
#include "core/device.hpp"
#include "core/work_group.hpp"

namespace hipimage::sim {
namespace {

constexpr uint64_t kMaxGroupItems = 1024;
constexpr uint32_t kMaxScratchBytes = 256 * 1024;
// Below this many waves, waking another thread costs more than it gains.
constexpr uint64_t kWavesWorthSharing = 8;

uint64_t volume(const Size3& size) { return uint64_t{size[0]} * size[1] * size[2]; }

void check_launch(const Launch& launch, const KernelDescriptor& descriptor) {
  if (volume(launch.group) == 0 || volume(launch.group) > kMaxGroupItems) {
    fail("a work-group of %u x %u x %u is not 1 to 1024 work-items", launch.group[0],
         launch.group[1], launch.group[2]);
  }
  if (launch.shared_bytes > kMaxSharedBytes) {
    fail("%u bytes of shared memory exceed the limit of %u", launch.shared_bytes, kMaxSharedBytes);
  }
  if (launch.scratch_bytes > kMaxScratchBytes) {
    fail("%u bytes of scratch exceed the limit of %u", launch.scratch_bytes, kMaxScratchBytes);
  }
  check_float_mode(descriptor.float_mode());
}

class Dispatch {
 public:
  Dispatch(Device& device, Kernel& kernel, const Launch& launch)
      : device_(device), plan_(device, kernel, launch) {
    const uint64_t threads = device.helpers().thread_count();
    batch_ = std::clamp<uint64_t>(plan_.group_count / (threads * 32), 1, 64);
    // Any one thread may end up holding all that the real GPU could.
    resident_limit_ = device.model().compute_units * kWavesPerComputeUnit / plan_.waves_per_group;
    record_.name = kernel.name();
    record_.gpu = device.model().name;
    record_.wave_size = kernel.descriptor().wave_size();
  }

  DispatchRecord run() {
    if (plan_.group_count > 1 && plan_.group_count * plan_.waves_per_group >= kWavesWorthSharing) {
      device_.helpers().share([this] { work(); });
    } else {
      work();
    }
    if (failed_) throw Fault(failure_);
    return std::move(record_);
  }

 private:
  struct Batch {
    uint64_t next = 0;
    uint64_t end = 0;
  };

  bool refill(Batch& batch) {
    if (batch.next < batch.end) return true;
    batch.next = next_group_.fetch_add(batch_, std::memory_order_relaxed);
    batch.end = std::min(batch.next + batch_, plan_.group_count);
    return batch.next < batch.end;
  }

  // Groups start in order. One that keeps running may be waiting for a later one, so each time
  // that all this thread's groups have had their turn, another joins them.
  void run_groups(Worker& worker) {
    std::list<WorkGroup> resident;
    std::list<WorkGroup> spare;
    Batch batch;
    while (!failed_.load(std::memory_order_relaxed) && !*plan_.launch.cancelled) {
      if (resident.size() < resident_limit_ && refill(batch)) {
        if (spare.empty()) spare.emplace_back(plan_, worker);
        resident.splice(resident.end(), spare, spare.begin());
        resident.back().start(batch.next++);
      } else if (resident.empty()) {
        return;
      } else {
        std::this_thread::yield();
      }
      note_if_slow();
      for (auto group = resident.begin(); group != resident.end();) {
        const auto current = group++;
        if (current->take_turn()) spare.splice(spare.begin(), resident, current);
      }
    }
  }

  // Each note comes twice as late as the one before.
  void note_if_slow() {
    int64_t due = note_after_.load(std::memory_order_relaxed);
    if (std::chrono::steady_clock::now() - start_ < std::chrono::seconds(due) ||
        !note_after_.compare_exchange_strong(due, 2 * due))
      return;
    std::fprintf(stderr,
                 "hipimage simulator: note: kernel `%s` has run for %" PRId64
                 " s, and started %" PRIu64 " of its %" PRIu64 " work-groups\n",
                 record_.name.source.c_str(), due, std::min(next_group_.load(), plan_.group_count),
                 plan_.group_count);
  }

  void work() {
    try {
      Worker worker(device_);
      run_groups(worker);
      if (plan_.launch.wants_counts) add_counts(worker);
    } catch (const std::exception& error) {
      const std::lock_guard lock(mutex_);
      if (!failed_.exchange(true)) failure_ = error.what();
    }
  }

  void add_counts(const Worker& worker) {
    const std::lock_guard lock(mutex_);
    record_.waves += worker.waves_started;
    for (const auto& [block, runs] : worker.block_runs) {
      if (!block) continue;
      for (const std::string& mnemonic : block->mnemonics) record_.instructions[mnemonic] += runs;
      for (const auto& each : block->instructions)
        record_.image_dwords += runs * each->image_dwords;
    }
  }

  Device& device_;
  LaunchPlan plan_;
  uint64_t batch_;
  size_t resident_limit_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::atomic<int64_t> note_after_{plan_.launch.note_after_seconds};
  std::atomic<bool> failed_{false};
  alignas(64) std::atomic<uint64_t> next_group_{0};

  std::mutex mutex_;
  std::string failure_;
  DispatchRecord record_;
};

}  // namespace

DispatchRecord run_dispatch(Device& device, const Launch& launch) {
  const std::shared_ptr<Kernel> kernel = device.kernel(launch.kernel_object);
  try {
    check_launch(launch, kernel->descriptor());
    return Dispatch(device, *kernel, launch).run();
  } catch (const Fault& fault) {
    fail("kernel `%s` on %s: %s", kernel->name().source.c_str(), device.model().name, fault.what());
  }
}

}  // namespace hipimage::sim
