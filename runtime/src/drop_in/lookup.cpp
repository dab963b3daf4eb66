// How a program finds the stand-ins other than by linking, and how the hook learns of the drop-in.
#include <dlfcn.h>

#include "drop_in/hips_own.hpp"
#include "drop_in/status.hpp"

extern "C" __attribute__((weak, visibility("default"))) void hipimage_hook_use_drop_in();

namespace hipimage::detail::drop_in {
namespace {

#define HIPIMAGE_STAND_IN_AS(name, symbol) {#name, "__hipimage_" #symbol},
#define HIPIMAGE_LIBRARY_STAND_IN(name, symbol) {#name, "__hipimage_" #symbol},
#define HIPIMAGE_QUEUED_STAND_IN(name) {#name, "__hipimage_" #name "_v2"},
#undef hipGetDeviceProperties
constexpr std::pair<std::string_view, const char*> kSymbols[] = {
#include <hipimage/detail/drop_in/functions.def>
};

// HIP chooses among the versions of a function, so its answer is the one to go by.
hipError_t replace(hipError_t status, void** function) {
  Dl_info place = {};
  if (status != hipSuccess || dladdr(*function, &place) == 0 || place.dli_sname == nullptr)
    return status;
  for (const auto& [name, symbol] : kSymbols) {
    if (name == place.dli_sname) *function = real_dlsym(RTLD_DEFAULT, symbol);
  }
  return status;
}

}  // namespace
}  // namespace hipimage::detail::drop_in

using namespace hipimage::detail::drop_in;

STAND_IN(hipGetProcAddress)(const char* name, void** function, int version, uint64_t flags,
                            void* result) {
  return replace(HIPS_OWN(hipGetProcAddress)(name, function, version, flags, result), function);
}

STAND_IN(hipGetDriverEntryPoint)(const char* name, void** function, unsigned long long flags,
                                 void* result) {
  return replace(HIPS_OWN(hipGetDriverEntryPoint)(name, function, flags, result), function);
}

extern "C" HIPIMAGE_EXPORT void __hipimage_hipDropInIsUsed() {
  if (hipimage_hook_use_drop_in != nullptr) hipimage_hook_use_drop_in();
}
