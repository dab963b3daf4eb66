// The ROCm stacks that hipimage was built for (see cmake/Stacks.cmake), and the choice among them.
#pragma once

#include "process.hpp"

namespace hipimage::tool {

struct Compiler {
  int llvm_major;
  std::string clang;
  Words flags;
  Words targets;         // the values of --offload-arch that have images
  Words unsafe_targets;  // those whose hardware faults it does not work around
};

struct Stack {
  std::string name;         // of its folder below lib/hipimage
  std::string hip_version;  // as in 6.4
  std::string hipcc;        // empty if the stack has none
  Words link_flags;
  Words gpus;  // that it runs on
  Words needed_files;
  std::string remedy;               // for when one of them is missing
  std::vector<Compiler> compilers;  // its own first
};

// The target whose code HIP 7 compiles for whatever GPU it meets.
constexpr char kSpirvTarget[] = "amdgcnspirv";

// CUDA, with our own HIP headers on top.
inline bool is_cuda(const Stack& stack) { return stack.name == "cuda"; }

// Major and minor, of one of AMD's stacks.
std::pair<int, int> hip_version_of(const Stack& stack);

// The first of its needed files that this machine lacks.
std::optional<std::string> missing_file(const Stack& stack);

// Newest first.
const std::vector<Stack>& stacks();

// The newest stack on this machine that builds for all of `gpus`. The variable HIPIMAGE_HIP, a
// major version of HIP, narrows the choice to one.
const Stack& stack_for_gpus(const Words& gpus);

// The first of a stack's compilers that makes safe code for all of `gpus`, or else the first that
// knows them. The variable HIPIMAGE_LLVM, a major version of LLVM, narrows the choice to one.
const Compiler& compiler_for_gpus(const Stack& stack, const Words& gpus);

// The newest clang on this machine that hipimage was built for.
const std::string& newest_clang();

// The stack of the hipcc on the PATH, or the newest if there is no hipcc. HIPIMAGE_HIP overrides
// it.
const Stack& stack_for_own_hipcc();

// The machine's AMD GPUs, by the kernel driver's list.
Words installed_gpus(const std::filesystem::path& root = "/");

Words simulated_gpus();

}  // namespace hipimage::tool
