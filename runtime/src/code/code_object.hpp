// Finds the GPU code in a file, and the kernels in that code.
#pragma once

#include <string>
#include <vector>

#include "code/binding_table.hpp"

namespace hipimage::detail {

struct CodeObject {
  Bytes bytes;      // within the file that it was found in
  std::string gpu;  // such as gfx1201, without target features
  std::vector<KernelTable> kernels;
};

// Takes a code object, an offload bundle, or a host executable, library or object file.
std::vector<CodeObject> read_code_objects(Bytes file);

}  // namespace hipimage::detail
