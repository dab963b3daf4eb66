// Keeps the short reads of run-time formats out of line until their loops have been copied.
// Needs:  the header's functions not yet inlined.
// Leaves: each such function marked noinline. version-accesses inlines the calls that pay.
//   alwaysinline short_read(way, ...)   =>   noinline short_read(way, ...)
//
// With its branches for every format and mode, a read in line takes LLVM a time that grows with the
// square of their number.

#include "passes/software/short_reads.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "passes/pass_context.hpp"
#include "passes/support/llvm_version.hpp"

namespace hipimage::compiler {
namespace {

constexpr char kShortReadAttribute[] = "hipimage-short-read";
constexpr size_t kMostReadsInLine = 4;  // with all their branches, in one function

// As in a copy of a loop. The lowest bit of a read's way is that of a format.
bool has_known_format(const llvm::CallInst& read) {
  const llvm::KnownBits way =
      llvm::computeKnownBits(read.getArgOperand(0), read.getModule()->getDataLayout());
  return way.One[0] || way.Zero[0];
}

}  // namespace

bool outline_short_reads(PassContext& context) {
  bool changed = false;
  for (llvm::Function& function : context.module()) {
    if (!starts_with(function.getName(), "_ZN8hipimage6detail8software9LevelRead") ||
        !function.getName().contains("10short_read") ||
        !function.hasFnAttribute(llvm::Attribute::AlwaysInline)) {
      continue;
    }
    function.removeFnAttr(llvm::Attribute::AlwaysInline);
    function.addFnAttr(llvm::Attribute::NoInline);
    function.addFnAttr(kShortReadAttribute);
    // This stops LLVM from packing x with y, after which two reads could not share one of them.
    function.addFnAttr(llvm::Attribute::NoImplicitFloat);
    // A function that a tail call may reach has to save the registers that it uses.
    for (llvm::User* user : function.users()) {
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(user)) {
        call->setTailCallKind(llvm::CallInst::TCK_NoTail);
      }
    }
    changed = true;
  }
  return changed;
}

bool calls_short_read(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  const llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
  return callee != nullptr && callee->hasFnAttribute(kShortReadAttribute);
}

void inline_short_reads(llvm::Function& function) {
  std::vector<llvm::CallInst*> known, others;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (!calls_short_read(instruction)) continue;
    auto& call = llvm::cast<llvm::CallInst>(instruction);
    (has_known_format(call) ? known : others).push_back(&call);
  }
  if (others.size() <= kMostReadsInLine && !function.hasOptSize())
    llvm::append_range(known, others);
  for (llvm::CallInst* call : known) {
    llvm::InlineFunctionInfo info;
    llvm::InlineFunction(*call, info);
  }
}

void remove_unused_short_reads(llvm::Module& module) {
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (function.hasFnAttribute(kShortReadAttribute) && function.use_empty()) {
      function.eraseFromParent();
    }
  }
}

}  // namespace hipimage::compiler
