// The differences between the LLVM versions that the passes build with.
#pragma once

#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Instructions.h>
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
#if LLVM_VERSION_MAJOR >= 23
#include <llvm/TargetParser/AMDGPUTargetParser.h>
#endif

namespace hipimage::compiler {

// Whether the back end has AMDGPUImageIntrinsicOptimizer.
constexpr bool kLlvmMergesSamples = LLVM_VERSION_MAJOR >= 18;

// Whether its v_fma_mix may read the wrong half of a register.
constexpr bool kLlvmLosesUpperHalves = LLVM_VERSION_MAJOR == 21;

// Whether it has the target feature point-sample-accel.
constexpr bool kLlvmOrdersNearestSamples = LLVM_VERSION_MAJOR >= 21;

// Whether it unrolls loops of an unknown count on AMD's GPUs without being asked.
constexpr bool kLlvmUnrollsAtRunTime = LLVM_VERSION_MAJOR >= 23;

inline bool starts_with(llvm::StringRef text, llvm::StringRef prefix) {
  return text.take_front(prefix.size()) == prefix;
}

inline llvm::Triple triple_of(const llvm::Module& module) {
  return llvm::Triple(module.getTargetTriple());
}

// A triple such as amdgpu12.01 names the GPU, and from LLVM 24 on nothing else does.
inline llvm::StringRef gpu_in_triple([[maybe_unused]] const llvm::Module& module) {
#if LLVM_VERSION_MAJOR >= 23
  return llvm::AMDGPU::getArchNameFromSubArch(module.getTargetTriple().getSubArch());
#else
  return "";
#endif
}

// Null unless the block ends in a branch with two ways, the first of which is taken if it is true.
inline llvm::Value* condition_at_end_of(const llvm::BasicBlock& block) {
#if LLVM_VERSION_MAJOR >= 23
  const auto* branch = llvm::dyn_cast<llvm::CondBrInst>(block.getTerminator());
  return branch != nullptr ? branch->getCondition() : nullptr;
#else
  const auto* branch = llvm::dyn_cast<llvm::BranchInst>(block.getTerminator());
  return branch != nullptr && branch->isConditional() ? branch->getCondition() : nullptr;
#endif
}

// Gives whether the intrinsic can have that type, and adds the types that it is overloaded on.
inline bool match_intrinsic(llvm::Intrinsic::ID id, llvm::FunctionType* type,
                            llvm::SmallVectorImpl<llvm::Type*>& overloads) {
#if LLVM_VERSION_MAJOR >= 23
  return llvm::Intrinsic::isSignatureValid(id, type, overloads);
#else
  llvm::SmallVector<llvm::Intrinsic::IITDescriptor, 16> table;
  llvm::Intrinsic::getIntrinsicInfoTableEntries(id, table);
  llvm::ArrayRef<llvm::Intrinsic::IITDescriptor> rest = table;
  return llvm::Intrinsic::matchIntrinsicSignature(type, rest, overloads) ==
         llvm::Intrinsic::MatchIntrinsicTypes_Match;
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

// Takes nofpclass off the result and the parameters of a function or a call. Gives whether any had
// it.
template <class FunctionOrCall>
bool allow_every_float([[maybe_unused]] FunctionOrCall& owner) {
#if LLVM_VERSION_MAJOR >= 17
  const llvm::AttributeList before = owner.getAttributes();
  owner.removeRetAttr(llvm::Attribute::NoFPClass);
  for (unsigned i = 0; i < owner.arg_size(); ++i)
    owner.removeParamAttr(i, llvm::Attribute::NoFPClass);
  return owner.getAttributes() != before;
#else
  return false;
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
