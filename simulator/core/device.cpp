#include "core/device.hpp"

#include "core/kernel.hpp"
#include "isa/disassembler.hpp"

namespace hipimage::sim {

Device::Device(const GpuModel& model, int index, const AddressSpace& space, ThreadPool& helpers,
               Interrupt interrupt)
    : model_(model),
      index_(index),
      space_(space),
      helpers_(helpers),
      interrupt_(std::move(interrupt)) {}

void Device::load_disassembler() {
  const std::lock_guard lock(mutex_);
  if (!disassembler_) disassembler_ = std::make_shared<Disassembler>(model_);
}

std::shared_ptr<Kernel> Device::kernel(uint64_t address) {
  const std::lock_guard lock(mutex_);
  std::shared_ptr<Kernel>& kernel = kernels_[address];
  if (!kernel) {
    MemoryView memory = view_memory();
    kernel = std::make_shared<Kernel>(model_, *disassembler_, memory, address);
  }
  return kernel;
}

void Device::forget_code() {
  const std::lock_guard lock(mutex_);
  kernels_.clear();
}

}  // namespace hipimage::sim
