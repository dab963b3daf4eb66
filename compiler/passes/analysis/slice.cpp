#include "passes/analysis/slice.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/Transforms/Scalar/ADCE.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "passes/support/llvm_version.hpp"
#include "passes/support/operations.hpp"

namespace hipimage::compiler {
namespace {

// Neither a stack slot, nor the argument block, nor a constant, whoever the caller is.
bool is_untraced_memory(const llvm::Value* pointer) {
  const llvm::Value* object = llvm::getUnderlyingObject(pointer);
  const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(object);
  if (global != nullptr) return !global->isConstant() && !global->hasPrivateLinkage();
  return llvm::Operator::getOpcode(object) == llvm::Instruction::IntToPtr;
}

// A stack slot that takes copies of bytes and is never read, as promotion leaves of a handle's
// tail.
bool is_unread_slot(const llvm::Value* pointer) {
  return llvm::isa<llvm::AllocaInst>(pointer) &&
         llvm::all_of(pointer->uses(), [](const llvm::Use& use) {
           const auto* user = llvm::cast<llvm::Instruction>(use.getUser());
           return user->isLifetimeStartOrEnd() ||
                  (llvm::isa<llvm::MemIntrinsic>(user) && use.getOperandNo() == 0);
         });
}

bool gives_unknown(const llvm::Instruction& instruction) {
  if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
    return is_untraced_memory(load->getPointerOperand());
  }
  const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  return llvm::isa<llvm::CallInst, llvm::AtomicRMWInst>(instruction) &&
         (intrinsic == nullptr || intrinsic->mayReadOrWriteMemory());
}

bool has_no_traced_effect(const llvm::Instruction& instruction) {
  if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
    return is_untraced_memory(store->getPointerOperand()) &&
           !may_hold_pointer(store->getValueOperand());
  }
  if (const auto* fill = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
    return is_unread_slot(fill->getRawDest());
  }
  if (instruction.isLifetimeStartOrEnd() || llvm::isa<llvm::FenceInst>(instruction)) return true;
  return gives_unknown(instruction) &&
         llvm::none_of(instruction.operands(), [](const llvm::Value* operand) {
           return may_hold_pointer(operand) &&
                  (!operand->getType()->isPointerTy() || !is_untraced_memory(operand));
         });
}

void forget_use(llvm::Use& use) {
  llvm::IRBuilder<> builder(llvm::cast<llvm::Instruction>(use.getUser()));
  use.set(emit_unknown(builder, use->getType()));
}

// Numbers that are returned or stored, and are computed from texels and the like.
void forget_unknown_results(llvm::Function& copy) {
  llvm::SetVector<llvm::Instruction*> unknown;
  for (llvm::Instruction& instruction : llvm::instructions(copy)) {
    if (gives_unknown(instruction)) unknown.insert(&instruction);
  }
  for (size_t next = 0; next < unknown.size(); ++next) {
    if (may_hold_pointer(unknown[next])) continue;
    for (llvm::Use& use : llvm::make_early_inc_range(unknown[next]->uses())) {
      auto* user = llvm::cast<llvm::Instruction>(use.getUser());
      if (llvm::isa<llvm::ReturnInst, llvm::StoreInst, llvm::InsertValueInst>(user)) {
        forget_use(use);
      } else if (!llvm::isa<llvm::SelectInst>(user) || use.getOperandNo() != 0) {
        unknown.insert(user);
      }
    }
  }
}

void remove_untraced_effects(llvm::Function& copy) {
  // An integer may then be the address of a stack slot.
  const bool hides_addresses = llvm::any_of(llvm::instructions(copy), [](const auto& instruction) {
    return llvm::isa<llvm::PtrToIntInst>(instruction) && !instruction.use_empty() &&
           !is_untraced_memory(instruction.getOperand(0));
  });
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(copy))) {
    const std::optional<Operation> operation = Operation::of(instruction);
    if (operation && is_traced(operation->kind())) {
      operation->keep_only({Operand::Type, Operand::Mode, Operand::Image, Operand::Counter,
                            Operand::Sampler, Operand::SamplerExtra});
    } else if (operation || (!hides_addresses && has_no_traced_effect(instruction))) {
      llvm::IRBuilder<> builder(&instruction);
      if (!instruction.use_empty()) {
        instruction.replaceAllUsesWith(emit_unknown(builder, instruction.getType()));
      }
      instruction.eraseFromParent();
    }
  }
}

void remove_dead_code(llvm::Function& copy) {
  llvm::FunctionAnalysisManager analyses;
  analyses.registerPass([] { return llvm::PassInstrumentationAnalysis(); });
  analyses.registerPass([] { return llvm::DominatorTreeAnalysis(); });
  analyses.registerPass([] { return llvm::PostDominatorTreeAnalysis(); });
  llvm::ADCEPass().run(copy, analyses);
  llvm::removeUnreachableBlocks(copy);
  for (llvm::BasicBlock& block : llvm::make_early_inc_range(copy)) {
    llvm::MergeBlockIntoPredecessor(&block);
  }
}

}  // namespace

llvm::Constant* nowhere(llvm::Type* pointer_type) {
  constexpr uint64_t kAddress = 4096;
  return llvm::ConstantExpr::getIntToPtr(
      llvm::ConstantInt::get(llvm::Type::getInt64Ty(pointer_type->getContext()), kAddress),
      pointer_type);
}

llvm::Value* emit_unknown(llvm::IRBuilder<>& builder, llvm::Type* type) {
  return builder.CreateLoad(type, nowhere(builder.getPtrTy()));
}

void slice_for_tracing(llvm::Function& copy) {
  remove_untraced_effects(copy);
  forget_unknown_results(copy);
  remove_dead_code(copy);
}

}  // namespace hipimage::compiler
