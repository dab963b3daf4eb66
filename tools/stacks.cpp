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

const char* requested_hip() {
  const char* major = std::getenv("HIPIMAGE_HIP");
  return major && *major ? major : nullptr;
}

bool builds_for(const Stack& stack, const std::string& target) {
  return contains(stack.gpus, target.substr(0, target.find(':')));
}

std::string describe_stacks() {
  std::string description;
  for (const Stack& stack : stacks()) {
    description +=
        text("\n  HIP ", stack.hip_major, ", ", stack.clang, ": ", comma_list(stack.gpus));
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

std::string folder_of(const Stack& stack) {
  return is_cuda(stack) ? "cuda" : text("hip", stack.hip_major);
}

std::optional<std::string> missing_file(const Stack& stack) {
  for (const std::string& file : stack.needed_files) {
    std::error_code unreachable;
    if (!fs::exists(file, unreachable)) return file;
  }
  return std::nullopt;
}

const Stack& stack_for_gpus(const Words& gpus) {
  if (are_nvidia(gpus)) return cuda_stack(gpus);
  const char* requested = requested_hip();
  std::string missing;
  for (const Stack& stack : stacks()) {
    if (requested && requested != std::to_string(stack.hip_major)) continue;
    auto known = [&](const std::string& gpu) { return builds_for(stack, gpu); };
    if (!std::all_of(gpus.begin(), gpus.end(), known)) continue;
    std::optional<std::string> file = missing_file(stack);
    if (!file) return stack;
    missing += text("\n  HIP ", stack.hip_major, ": ", *file, " is missing. ", stack.remedy);
  }
  if (!missing.empty()) {
    fail("this machine lacks the ROCm that hipimage needs",
         gpus.empty() ? "" : " for " + comma_list(gpus), ":", missing);
  }
  fail(
      "no configured compiler", requested ? text(" matches HIPIMAGE_HIP=", requested) : "",
      requested && !gpus.empty() ? " and" : "",
      gpus.empty() ? "" : text(" builds images for ", comma_list(gpus)),
      ". hipimage was built with:", describe_stacks(),
      "\nImages need a Radeon from gfx1030 on or an Instinct from gfx90a on. For another such GPU, "
      "build hipimage with a ROCm that knows it, and without -DHIPIMAGE_GPUS.");
}

const Stack& stack_for_own_hipcc() {
  auto hipcc = find_on_path("hipcc");
  if (requested_hip() || !hipcc) return stack_for_gpus({});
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
