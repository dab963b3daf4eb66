// Device memory through which pageable host memory reaches an image, a piece at a time.
#pragma once

#include <hip/hip_runtime_api.h>

#include <array>
#include <functional>
#include <memory>
#include <mutex>

#include "memory.hpp"

namespace hipimage::detail {

class Staging {
 public:
  static constexpr size_t kBufferBytes = 16 << 20;

  // A device's images share one, so it lives no longer than they do. It allocates on first use.
  static std::shared_ptr<Staging> of(int device);

  explicit Staging(int device) : device_(device) {}

  // Lends a buffer to work that `queue` puts on the stream. The device must be current.
  void use(hipStream_t stream, const std::function<void(void* buffer)>& queue);

 private:
  class Buffer;
  struct Slot {
    std::mutex mutex;
    std::shared_ptr<Buffer> buffer;
  };

  Slot& slot_for(hipStream_t stream);

  int device_;
  // A few, so that transfers on different streams overlap.
  std::array<Slot, 3> slots_;
  std::mutex choice_mutex_;
  std::array<hipStream_t, 3> last_streams_ = {};
  size_t last_taken_ = 0;
};

}  // namespace hipimage::detail
