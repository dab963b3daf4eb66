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

class Staging::Buffer {
 public:
  explicit Buffer(int device) : memory_(device, kBufferBytes, "a staging buffer") {
    check_hip(hipEventCreateWithFlags(&last_use_, hipEventDisableTiming), "create an event");
  }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() {
    if (is_live()) (void)hipEventDestroy(last_use_);
  }

  // A reset takes the event with the memory.
  bool is_live() const { return memory_.allocation().is_live(); }

  // Makes the stream wait for the last use. HIP refuses while that use's stream is being captured.
  bool try_to_follow(hipStream_t stream) const {
    const hipError_t status = hipStreamWaitEvent(stream, last_use_, 0);
    if (status == hipErrorStreamCaptureIsolation) {
      (void)hipGetLastError();
      return false;
    }
    check_hip(status, "wait for a staging buffer");
    return true;
  }

  void lend(hipStream_t stream, const std::function<void(void*)>& queue) const {
    try {
      queue(memory_.data());
    } catch (...) {
      (void)hipEventRecord(last_use_, stream);
      throw;
    }
    check_hip(hipEventRecord(last_use_, stream), "record an event");
  }

 private:
  DeviceMemory memory_;
  hipEvent_t last_use_ = nullptr;
};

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
  // Freeing the one before waits for its work.
  if (!slot.buffer || !slot.buffer->is_live() || !slot.buffer->try_to_follow(stream)) {
    slot.buffer = std::make_shared<Buffer>(device_);
  }
  slot.buffer->lend(stream, queue);
}

}  // namespace hipimage::detail
