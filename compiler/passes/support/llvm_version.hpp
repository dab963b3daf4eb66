// The differences between the LLVM versions that the passes build with.
#pragma once

#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace hipimage::compiler {

// Whether the back end has AMDGPUImageIntrinsicOptimizer.
constexpr bool kLlvmMergesSamples = LLVM_VERSION_MAJOR >= 18;

inline bool starts_with(llvm::StringRef text, llvm::StringRef prefix) {
  return text.take_front(prefix.size()) == prefix;
}

inline bool targets_amdgcn(const llvm::Module& module) {
#if LLVM_VERSION_MAJOR >= 21
  return module.getTargetTriple().isAMDGCN();
#else
  return starts_with(module.getTargetTriple(), "amdgcn");
#endif
}

inline llvm::Intrinsic::ID intrinsic_named(llvm::StringRef name) {
#if LLVM_VERSION_MAJOR >= 20
  return llvm::Intrinsic::lookupIntrinsicID(name);
#else
  return llvm::Function::lookupIntrinsicID(name);
#endif
}

inline llvm::Function* declare_intrinsic(llvm::Module& module, llvm::Intrinsic::ID id,
                                         llvm::ArrayRef<llvm::Type*> overloads) {
#if LLVM_VERSION_MAJOR >= 20
  return llvm::Intrinsic::getOrInsertDeclaration(&module, id, overloads);
#else
  return llvm::Intrinsic::getDeclaration(&module, id, overloads);
#endif
}

inline llvm::SROAPass make_sroa_pass() {
#if LLVM_VERSION_MAJOR >= 16
  return {llvm::SROAOptions::PreserveCFG};
#else
  return {};
#endif
}

}  // namespace hipimage::compiler
