// The header's short filtered read of a run-time format, which stays a call while LLVM optimises.
#pragma once

#include <llvm/IR/Module.h>

namespace hipimage::compiler {

// In instructions, once it is inlined for one format and filter.
constexpr int64_t kSizeOfShortRead = 80;

bool calls_short_read(const llvm::Instruction& instruction);

// Those whose format and filter are constants, and the rest too if the function has few.
void inline_short_reads(llvm::Function& function);
void remove_unused_short_reads(llvm::Module& module);

}  // namespace hipimage::compiler
