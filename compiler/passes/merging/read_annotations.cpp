// Turns HIPIMAGE_NO_MERGE, -DHIPIMAGE_DISABLE_MERGING and -DHIPIMAGE_MERGE_ON_GFX11_0 into function
// attributes.
// Leaves: the attribute on each function that they cover, and no marker in the module, where it
//         would take a kernel's address or define a symbol.

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>

#include "passes/analysis/merging_scope.hpp"
#include "passes/pass_context.hpp"

namespace hipimage::compiler {
namespace {

llvm::Function* annotated_no_merge(llvm::Constant& annotation) {
  llvm::StringRef text;
  if (!llvm::getConstantStringInfo(annotation.getOperand(1), text) || text != "hipimage.no_merge") {
    return nullptr;
  }
  return llvm::dyn_cast<llvm::Function>(annotation.getOperand(0)->stripPointerCasts());
}

void replace_annotations(llvm::GlobalVariable& list, llvm::ArrayRef<llvm::Constant*> entries) {
  if (!entries.empty()) {
    auto* type = llvm::ArrayType::get(entries.front()->getType(), entries.size());
    auto* shorter =
        new llvm::GlobalVariable(*list.getParent(), type, list.isConstant(), list.getLinkage(),
                                 llvm::ConstantArray::get(type, entries), "", &list,
                                 list.getThreadLocalMode(), list.getAddressSpace());
    shorter->setSection(list.getSection());
    shorter->takeName(&list);
  }
  list.eraseFromParent();
}

bool read_kernel_annotations(PassContext& context) {
  llvm::GlobalVariable* list = context.module().getNamedGlobal("llvm.global.annotations");
  if (list == nullptr || !list->hasInitializer()) return false;
  std::vector<llvm::Constant*> others;
  std::vector<llvm::Function*> annotated;
  for (llvm::Value* operand : list->getInitializer()->operands()) {
    auto* entry = llvm::cast<llvm::Constant>(operand);
    if (llvm::Function* function = annotated_no_merge(*entry)) {
      annotated.push_back(function);
    } else {
      others.push_back(entry);
    }
  }
  if (annotated.empty()) return false;

  replace_annotations(*list, others);
  for (llvm::Function* function : annotated) {
    function->removeDeadConstantUsers();
    function->addFnAttr(kNoMergeAttribute);
    if (!is_kernel(*function)) {
      context.error(*function,
                    "is marked HIPIMAGE_NO_MERGE, which inlining would lose. Mark the kernels "
                    "that call it");
    }
  }
  return true;
}

// The header turns a macro into a function of that name, which is all that a pass can see.
bool take_marker(llvm::Module& module, const char* name) {
  llvm::Function* marker = module.getFunction(name);
  if (marker != nullptr && marker->use_empty()) marker->eraseFromParent();
  return marker != nullptr;
}

}  // namespace

bool read_annotations(PassContext& context) {
  llvm::Module& module = context.module();
  const bool changed = read_kernel_annotations(context);
  const bool disabled =
      take_marker(module, "__hipimage_disable_merging") || context.options().disable_merging;
  const bool requested = take_marker(module, "__hipimage_merge_on_gfx11_0");
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    if (disabled) function.addFnAttr(kNoMergeAttribute);
    if (requested) function.addFnAttr(kMergeOnRequestAttribute);
  }
  return changed || disabled || requested;
}

}  // namespace hipimage::compiler
