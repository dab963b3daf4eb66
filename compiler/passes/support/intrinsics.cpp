#include "passes/support/intrinsics.hpp"

#include "passes/support/llvm_version.hpp"

namespace hipimage::compiler {

llvm::CallInst* call_intrinsic(llvm::IRBuilder<>& builder, const llvm::Twine& name,
                               llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments) {
  const llvm::Intrinsic::ID id = intrinsic_named(name.str());
  assert(id != llvm::Intrinsic::not_intrinsic && "check_operations admits only what exists");
  llvm::SmallVector<llvm::Type*, 16> parameters;
  for (const llvm::Value* argument : arguments) parameters.push_back(argument->getType());

  llvm::SmallVector<llvm::Type*, 4> overloads;
  [[maybe_unused]] const bool matches =
      match_intrinsic(id, llvm::FunctionType::get(result, parameters, false), overloads);
  assert(matches);

  llvm::Module& module = *builder.GetInsertBlock()->getModule();
  return builder.CreateCall(declare_intrinsic(module, id, overloads), arguments);
}

llvm::CallInst* call_amdgcn(llvm::IRBuilder<>& builder, const llvm::Twine& name, llvm::Type* result,
                            llvm::ArrayRef<llvm::Value*> arguments) {
  return call_intrinsic(builder, "llvm.amdgcn." + name, result, arguments);
}

uint64_t immediate(const llvm::CallInst& call, unsigned operand) {
  return llvm::cast<llvm::ConstantInt>(call.getArgOperand(operand))->getZExtValue();
}

bool is_volatile(const llvm::CallInst& read) {
  constexpr uint64_t kVolatilePolicy = 1U << 31;
  return (immediate(read, read.arg_size() - 1) & kVolatilePolicy) != 0;
}

bool is_sample_load(const llvm::Function& function) {
  return starts_with(function.getName(), "llvm.amdgcn.image.load.2dmsaa.") ||
         starts_with(function.getName(), "llvm.amdgcn.image.load.2darraymsaa.");
}

// The attribute frees LLVM's optimiser to move the read. The metadata reaches the back end, and
// survives when LLVM rebuilds the call with fewer channels.
void mark_invariant(llvm::CallInst& read) {
  read.removeFnAttr(llvm::Attribute::ReadOnly);  // LLVM 15 would keep both, and refuse the call
  read.setDoesNotAccessMemory();
  read.setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(read.getContext(), {}));
}

bool is_invariant(const llvm::CallInst& read) {
  return read.hasMetadata(llvm::LLVMContext::MD_invariant_load);
}

}  // namespace hipimage::compiler
