// The ROCm stacks that hipimage was built for (see cmake/Stacks.cmake), and the choice among them.
#pragma once

#include "process.hpp"

namespace hipimage::tool {

struct Stack {
  int hip_major;
  int llvm_major;
  std::string clang;
  std::string hipcc;  // empty if the stack has none
  Words compile_flags;
  Words link_flags;
  Words gpus;
  Words needed_files;
  std::string remedy;  // for when one of them is missing
};

// CUDA, with our own HIP headers on top.
inline bool is_cuda(const Stack& stack) { return stack.hip_major == 0; }

// The stack's folder below lib/hipimage.
std::string folder_of(const Stack& stack);

// The first of its needed files that this machine lacks.
std::optional<std::string> missing_file(const Stack& stack);

// Newest first.
const std::vector<Stack>& stacks();

// The newest stack on this machine that builds for all of `gpus`. The variable HIPIMAGE_HIP, a
// major version of HIP, narrows the choice to one.
const Stack& stack_for_gpus(const Words& gpus);

// The stack of the hipcc on the PATH, or the newest if there is no hipcc. HIPIMAGE_HIP overrides
// it.
const Stack& stack_for_own_hipcc();

// The machine's AMD GPUs, by the kernel driver's list.
Words installed_gpus(const std::filesystem::path& root = "/");

Words simulated_gpus();

}  // namespace hipimage::tool
