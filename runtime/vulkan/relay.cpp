#include "relay.hpp"

namespace hipimage::vulkan {

using detail::FrameCount;

Relay::Relay(VkDevice device, Timelines timelines, bool are_shared,
             const detail::FrameChannel& channel)
    : device_(device),
      timelines_(timelines),
      are_shared_(are_shared),
      channel_(channel),
      teller_(&Relay::tell_of_frames, this),
      listener_(&Relay::listen, this) {}

Relay::~Relay() {
  {
    const std::lock_guard lock(mutex_);
    is_ending_ = true;
  }
  changed_.notify_one();
  teller_.join();
  channel_.send(FrameCount{FrameCount::kEnd});
  channel_.close();
  listener_.join();
}

uint64_t Relay::value_of(VkSemaphore timeline) const {
  uint64_t value = 0;
  vkGetSemaphoreCounterValue(device_, timeline, &value);
  return value;
}

void Relay::fail_receiver_gone(uint64_t finished) const {
  detail::fail(
      "the FrameReceiver was destroyed, or failed, or its process exited, after it finished ",
      finished, " of ", frames_, " frames");
}

void Relay::add_frame() {
  const std::lock_guard lock(mutex_);
  if (finished_when_gone_) fail_receiver_gone(*finished_when_gone_);
  ++frames_;
  changed_.notify_one();
}

uint64_t Relay::finished() const {
  const std::lock_guard lock(mutex_);
  if (finished_when_gone_ && *finished_when_gone_ < frames_)
    fail_receiver_gone(*finished_when_gone_);
  return value_of(timelines_.finished);
}

// A frame may be recorded and never submitted, so no wait for one is without end.
void Relay::tell_of_frames() {
  constexpr uint64_t kPatienceInNanoseconds = 50'000'000;
  for (uint64_t next = 1;;) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return is_ending_ || frames_ >= next; });
    if (frames_ < next || (is_ending_ && value_of(timelines_.rendered) < next)) return;
    lock.unlock();
    const VkSemaphoreWaitInfo wait = {
        VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, nullptr, 0, 1, &timelines_.rendered, &next};
    const VkResult result =
        are_shared_ ? VK_SUCCESS : vkWaitSemaphores(device_, &wait, kPatienceInNanoseconds);
    if (result < 0) return channel_.close();
    if (result == VK_SUCCESS) channel_.send(FrameCount{next++});
  }
}

void Relay::listen() {
  const auto signal = [&](uint64_t frames) {
    const VkSemaphoreSignalInfo signal = {VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, nullptr,
                                          timelines_.finished, frames};
    if (frames > value_of(timelines_.finished)) vkSignalSemaphore(device_, &signal);
  };
  for (FrameCount count = {}; channel_.receive(count);) signal(count.frames);
  // The renderer's queue must not wait for frames that will never be finished.
  const std::lock_guard lock(mutex_);
  finished_when_gone_ = value_of(timelines_.finished);
  signal(frames_);
}

}  // namespace hipimage::vulkan
