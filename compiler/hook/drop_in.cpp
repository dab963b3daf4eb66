#include "hook/drop_in.hpp"

#include <atomic>

namespace hipimage::hook {
namespace {

std::atomic<bool> g_has_header{false};

}  // namespace

// The runtime calls this.
extern "C" __attribute__((visibility("default"))) void hipimage_hook_use_drop_in() {
  g_has_header = true;
}

bool uses_drop_in() { return g_has_header || hipimage_hook_stand_in != nullptr; }

}  // namespace hipimage::hook
