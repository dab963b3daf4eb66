// Calls HIP's own functions. Their plain names may lead to libhipimage_drop_in, and so back to us,
// and the headers that we are built with may lack them.
#pragma once

#include <hip/hip_runtime_api.h>

// HIPS_OWN(hipMemcpy3D)(&copy). The arguments must have the parameters' own types.
#define HIPS_OWN(name)                                              \
  ([] {                                                             \
    static const hipimage::detail::drop_in::HipFunction own(#name); \
    return own;                                                     \
  }())

namespace hipimage::detail::drop_in {

// dlsym as the C library has it, which the hook cannot redirect.
void* real_dlsym(void* library, const char* name);

class HipFunction {
 public:
  explicit HipFunction(const char* name);

  template <class... Arguments>
  hipError_t operator()(Arguments... arguments) const {
    if (address_ == nullptr) return hipErrorNotSupported;
    return reinterpret_cast<hipError_t (*)(Arguments...)>(address_)(arguments...);
  }

 private:
  void* address_;
};

}  // namespace hipimage::detail::drop_in
