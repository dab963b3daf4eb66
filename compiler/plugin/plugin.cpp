// The library that -fpass-plugin names. It refers to no LLVM symbol, so it loads into any version
// and can hand over to the plugin for that one. Only the right one loads the passes beside it.

#include <dlfcn.h>
#include <llvm/Config/llvm-config.h>

#if __has_include(<llvm/Plugins/PassPlugin.h>)
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>

namespace {

using RegisterPasses = void (*)(llvm::PassBuilder&);

struct Version {
  unsigned major = 0;  // 0 if the process does not tell
  unsigned minor = 0;
};

Version running_llvm() {
  using GetVersion = void (*)(unsigned*, unsigned*, unsigned*);
  if (const auto get = reinterpret_cast<GetVersion>(dlsym(RTLD_DEFAULT, "LLVMGetVersion"))) {
    Version version;
    get(&version.major, &version.minor, nullptr);
    return version;
  }
  // Before LLVM 16, only the symbol versions of the shared library do.
  for (unsigned major = 15; major >= 11; --major) {
    const std::string version = "LLVM_" + std::to_string(major);
    if (dlvsym(RTLD_DEFAULT, "LLVMContextCreate", version.c_str()) != nullptr) return {major, 0};
  }
  return {};
}

// What every version's PassPluginLibraryInfo starts with. Later ones are longer.
struct CommonInfo {
  uint32_t api_version;
  const char* name;
  const char* version;
  RegisterPasses register_passes;
};

// The entry as x86-64 calls it, with the place for its result.
using Entry = void* (*)(void* result);
constexpr char kEntry[] = "llvmGetPassPluginInfo";

std::string own_path() {
  Dl_info self{};
  dladdr(reinterpret_cast<void*>(&own_path), &self);
  return self.dli_fname;
}

std::string own_folder() { return own_path().substr(0, own_path().rfind('/') + 1); }

// So flags that were made for one compiler also serve any other that hipimage was built for.
Entry entry_for(unsigned major) {
  const std::string path =
      own_folder() + "../llvm" + std::to_string(major) + "/libhipimage_plugin.so";
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  const auto* built_for =
      static_cast<const unsigned*>(library != nullptr ? dlsym(library, "hipimage_llvm") : nullptr);
  if (built_for == nullptr || *built_for != major) return nullptr;
  return reinterpret_cast<Entry>(dlsym(library, kEntry));
}

RegisterPasses load_passes(Version running) {
  const std::string path = own_path();
  const auto [major, minor] = running;
  if (major != 0 && major != LLVM_VERSION_MAJOR) {
    std::fprintf(stderr,
                 "hipimage: %s was built for LLVM %d, but this compiler is LLVM %u, and there is "
                 "no plugin in ../llvm%u. Build hipimage with this compiler's ROCm "
                 "(-DHIPIMAGE_ROCM=<folder>), or use `hipimage cc`.\n",
                 path.c_str(), LLVM_VERSION_MAJOR, major, major);
    return nullptr;
  }
  // AMD's compilers branch off as N.0, months before the release N.1, and differ from it inside.
  if (major != 0 && minor != LLVM_VERSION_MINOR) {
    std::fprintf(stderr,
                 "hipimage: %s was built for LLVM %d.%d, but this compiler is LLVM %u.%u. Build "
                 "hipimage with this compiler's ROCm (-DHIPIMAGE_ROCM=<folder>).\n",
                 path.c_str(), LLVM_VERSION_MAJOR, LLVM_VERSION_MINOR, major, minor);
    return nullptr;
  }

  const std::string passes = own_folder() + HIPIMAGE_PLUGIN_PASSES;
  void* library = dlopen(passes.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = library != nullptr ? dlsym(library, "hipimage_register_passes") : nullptr;
  if (entry == nullptr) {
    std::fprintf(stderr,
                 "hipimage: cannot load the passes for LLVM %d: %s. They must lie beside the "
                 "plugin, and the compiler must export LLVM's symbols.\n",
                 LLVM_VERSION_MAJOR, dlerror());
  }
  return reinterpret_cast<RegisterPasses>(entry);
}

}  // namespace

extern "C" __attribute__((visibility("default"))) const unsigned hipimage_llvm = LLVM_VERSION_MAJOR;

extern "C" __attribute__((visibility("default"))) void* hipimage_plugin_entry(void* result) __asm__(
    "llvmGetPassPluginInfo");

// LLVM fails the compilation if the callback is null.
void* hipimage_plugin_entry(void* result) {
  const Version running = running_llvm();
  const bool is_another = running.major != 0 && running.major != LLVM_VERSION_MAJOR;
  if (const Entry entry = is_another ? entry_for(running.major) : nullptr) return entry(result);
  if (!is_another) *static_cast<llvm::PassPluginLibraryInfo*>(result) = {};
  const CommonInfo info = {LLVM_PLUGIN_API_VERSION, "hipimage", HIPIMAGE_VERSION,
                           load_passes(running)};
  return std::memcpy(result, &info, sizeof info);
}
