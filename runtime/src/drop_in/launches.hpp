// Keeps our objects from kernels that were built without the drop-in, and would read them as HIP's.
// Only a Radeon can have such kernels, since HIP has no textures on an Instinct.
#pragma once

#include <hip/hip_runtime_api.h>

namespace hipimage::detail::drop_in {

// These throw if the kernels of the module, or of the file that defines the reference, are such.
void require_drop_in_kernels(hipModule_t module);
void require_drop_in_kernels(const textureReference* reference);

}  // namespace hipimage::detail::drop_in
