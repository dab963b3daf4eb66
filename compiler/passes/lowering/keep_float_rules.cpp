// Exempts the header's own arithmetic from -ffast-math and its parts, so that no such flag changes
// a texel. No pragma can do that on a GPU.
// Needs:  the header's functions not yet inlined.
// Leaves: no fast-math flag but `contract` in a function of hipimage::detail, and no promise that
//         its arguments or results are finite. The user's own instructions keep their flags.

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Operator.h>

#include "passes/pass_context.hpp"
#include "passes/support/llvm_version.hpp"

namespace hipimage::compiler {
namespace {

// A member, a free function or a lambda within one.
bool belongs_to_header(const llvm::Function* function) {
  llvm::StringRef name = function != nullptr ? function->getName() : "";
  return name.consume_front("_Z") && starts_with(name.ltrim("ZNK"), "8hipimage6detail");
}

// LLVM leaves a function these only if all that is inlined into it has them too.
bool drop_relaxing_attributes(llvm::Function& function) {
  bool changed = false;
  for (const char* name : {"unsafe-fp-math", "no-nans-fp-math", "no-infs-fp-math",
                           "no-signed-zeros-fp-math", "approx-func-fp-math"}) {
    changed |= function.hasFnAttribute(name);
    function.removeFnAttr(name);
  }
  return allow_every_float(function) || changed;
}

bool drop_relaxing_flags(llvm::Instruction& instruction) {
  auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  const bool changed = call != nullptr && allow_every_float(*call);
  if (!llvm::isa<llvm::FPMathOperator>(instruction)) return changed;
  llvm::FastMathFlags kept;
  kept.setAllowContract(instruction.hasAllowContract());
  const bool differs = instruction.getFastMathFlags() != kept;
  instruction.copyFastMathFlags(kept);
  return changed || differs;
}

}  // namespace

bool keep_float_rules(PassContext& context) {
  bool changed = false;
  for (llvm::Function& function : context.module()) {
    const bool is_ours = belongs_to_header(&function);
    if (is_ours) changed |= drop_relaxing_attributes(function);
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      if (is_ours || (call != nullptr && belongs_to_header(call->getCalledFunction()))) {
        changed |= drop_relaxing_flags(instruction);
      }
    }
  }
  return changed;
}

}  // namespace hipimage::compiler
