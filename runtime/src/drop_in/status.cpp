#include "drop_in/status.hpp"

#include <cstdio>
#include <cstring>

#include <hipimage/detail/drop_in/host_functions.hpp>
#include <hipimage/image_desc.hpp>

namespace hipimage::detail::drop_in {
namespace {

thread_local hipError_t g_last_error = hipSuccess;

hipError_t status_for(ErrorKind kind) {
  if (kind == ErrorKind::InvalidArgument) return hipErrorInvalidValue;
  if (kind == ErrorKind::Unsupported) return hipErrorNotSupported;
  if (kind == ErrorKind::OutOfMemory) return hipErrorOutOfMemory;
  int devices = 0;
  return hipGetDeviceCount(&devices) == hipSuccess ? hipErrorUnknown : hipErrorNoDevice;
}

hipError_t report(const char* function, const char* cause, hipError_t status) {
  std::fprintf(stderr, "hipimage: %s: %s\n", std::strrchr(function, '_') + 1, cause);
  return g_last_error = status;
}

}  // namespace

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

hipError_t __hipimage_hipGetLastError() {
  hipError_t own = std::exchange(g_last_error, hipSuccess), hips = hipGetLastError();
  return hips != hipSuccess ? hips : own;
}

hipError_t __hipimage_hipPeekAtLastError() {
  hipError_t hips = hipPeekAtLastError();
  return hips != hipSuccess ? hips : g_last_error;
}
