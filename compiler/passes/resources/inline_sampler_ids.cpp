#include "passes/resources/inline_sampler_ids.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "passes/support/flatten.hpp"
#include "passes/support/operations.hpp"

namespace hipimage::compiler {
namespace {

std::vector<llvm::CallBase*> asking_calls_in(llvm::Function& function, const FunctionSet& askers) {
  std::vector<llvm::CallBase*> calls;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    const llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
    if (callee && askers.contains(callee) && !callee->isDeclaration() &&
        !callee->isInterposable()) {
      calls.push_back(call);
    }
  }
  return calls;
}

// Tells whether inlining every asker into a kernel keeps it in proportion to its source.
class AskingCalls {
 public:
  AskingCalls(llvm::Function& kernel, const FunctionSet& askers) : askers_(askers) {
    inlined_ = inlined_in(kernel);
  }

  bool are_few() const { return inlined_ <= 64 + 4 * written_; }

 private:
  uint64_t inlined_in(llvm::Function& function) {
    if (const auto [known, is_new] = counts_.try_emplace(&function); !is_new) return known->second;
    uint64_t count = 0;
    for (llvm::CallBase* call : asking_calls_in(function, askers_)) {
      ++written_;
      count += 1 + inlined_in(*call->getCalledFunction());
    }
    return counts_[&function] = std::min<uint64_t>(count, UINT32_MAX);
  }

  const FunctionSet& askers_;
  llvm::DenseMap<const llvm::Function*, uint64_t> counts_;
  uint64_t written_ = 0, inlined_ = 0;
};

// A sampler without an ID gets that of the inline sampler which it equals.
void look_up_id(const Operation& query, const KernelResources& resources) {
  llvm::IRBuilder<> builder(&query.call());
  llvm::Value* id = query[Operand::Id];
  for (const abi::ResourceRecord& sampler : resources.resources) {
    if (sampler.argument != abi::kNoArgument) continue;
    llvm::Value* matches = builder.CreateICmpSLT(id, builder.getInt32(0));
    for (uint64_t i = 0; i < 5; ++i) {
      llvm::Value* word = i < 4 ? builder.CreateExtractElement(query[Operand::Sampler], i)
                                : query[Operand::SamplerExtra];
      matches = builder.CreateAnd(matches,
                                  builder.CreateICmpEQ(word, builder.getInt32(sampler.words[i])));
    }
    id = builder.CreateSelect(matches, builder.getInt32(sampler.id), id);
  }
  query.call().replaceAllUsesWith(id);
}

// The kernel gets one copy of each asker, however many ways lead to it.
void look_up_ids_in_copies(llvm::Function& kernel, const KernelResources& resources,
                           const FunctionSet& askers) {
  llvm::DenseMap<llvm::Function*, llvm::Function*> copies;
  std::vector<llvm::Function*> pending = {&kernel};
  while (!pending.empty()) {
    llvm::Function& function = *pending.back();
    pending.pop_back();
    for (const Operation& operation : operations_in(function)) {
      if (operation.kind() == OperationKind::SamplerId) look_up_id(operation, resources);
    }
    for (llvm::CallBase* call : asking_calls_in(function, askers)) {
      llvm::Function*& copy = copies[call->getCalledFunction()];
      if (copy == nullptr) {
        llvm::ValueToValueMapTy copy_of;
        copy = pending.emplace_back(llvm::CloneFunction(call->getCalledFunction(), copy_of));
        copy->setLinkage(llvm::GlobalValue::InternalLinkage);
        copy->setComdat(nullptr);
      }
      call->setCalledFunction(copy);
    }
  }
}

}  // namespace

void assign_inline_sampler_ids(PassContext& context, llvm::Function& kernel,
                               const FunctionSet& askers) {
  if (!AskingCalls(kernel, askers).are_few()) {
    return look_up_ids_in_copies(kernel, context.resources(kernel), askers);
  }
  inline_calls(kernel, [&](const llvm::Function& callee) { return askers.contains(&callee); });
  for (const auto& [call, id] : context.resources(kernel).inline_sampler_ids) {
    call->replaceAllUsesWith(llvm::ConstantInt::get(call->getType(), id));
  }
}

}  // namespace hipimage::compiler
