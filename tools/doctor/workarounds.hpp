// Whether the software at hand avoids the known faults of a GPU.
#pragma once

#include "doctor/gpu_tests.hpp"

namespace hipimage::tool {

constexpr char kWorkaroundsCheck[] = "workarounds";

// Compiles a probe in each way that a user may. `hiprtc` is a command that takes a GPU, a source
// and an output file.
void examine_workarounds(const Device& device, const Words& hiprtc, const DoctorOptions& options,
                         Report& report);

}  // namespace hipimage::tool
