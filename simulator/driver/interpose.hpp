// What the files that replace other libraries' functions have in common.
#pragma once

#include <dlfcn.h>

#define HIPIMAGE_INTERPOSE extern "C" [[gnu::visibility("default")]]

namespace hipimage::sim {

// The definition that ours hides. A library that was opened privately is found by its name.
template <class Function>
Function* original(const char* symbol, const char* library = nullptr) {
  void* found = dlsym(RTLD_NEXT, symbol);
  if (!found && library) {
    if (void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD)) found = dlsym(handle, symbol);
  }
  return reinterpret_cast<Function*>(found);
}

}  // namespace hipimage::sim
