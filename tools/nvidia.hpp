// What building for NVIDIA's GPUs adds to the command (see cmake/Cuda.cmake).
#pragma once

#include "stacks.hpp"

namespace hipimage::tool {

// Throws if some are NVIDIA's and some are not.
bool are_nvidia(const Words& gpus);

// Null if hipimage was built without CUDA.
const Stack* configured_cuda_stack();
inline bool has_cuda_stack() { return configured_cuda_stack() != nullptr; }

// clang 22 with CUDA. Throws if they are missing, or cannot build for one of `gpus`.
const Stack& cuda_stack(const Words& gpus);

// The machine's NVIDIA GPUs, by its driver. None if hipimage was built without CUDA.
Words installed_nvidia_gpus();

// As replace_process, but where clang cannot write device code for several GPUs to one file, it
// runs once for each, and CUDA's fatbinary joins them.
int run_compiler(const Words& command);

}  // namespace hipimage::tool
