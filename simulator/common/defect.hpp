// Ways in which a simulated GPU can be broken on purpose, to show that a check notices.
#pragma once

#include <cstdlib>
#include <string_view>

namespace hipimage::sim {

// docs/internals/simulator.md says what each does.
constexpr const char* kDefects =
    "atomic descriptor filter floor format hang overrun round-up sample-order";

// Whether HIPIMAGE_SIM_DEFECT is this name.
inline bool has_defect(std::string_view name) {
  static const char* const chosen = std::getenv("HIPIMAGE_SIM_DEFECT");
  return chosen != nullptr && name == chosen;
}

}  // namespace hipimage::sim
