// Turns the runtime's exceptions into what HIP's functions return.
#pragma once

#include <hip/hip_runtime_api.h>

#include <functional>

#include <hipimage/detail/export.hpp>

#include "fail.hpp"

// Starts the definition of one that hipimage/detail/drop_in/functions.def lists.
#define STAND_IN(name) extern "C" HIPIMAGE_EXPORT hipError_t __hipimage_##name

namespace hipimage::detail::drop_in {

// An error for which HIP has a code of its own.
class Refusal : public Error {
 public:
  template <class... Parts>
  explicit Refusal(hipError_t status, const Parts&... parts)
      : Error(text(parts...)), status_(status) {}

  hipError_t status() const { return status_; }

 private:
  hipError_t status_;
};

// Runs the work of a stand-in, whose __func__ is `function`. A failure is printed, and kept for
// hipGetLastError.
hipError_t status_of(const char* function, const std::function<void()>& work) noexcept;

// Prints a line in the name of a stand-in.
void tell(const char* function, const char* message);

template <class T>
T& required(T* pointer, const char* what) {
  if (pointer == nullptr) fail("the pointer to ", what, " is null");
  return *pointer;
}

// Sizes are ints in an ImageDesc and a Region, where the largest has a meaning of its own.
int checked_int(size_t value, const char* what);

}  // namespace hipimage::detail::drop_in
