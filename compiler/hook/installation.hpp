// The files that lie beside the hook.
#pragma once

#include <string>

#include "hook/bitcode_job.hpp"
#include "hook/comgr.hpp"

namespace hipimage::hook {

// The folder that holds hipimage/device.hpp.
std::string include_folder();

// libhipimage for that HIP.
std::string runtime_library(int hip_major);

// That LLVM's opencl-c-base.h, which comgr may not have as a file.
std::string opencl_base_header(int llvm_major);

// Runs a stage of the passes on each bitcode object in `outcome`, in place. Errors go to its log.
// Gives whether the optimiser and that stage must run again.
bool run_stage(int llvm_major, bool early, PassOptions options, Outcome& outcome);

}  // namespace hipimage::hook
