// One simulated GPU, with the kernels that it has decoded.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "common/gpu_model.hpp"
#include "core/address_space.hpp"
#include "core/thread_pool.hpp"

namespace hipimage::sim {

class Disassembler;
class Kernel;

class Device {
 public:
  using Interrupt = std::function<void(uint32_t event_id)>;

  Device(const GpuModel& model, int index, const AddressSpace& space, ThreadPool& helpers,
         Interrupt interrupt);

  const GpuModel& model() const { return model_; }
  MemoryView view_memory() const { return {space_, index_}; }
  ThreadPool& helpers() const { return helpers_; }
  void interrupt(uint32_t event_id) const { interrupt_(event_id); }

  // Call this on one of the program's threads, before the first dispatch: the program may be
  // holding the dynamic linker's lock while it waits for that dispatch.
  void load_disassembler();

  // The kernel whose descriptor is at an address.
  std::shared_ptr<Kernel> kernel(uint64_t address);
  void forget_code();

 private:
  GpuModel model_;
  int index_;
  const AddressSpace& space_;
  ThreadPool& helpers_;
  Interrupt interrupt_;

  std::mutex mutex_;
  std::shared_ptr<Disassembler> disassembler_;
  std::unordered_map<uint64_t, std::shared_ptr<Kernel>> kernels_;
};

}  // namespace hipimage::sim
