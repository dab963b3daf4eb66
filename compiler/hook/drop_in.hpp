// How the hook takes part in the drop-in.
#pragma once

// Only libhipimage_drop_in has this: its function of that name, or null if it leaves it to HIP.
extern "C" __attribute__((weak, visibility("default"))) void* hipimage_hook_stand_in(
    const char* name);

namespace hipimage::hook {

// Whether that library is loaded, or the program was built with the drop-in's header.
bool uses_drop_in();

}  // namespace hipimage::hook
