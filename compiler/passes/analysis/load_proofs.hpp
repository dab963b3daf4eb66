// Proves by dataflow which loads from buffers no store can reach.
#pragma once

#include "passes/analysis/buffer_accesses.hpp"

namespace hipimage::compiler {

enum class LoadProof {
  None,
  Unclobbered,  // its memory may be written, but only after it
  Invariant,    // its memory is not written during the launch
};

// For each plain load that reads nothing but buffer arguments, in the kernel's order.
std::vector<std::pair<llvm::LoadInst*, LoadProof>> prove_loads(const BufferAccesses& accesses);

}  // namespace hipimage::compiler
