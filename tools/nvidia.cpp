#include "nvidia.hpp"

#include <dlfcn.h>

#include <algorithm>

#include "code/bytes.hpp"
#include "installation.hpp"
#include "response_files.hpp"
#include "temporary_folder.hpp"

namespace hipimage::tool {
namespace {

namespace fs = std::filesystem;
using detail::comma_list;
using detail::fail;
using detail::starts_with;

constexpr std::string_view kGpuOption = "--offload-arch=";
constexpr std::string_view kToolkitOption = "--cuda-path=";

Words values_of(std::string_view option, const Words& words) {
  Words values;
  for (const std::string& word : words) {
    if (starts_with(word, option)) values.push_back(word.substr(option.size()));
  }
  return values;
}

bool writes_cubins(const Words& command) {
  for (const char* other : {"-S", "-E", "-emit-llvm", "-fsyntax-only", "-###"}) {
    if (contains(command, other)) return false;
  }
  return contains(command, "--cuda-device-only") || contains(command, "--offload-device-only");
}

}  // namespace

bool are_nvidia(const Words& gpus) {
  auto is_nvidia = [](const std::string& gpu) { return starts_with(gpu, "sm_"); };
  bool any = std::any_of(gpus.begin(), gpus.end(), is_nvidia);
  if (any && !std::all_of(gpus.begin(), gpus.end(), is_nvidia)) {
    fail("one build cannot be for both AMD's and NVIDIA's GPUs (", comma_list(gpus),
         "), since each has its own runtime; build once for each vendor");
  }
  return any;
}

const Stack* configured_cuda_stack() {
  [[maybe_unused]] static const std::string prefix = installation_folder();
  static const std::vector<Stack> none_or_one = {
#include "cuda_stack.inc"
  };
  return none_or_one.empty() ? nullptr : &none_or_one.front();
}

const Stack& cuda_stack(const Words& gpus) {
  if (!has_cuda_stack()) {
    fail(comma_list(gpus),
         " needs CUDA, and hipimage was built without it. Install CUDA 13, "
         "clang-22 and llvm-22-dev, and build hipimage again with -DHIPIMAGE_NVIDIA=ON");
  }
  const Stack& stack = *configured_cuda_stack();
  const Compiler& compiler = stack.compilers.front();
  fs::path toolkit = values_of(kToolkitOption, compiler.flags).back();
  for (const fs::path& tool : {toolkit / "bin/ptxas", fs::path(compiler.clang)}) {
    if (!exists(tool))
      fail("building for NVIDIA's GPUs needs ", tool.string(),
           ", which is missing; install CUDA 13 and clang-22 again");
  }
  for (const std::string& gpu : gpus) {
    if (contains(stack.gpus, gpu)) continue;
    fail("CUDA in ", toolkit.string(), " cannot build for ", gpu, "; it knows ",
         comma_list(stack.gpus));
  }
  return stack;
}

Words installed_nvidia_gpus() {
  void* driver = has_cuda_stack() ? dlopen("libcuda.so.1", RTLD_NOW) : nullptr;
  if (driver == nullptr) return {};
  auto start = reinterpret_cast<int (*)(unsigned)>(dlsym(driver, "cuInit"));
  auto attribute = reinterpret_cast<int (*)(int*, int, int)>(dlsym(driver, "cuDeviceGetAttribute"));
  if (start == nullptr || attribute == nullptr || start(0) != 0) return {};
  constexpr int kMajor = 75, kMinor = 76;
  Words gpus;
  for (int device = 0, major = 0, minor = 0;
       attribute(&major, kMajor, device) == 0 && attribute(&minor, kMinor, device) == 0; ++device) {
    gpus.push_back(detail::text("sm_", major, minor));
  }
  return gpus;
}

int run_compiler(const Words& command) {
  Words gpus = values_of(kGpuOption, command);
  auto output = std::find(command.begin(), command.end() - 1, "-o") + 1;
  if (gpus.size() < 2 || !are_nvidia(gpus) || !writes_cubins(command) || output == command.end()) {
    return replace_process(within_system_limits(command));
  }
  const TemporaryFolder folder;
  Words join = {values_of(kToolkitOption, command).back() + "/bin/fatbinary", "-64",
                "--compress=false", "--create", *output};
  for (const std::string& gpu : gpus) {
    Words one = command;
    one[output - command.begin()] = folder.file(gpu);
    append(one, {"--no-offload-arch=all", detail::text(kGpuOption, gpu)});
    if (int status = run_and_wait(one)) return status;
    join.push_back("--image3=kind=elf,sm=" + gpu.substr(3) + ",file=" + folder.file(gpu));
  }
  return run_and_wait(join);
}

}  // namespace hipimage::tool
