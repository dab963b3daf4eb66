// Keeps the sender's two timelines in step with the receiver, so that the renderer never waits.
#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include "external/channel.hpp"
#include "objects.hpp"

namespace hipimage::vulkan {

// The values of both count frames.
struct Timelines {
  VkSemaphore rendered, finished;
};

class Relay {
 public:
  // `are_shared` says that the receiver waits for and signals the semaphores itself.
  Relay(VkDevice device, Timelines timelines, bool are_shared, const detail::FrameChannel& channel);
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;
  ~Relay();

  // These two throw if the receiver is gone.
  void add_frame();
  uint64_t finished() const;

  uint64_t frames() const { return frames_; }

 private:
  uint64_t value_of(VkSemaphore timeline) const;
  void tell_of_frames();
  void listen();
  [[noreturn]] void fail_receiver_gone(uint64_t finished) const;

  VkDevice device_;
  Timelines timelines_;
  bool are_shared_;
  const detail::FrameChannel& channel_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  uint64_t frames_ = 0;
  bool is_ending_ = false;
  std::optional<uint64_t> finished_when_gone_;
  std::thread teller_, listener_;
};

}  // namespace hipimage::vulkan
