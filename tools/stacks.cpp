#include "stacks.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "fail.hpp"
#include "installation.hpp"
#include "nvidia.hpp"

namespace hipimage::tool {
namespace {

namespace fs = std::filesystem;
using detail::comma_list;
using detail::fail;
using detail::text;

const char* setting(const char* name) {
  const char* value = std::getenv(name);
  return value && *value ? value : nullptr;
}

bool is_installed(const std::string& file) {
  std::error_code unreachable;
  return fs::exists(file, unreachable);
}

Words without_settings(Words gpus) {
  for (std::string& gpu : gpus) gpu = gpu.substr(0, gpu.find(':'));
  return gpus;
}

// Null if it has none for them.
const Compiler* find_compiler(const Stack& stack, const Words& targets) {
  const Words gpus = without_settings(targets);
  const char* requested = setting("HIPIMAGE_LLVM");
  const Compiler* unsafe = nullptr;
  for (const Compiler& compiler : stack.compilers) {
    if (requested && requested != text(compiler.llvm_major)) continue;
    // A stack without its own compiler is reported as incomplete.
    if (&compiler != stack.compilers.data() && !is_installed(compiler.clang)) continue;
    auto is_known = [&](const std::string& gpu) {
      return gpu == kSpirvTarget || contains(compiler.targets, gpu);
    };
    auto is_unsafe = [&](const std::string& gpu) { return contains(compiler.unsafe_targets, gpu); };
    if (!std::all_of(gpus.begin(), gpus.end(), is_known)) continue;
    if (std::none_of(gpus.begin(), gpus.end(), is_unsafe)) return &compiler;
    if (unsafe == nullptr) unsafe = &compiler;
  }
  return unsafe;
}

std::string describe_stacks() {
  std::string description;
  for (const Stack& stack : stacks()) {
    for (const Compiler& compiler : stack.compilers) {
      description += text("\n  HIP ", stack.hip_version, ", ", compiler.clang, " (LLVM ",
                          compiler.llvm_major, "): ", comma_list(compiler.targets));
    }
  }
  return description;
}

// As in " under HIPIMAGE_HIP=6", or nothing.
std::string describe_settings() {
  std::string description;
  for (const char* name : {"HIPIMAGE_HIP", "HIPIMAGE_LLVM"}) {
    if (const char* value = setting(name)) {
      description += text(description.empty() ? " under " : " and ", name, '=', value);
    }
  }
  return description;
}

}  // namespace

const std::vector<Stack>& stacks() {
  [[maybe_unused]] static const std::string prefix = installation_folder();
  static const std::vector<Stack> all = {
#include "stacks.inc"
  };
  return all;
}

std::pair<int, int> hip_version_of(const Stack& stack) {
  const Words parts = split(stack.hip_version, '.');
  return {std::stoi(parts.at(0)), std::stoi(parts.at(1))};
}

std::optional<std::string> missing_file(const Stack& stack) {
  for (const std::string& file : stack.needed_files) {
    if (!is_installed(file)) return file;
  }
  return std::nullopt;
}

const Stack& stack_for_gpus(const Words& gpus) {
  if (are_nvidia(gpus)) return cuda_stack(gpus);
  const char* requested = setting("HIPIMAGE_HIP");
  std::string missing;
  for (const Stack& stack : stacks()) {
    if (requested && text("hip", requested) != stack.name) continue;
    if (find_compiler(stack, gpus) == nullptr) continue;
    std::optional<std::string> file = missing_file(stack);
    if (!file) return stack;
    missing += text("\n  HIP ", stack.hip_version, ": ", *file, " is missing. ", stack.remedy);
  }
  if (!missing.empty()) {
    fail("this machine lacks the ROCm that hipimage needs",
         gpus.empty() ? "" : " for " + comma_list(gpus), ":", missing);
  }
  fail(
      "no configured compiler builds images", gpus.empty() ? "" : " for " + comma_list(gpus),
      describe_settings(), ". hipimage was built with:", describe_stacks(),
      "\nImages need a Radeon from gfx1030 on or an Instinct from gfx90a on. For another such GPU, "
      "build hipimage with a ROCm that knows it, and without -DHIPIMAGE_GPUS.");
}

const Compiler& compiler_for_gpus(const Stack& stack, const Words& gpus) {
  const Compiler* compiler = is_cuda(stack) ? nullptr : find_compiler(stack, gpus);
  return compiler != nullptr ? *compiler : stack.compilers.front();
}

const std::string& newest_clang() {
  std::vector<const Stack*> all;
  for (const Stack& stack : stacks()) all.push_back(&stack);
  if (const Stack* cuda = configured_cuda_stack()) all.push_back(cuda);
  const Compiler* newest = nullptr;
  for (const Stack* stack : all) {
    for (const Compiler& compiler : stack->compilers) {
      if (!is_installed(compiler.clang)) continue;
      if (newest == nullptr || compiler.llvm_major > newest->llvm_major) newest = &compiler;
    }
  }
  // With none installed, this throws, and names what is missing.
  return (newest != nullptr ? *newest : stack_for_gpus({}).compilers.front()).clang;
}

const Stack& stack_for_own_hipcc() {
  auto hipcc = find_on_path("hipcc");
  if (setting("HIPIMAGE_HIP") || !hipcc) return stack_for_gpus({});
  for (const Stack& stack : stacks()) {
    std::error_code missing;
    if (fs::equivalent(*hipcc, stack.hipcc, missing)) return stack;
  }
  fail(hipcc->string(), " belongs to no ROCm that hipimage was built with:", describe_stacks(),
       "\nSet HIPIMAGE_HIP to its major version of HIP, or rebuild hipimage with "
       "-DHIPIMAGE_ROCM=<its folder>.");
}

Words installed_gpus(const fs::path& root) {
  Words gpus;
  std::error_code no_driver;
  for (const auto& node :
       fs::directory_iterator(root / "sys/devices/virtual/kfd/kfd/topology/nodes", no_driver)) {
    std::ifstream properties(node.path() / "properties");
    std::string key;
    for (unsigned long long value; properties >> key >> value;) {
      if (key != "gfx_target_version" || value == 0) continue;
      gpus.push_back(text("gfx", value / 10000, std::hex, value / 100 % 100, value % 100));
    }
  }
  return gpus;
}

Words simulated_gpus() {
  return {
#define HIPIMAGE_SIMULATED_GPU(name, ...) #name,
#include "simulator/gpus.def"
  };
}

}  // namespace hipimage::tool
