// A library that, preloaded after the hook, reports what dlsym tells it.

#include <dlfcn.h>

#include <cstdio>

extern "C" __attribute__((visibility("default"))) void dlsym_probe() {}

namespace {

void report(const char* question, const void* answer) {
  std::printf("%s: %s\n", question, answer != nullptr ? "found" : "absent");
}

// A dlsym that lost its caller would search from the hook on, and find this library's definition.
__attribute__((constructor)) void probe() {
  report("own symbol", dlsym(RTLD_DEFAULT, "dlsym_probe"));
  report("own symbol, later", dlsym(RTLD_NEXT, "dlsym_probe"));
  report("its error", dlerror());
  report("libc's symbol, later", dlsym(RTLD_NEXT, "printf"));
  report("comgr", dlsym(RTLD_DEFAULT, "amd_comgr_do_action"));
  std::fflush(stdout);
}

}  // namespace
