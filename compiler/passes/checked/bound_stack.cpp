// Lets the back end add up the stack of checked code that is not optimised.
// Needs:  the device libraries linked.
// Leaves: `norecurse` on each function that calls only such functions, as LLVM does from -O1 on.
//
// Any other call makes a kernel's stack dynamic, and HIP cuts a dynamic stack off at 16 KB, which a
// dozen checked accesses fill at -O0.

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include "passes/pass_context.hpp"

namespace hipimage::compiler {
namespace {

bool may_recurse(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  if (call == nullptr || call->isInlineAsm()) return false;
  const llvm::Function* callee = call->getCalledFunction();
  return callee == nullptr || !(callee->isIntrinsic() || callee->doesNotRecurse());
}

}  // namespace

bool bound_stack(PassContext& context) {
  const bool is_checked = llvm::any_of(context.module(), [](const llvm::Function& function) {
    return function.getName().contains("8hipimage6detail7checked");
  });
  if (!is_checked) return false;
  llvm::CallGraph graph(context.module());
  for (auto callees_first = llvm::scc_begin(&graph); !callees_first.isAtEnd(); ++callees_first) {
    llvm::Function* function = callees_first->front()->getFunction();
    if (function != nullptr && !function->isDeclaration() &&
        llvm::none_of(llvm::instructions(*function), may_recurse)) {
      function->setDoesNotRecurse();
    }
  }
  return true;
}

}  // namespace hipimage::compiler
