// Adds what is learnt after optimisation to the binding table, which was written before it.
#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Module.h>

#include <vector>

namespace hipimage::compiler {

// For each kernel's symbol, abi::ResourceRecord::usage by buffer ID.
using BufferUsage = llvm::StringMap<std::vector<unsigned>>;

void record_buffer_usage(llvm::Module& module, const BufferUsage& usage);

}  // namespace hipimage::compiler
