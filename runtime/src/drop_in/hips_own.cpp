#include "drop_in/hips_own.hpp"

#include <dlfcn.h>

#include "fail.hpp"

namespace hipimage::detail::drop_in {

void* real_dlsym(void* library, const char* name) {
  static const auto real =
      reinterpret_cast<decltype(&dlsym)>(dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.2.5"));
  return real(library, name);
}

HipFunction::HipFunction(const char* name) {
  static void* const hip =
      dlopen(text("libamdhip64.so.", HIPIMAGE_RUNTIME_HIP_MAJOR).c_str(), RTLD_LAZY | RTLD_NOLOAD);
  address_ = real_dlsym(hip != nullptr ? hip : RTLD_NEXT, name);
}

}  // namespace hipimage::detail::drop_in
