// Reads what every AMD GPU code object says about itself, with or without our passes.
#pragma once

#include <string>
#include <vector>

#include "code/binding_table.hpp"

namespace hipimage::detail {

struct Metadata {
  std::string gpu;
  // Stand-ins for kernels without a binding table. Those have no images, but they have buffers.
  std::vector<KernelTable> kernels;
};

Metadata read_metadata(Bytes note);

}  // namespace hipimage::detail
