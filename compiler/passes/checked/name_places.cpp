// Tells each check of checked code where it is: in which kernel, and at which line of the user's.
// Needs:  the header's functions inlined, and line tables for the line.
// Leaves: a constant string wherever the header's `place()` was.

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>

#include "passes/pass_context.hpp"

namespace hipimage::compiler {
namespace {

bool asks_for_place(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  const auto* code =
      call != nullptr ? llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand()) : nullptr;
  return code != nullptr && llvm::StringRef(code->getAsmString()).contains("hipimage.place");
}

// A function that was not inlined may serve several.
std::string kernels_that_run(const llvm::Function& function) {
  const FunctionSet callers = functions_reaching(
      *function.getParent(), [&](const llvm::Function& each) { return &each == &function; });
  std::string names;
  for (const llvm::Function& caller : *function.getParent()) {
    if (is_kernel(caller) && callers.contains(&caller))
      names += (names.empty() ? "kernel `" : " or `") + source_name(caller) + "`";
  }
  return names.empty() ? "function `" + source_name(function) + "`" : names;
}

std::string users_line(const llvm::Instruction& instruction) {
  for (const llvm::DILocation* at = instruction.getDebugLoc(); at != nullptr;
       at = at->getInlinedAt()) {
    llvm::StringRef file = at->getFilename();
    if (file.contains("hipimage/detail/") || file.contains("hipimage/sampler.hpp")) continue;
    // hiprtc's source has its name within a temporary folder of comgr's.
    if (file.contains("comgr-") && file.contains("/input/")) file = file.rsplit("/input/").second;
    return " at " + file.str() + ":" + std::to_string(at->getLine());
  }
  return " (build with -gline-tables-only for the line)";
}

}  // namespace

bool name_places(PassContext& context) {
  std::map<std::string, llvm::Value*> strings;
  for (llvm::Function& function : context.module()) {
    std::string kernels;
    for (llvm::Instruction& instruction :
         llvm::make_early_inc_range(llvm::instructions(function))) {
      if (!asks_for_place(instruction)) continue;
      if (kernels.empty()) kernels = kernels_that_run(function);
      const std::string place = kernels + users_line(instruction);
      llvm::IRBuilder<> builder(&instruction);
      llvm::Value*& string = strings[place];
      constexpr unsigned kGlobal = 1;
      if (string == nullptr) {
        string = builder.CreatePointerBitCastOrAddrSpaceCast(
            builder.CreateGlobalString(place, "hipimage_place", kGlobal), instruction.getType());
      }
      instruction.replaceAllUsesWith(string);
      instruction.eraseFromParent();
    }
  }
  return !strings.empty();
}

}  // namespace hipimage::compiler
