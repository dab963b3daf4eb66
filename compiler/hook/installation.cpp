#include "hook/installation.hpp"

#include <dlfcn.h>

#include <climits>
#include <cstdlib>

#include "hook/bitcode_job.hpp"

namespace hipimage::hook {
namespace {

std::string find_own_folder() {
  Dl_info self{};
  dladdr(reinterpret_cast<void*>(&find_own_folder), &self);
  char absolute[PATH_MAX];
  const std::string path =
      realpath(self.dli_fname, absolute) != nullptr ? absolute : self.dli_fname;
  return path.substr(0, path.rfind('/'));
}

// Found as the library loads, before the program can change directory, and never destroyed, since
// the program may still compile while it exits.
const std::string& own_folder() {
  static const std::string& folder = *new std::string(find_own_folder());
  return folder;
}
__attribute__((constructor)) void remember_own_folder() { own_folder(); }

struct Receiver {
  std::string bitcode;
  std::string log;
};

}  // namespace

std::string include_folder() { return own_folder() + "/../../include"; }

std::string runtime_library(int hip_major) {
  return own_folder() + "/hip" + std::to_string(hip_major) + "/" HIPIMAGE_RUNTIME_SONAME;
}

std::string opencl_base_header(int llvm_major) {
  return own_folder() + "/llvm" + std::to_string(llvm_major) + "/include/opencl-c-base.h";
}

bool run_stage(int llvm_major, bool early, PassOptions options, Outcome& outcome) {
  const std::string version = std::to_string(llvm_major);
  const std::string path = own_folder() + "/llvm" + version + "/libhipimage_passes.so";
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  const auto run_passes =
      reinterpret_cast<RunPasses>(library != nullptr ? dlsym(library, kRunPassesSymbol) : nullptr);
  if (run_passes == nullptr) {
    outcome.status = kError;
    outcome.log += "error: hipimage: this process's comgr is LLVM " + version +
                   ", and the passes for it cannot be loaded: " + dlerror() +
                   ". Build hipimage with this ROCm (-DHIPIMAGE_ROCM=<folder>)\n";
    return false;
  }

  bool unfinished = false;
  for (Data& data : outcome.outputs) {
    if (!data.is(DataKind::Bitcode)) continue;
    Receiver receiver;
    const BitcodeJob job{data.bytes.data(),
                         data.bytes.size(),
                         early,
                         options,
                         &receiver,
                         [](void* to, const char* bytes, size_t size) {
                           static_cast<Receiver*>(to)->bitcode.assign(bytes, size);
                         },
                         [](void* to, const char* text, size_t size) {
                           static_cast<Receiver*>(to)->log.append(text, size);
                         }};
    const JobResult result = run_passes(&job);
    if (result == JobResult::Failed) outcome.status = kError;
    unfinished |= result == JobResult::Unfinished;
    data.bytes = std::move(receiver.bitcode);
    outcome.log += receiver.log;
  }
  return unfinished;
}

}  // namespace hipimage::hook
