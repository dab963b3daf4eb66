// Restates a sliced function so that it has each different use of a handle once, and each write to
// its caller's memory once, however often the original repeats them. The result never runs.
//   use(a); if (c) { use(b); use(a); } if (c) use(b);   =>   use(a); if (c) use(b);
//
// What it cannot express in terms of the arguments becomes unknown: a handle is then untraced, and
// a branch may go either way. Memory that the function writes is unknown within it.
#pragma once

#include <llvm/IR/Function.h>

namespace hipimage::compiler {

// Gives a new function in the same module. `most_arithmetic` is as for EntryValues.
llvm::Function& condense(llvm::Function& sliced, unsigned most_arithmetic);

}  // namespace hipimage::compiler
