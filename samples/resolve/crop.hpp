#pragma once

#include "picture.hpp"

namespace samples {

// The part where two pictures of one size differ most, enlarged and side by side.
Picture before_and_after(const Picture& before, const Picture& after);

}  // namespace samples
