// Finds a kernel's name in the loaded code object, which keeps its ELF header and dynamic symbols.
// Asking ROCr instead could deadlock: it runs copy kernels while it holds its loader's lock.
#pragma once

#include <optional>
#include <string>

#include "core/address_space.hpp"

namespace hipimage::sim {

struct KernelName {
  std::string symbol;  // _ZN2ns4blurILi4EEEvPf
  std::string source;  // ns::blur<4>
};

// ROCr's own copy kernels come from no code object, and get a name that says so.
KernelName find_kernel_name(const Span& memory, uint64_t descriptor_address);

// Where the loaded code object that holds an address starts.
std::optional<uint64_t> find_image(const Span& memory, uint64_t inside);

std::string source_name(const std::string& symbol);

}  // namespace hipimage::sim
