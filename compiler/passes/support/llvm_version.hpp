// The differences between the LLVM versions that the passes build with.
#pragma once

#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/LoopPeel.h>

#if LLVM_VERSION_MAJOR >= 17
#include <llvm/TargetParser/Triple.h>
#else
#include <llvm/ADT/Triple.h>
#endif

namespace hipimage::compiler {

// Whether the back end has AMDGPUImageIntrinsicOptimizer.
constexpr bool kLlvmMergesSamples = LLVM_VERSION_MAJOR >= 18;

inline bool starts_with(llvm::StringRef text, llvm::StringRef prefix) {
  return text.take_front(prefix.size()) == prefix;
}

inline llvm::Triple triple_of(const llvm::Module& module) {
  return llvm::Triple(module.getTargetTriple());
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

// Peels the first iterations off a loop in simplified and LCSSA form.
inline void peel_loop(llvm::Loop& loop, unsigned count, llvm::LoopInfo& loops,
                      llvm::ScalarEvolution& evolution, llvm::DominatorTree& dominators,
                      llvm::AssumptionCache& assumptions) {
  [[maybe_unused]] llvm::ValueToValueMapTy copies;
#if LLVM_VERSION_MAJOR >= 21
  llvm::peelLoop(&loop, count, false, &loops, &evolution, dominators, &assumptions, true, copies);
#elif LLVM_VERSION_MAJOR >= 16
  llvm::peelLoop(&loop, count, &loops, &evolution, dominators, &assumptions, true, copies);
#else
  llvm::peelLoop(&loop, count, &loops, &evolution, dominators, &assumptions, true);
#endif
}

}  // namespace hipimage::compiler
