// How closely hipimage's outcome of a case has to match lavapipe's.
#pragma once

#include "cases.hpp"

namespace differential {

// Describes the first disagreement. Empty if there is none.
std::string disagreement(const Case& test, const Outcome& ours, const Outcome& lavapipe);

}  // namespace differential
