#include "staging.hpp"

#include <algorithm>
#include <map>

#include "device.hpp"

namespace hipimage::detail {

std::shared_ptr<Staging> Staging::of(int device) {
  static std::mutex mutex;
  static auto* all = new std::map<int, std::weak_ptr<Staging>>;
  std::lock_guard lock(mutex);
  std::shared_ptr<Staging> staging = (*all)[device].lock();
  if (!staging) (*all)[device] = staging = std::make_shared<Staging>(device);
  return staging;
}

Staging::~Staging() {
  for (Slot& slot : slots_) {
    if (slot.last_use) (void)hipEventDestroy(slot.last_use);
  }
}

Staging::Slot& Staging::slot_for(hipStream_t stream) {
  std::lock_guard lock(choice_mutex_);
  auto own = std::find(last_streams_.begin(), last_streams_.end(), stream);
  if (own != last_streams_.end()) return slots_[own - last_streams_.begin()];
  last_taken_ = (last_taken_ + 1) % slots_.size();
  last_streams_[last_taken_] = stream;
  return slots_[last_taken_];
}

void Staging::use(hipStream_t stream, const std::function<void(void*)>& queue) {
  Slot& slot = slot_for(stream);
  std::lock_guard lock(slot.mutex);
  if (!slot.memory) slot.memory.emplace(device_, kBufferBytes, "a staging buffer");
  if (slot.last_use) {
    check_hip(hipStreamWaitEvent(stream, slot.last_use, 0), "wait for a staging buffer");
  } else {
    check_hip(hipEventCreateWithFlags(&slot.last_use, hipEventDisableTiming), "create an event");
  }
  try {
    queue(slot.memory->data());
  } catch (...) {
    (void)hipEventRecord(slot.last_use, stream);
    throw;
  }
  check_hip(hipEventRecord(slot.last_use, stream), "record an event");
}

}  // namespace hipimage::detail
