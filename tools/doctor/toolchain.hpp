// Examines the compilers, and hipimage's own parts for them.
#pragma once

#include "doctor/report.hpp"

namespace hipimage::tool {

void examine_toolchain(Report& report);

}  // namespace hipimage::tool
