// Finds the GPU code in a file, and the kernels in that code.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "code/binding_table.hpp"

namespace hipimage::detail {

struct CodeObject {
  Bytes bytes;      // within the file that it was found in, or within `decompressed`
  std::string gpu;  // such as gfx1201, without target features
  std::vector<KernelTable> kernels;
  std::vector<std::string> features;  // that the GPU must have, such as xnack+
  int version = 0;
  bool may_read_hips_objects = true;  // only our passes can tell that it does not
  const char* obstacle = nullptr;     // why HIP cannot load it, though it is not damaged
  std::shared_ptr<const std::string> decompressed;
};

// Takes a code object, an offload bundle, compressed or not, or a host executable, library or
// object file.
std::vector<CodeObject> read_code_objects(Bytes file);

// The same for a code object or bundle of unknown size, which HIP has just loaded without fault.
std::vector<CodeObject> read_loaded_code(const void* start);

}  // namespace hipimage::detail
