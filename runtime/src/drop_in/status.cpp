#include "drop_in/status.hpp"

#include <cstdio>
#include <cstring>

#include <hipimage/image_desc.hpp>

#include "device.hpp"
#include "drop_in/hips_own.hpp"

namespace hipimage::detail::drop_in {
namespace {

thread_local hipError_t g_last_error = hipSuccess;

hipError_t status_for(ErrorKind kind) {
  if (kind == ErrorKind::InvalidArgument) return hipErrorInvalidValue;
  if (kind == ErrorKind::Unsupported) return hipErrorNotSupported;
  if (kind == ErrorKind::OutOfMemory) return hipErrorOutOfMemory;
  int devices = 0;
  return hipGetDeviceCount(&devices) == hipSuccess ? last_hip_failure() : hipErrorNoDevice;
}

hipError_t report(const char* function, const char* cause, hipError_t status) {
  tell(function, cause);
  return g_last_error = status;
}

}  // namespace

void tell(const char* function, const char* message) {
  const char* name = function + std::strlen("__hipimage_");
  std::fprintf(stderr, "hipimage: %.*s: %s\n", int(std::strcspn(name, "_")), name, message);
}

hipError_t status_of(const char* function, const std::function<void()>& work) noexcept {
  try {
    work();
    return hipSuccess;
  } catch (const Refusal& refusal) {
    return report(function, cause_of(refusal), refusal.status());
  } catch (const Error& error) {
    return report(function, cause_of(error), status_for(error.kind()));
  } catch (const std::bad_alloc&) {
    return report(function, "the host is out of memory", hipErrorOutOfMemory);
  } catch (const std::exception& error) {
    return report(function, error.what(), hipErrorUnknown);
  }
}

int checked_int(size_t value, const char* what) {
  if (value >= size_t{kAll}) fail(what, " is ", value, ", which no image reaches");
  return int(value);
}

}  // namespace hipimage::detail::drop_in

using hipimage::detail::drop_in::g_last_error;

STAND_IN(hipGetLastError)() {
  hipError_t own = std::exchange(g_last_error, hipSuccess), hips = HIPS_OWN(hipGetLastError)();
  return hips != hipSuccess ? hips : own;
}

STAND_IN(hipExtGetLastError)() {
  hipError_t own = std::exchange(g_last_error, hipSuccess), hips = HIPS_OWN(hipExtGetLastError)();
  return hips != hipSuccess ? hips : own;
}

STAND_IN(hipPeekAtLastError)() {
  hipError_t hips = HIPS_OWN(hipPeekAtLastError)();
  return hips != hipSuccess ? hips : g_last_error;
}
