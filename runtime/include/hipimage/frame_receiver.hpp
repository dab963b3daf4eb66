// The HIP side of frames that a renderer shares through hipimage/vulkan.hpp. It needs no Vulkan.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <hipimage/image_view.hpp>

namespace hipimage {

// Only one thread at a time may use it. The destructor waits for queued work.
class HIPIMAGE_EXPORT FrameReceiver {
 public:
  // The views have Layout::Plain, but for an attachment that is read in place.
  struct Frame {
    std::uint64_t number;  // from 0
    std::vector<ImageView> attachments;
    std::vector<ImageView> results;  // for the kernels to write
  };

  // Waits for the sender at the other end of a connected Unix socket, which the caller keeps. The
  // current device must be the renderer's GPU. All work on the frames goes to `stream`.
  explicit FrameReceiver(int socket, hipStream_t stream = nullptr);
  FrameReceiver(FrameReceiver&& other) noexcept;
  FrameReceiver& operator=(FrameReceiver&& other) noexcept;
  FrameReceiver(const FrameReceiver&) = delete;
  FrameReceiver& operator=(const FrameReceiver&) = delete;
  ~FrameReceiver();

  // Finishes the frame before, and waits until work on the next may be queued. Gives null once the
  // sender has been destroyed, and throws if its process has exited without that.
  const Frame* next();

  // Hands the frame back to the renderer when the stream has run what is queued now.
  void finish();

 private:
  class __attribute__((visibility("hidden"))) State;
  State& state() const;

  std::unique_ptr<State> state_;
};

}  // namespace hipimage
