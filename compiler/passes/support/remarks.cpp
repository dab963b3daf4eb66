#include "passes/support/remarks.hpp"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Function.h>

namespace hipimage::compiler {
namespace {

constexpr char kRemarkGroup[] = "hipimage";

bool is_in_our_headers(const llvm::DILocation& place) {
  return place.getFilename().contains("hipimage/detail/") ||
         place.getFilename().contains("hipimage/opencl.h");
}

template <class Diagnostic>
void emit_remark(const char* name, const llvm::Instruction& at, const llvm::Twine& text) {
  const llvm::DILocation* place = at.getDebugLoc().get();
  while (place != nullptr && place->getInlinedAt() != nullptr && is_in_our_headers(*place)) {
    place = place->getInlinedAt();
  }
  Diagnostic diagnostic(kRemarkGroup, name, llvm::DebugLoc(place), at.getParent());
  diagnostic << text.str();
  at.getContext().diagnose(diagnostic);
}

}  // namespace

bool wants_remarks(const llvm::Function& function) {
  llvm::LLVMContext& context = function.getContext();
  return context.getLLVMRemarkStreamer() != nullptr ||
         context.getDiagHandlerPtr()->isAnyRemarkEnabled(kRemarkGroup);
}

void remark(Remark kind, const char* name, const llvm::Instruction& at, const llvm::Twine& text) {
  if (!wants_remarks(*at.getFunction())) return;
  if (kind == Remark::Done) {
    emit_remark<llvm::OptimizationRemark>(name, at, text);
  } else {
    emit_remark<llvm::OptimizationRemarkMissed>(name, at, text);
  }
}

std::string channel_names(unsigned mask) {
  std::string names;
  for (unsigned channel = 0; channel < 4; ++channel) {
    if ((mask >> channel & 1) == 0) continue;
    if (!names.empty()) names += ", ";
    names += "xyzw"[channel];
  }
  return names;
}

}  // namespace hipimage::compiler
