// The files that lie beside the hook.
#pragma once

#include <string>

#include "hook/comgr.hpp"

namespace hipimage::hook {

// The folder that holds hipimage/device.hpp.
std::string include_folder();

// Runs a stage of the passes on each bitcode object in `outcome`, in place. Errors go to its log.
void run_stage(int llvm_major, bool early, bool disable_merging, Outcome& outcome);

}  // namespace hipimage::hook
