#include "passes/analysis/register_pressure.hpp"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include "passes/analysis/value_numbering.hpp"
#include "passes/support/call_graph.hpp"
#include "passes/support/llvm_version.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {
namespace {

// The smallest register file holds all its waves at 64 registers, or at 32 in a Radeon's wave64.
// The rest is left for the back end's own temporaries.
constexpr unsigned kAlwaysFree = 48;
constexpr unsigned kAlwaysFreeInWave64 = 26;

using ValueSet = llvm::DenseSet<const llvm::Value*>;

// Whether the result is the same in all lanes if the operands are, and a scalar unit can make it.
bool can_be_scalar(const llvm::Instruction& instruction) {
  if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
    return depends_only_on_operands(*load);
  }
  if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
    const llvm::StringRef name = call->getCalledOperand()->getName();
    return starts_with(name, "llvm.amdgcn.workgroup.id") || name.take_back(4) == ".ptr";
  }
  return !llvm::isa<llvm::PHINode>(instruction) && !instruction.mayReadOrWriteMemory() &&
         !instruction.getType()->isFPOrFPVectorTy();
}

// The values that take vector registers, with how many.
llvm::DenseMap<const llvm::Value*, unsigned> vector_values(llvm::Function& function) {
  const llvm::DataLayout& layout = function.getParent()->getDataLayout();
  llvm::DenseMap<const llvm::Value*, unsigned> dwords;
  const auto add = [&](const llvm::Value& value) {
    llvm::Type* type = value.getType();
    // A condition varies between lanes too, but it is a mask in scalar registers.
    const bool is_free = !type->isSized() || type->isIntegerTy(1);
    dwords[&value] = is_free ? 0 : (uint64_t{layout.getTypeSizeInBits(type)} + 31) / 32;
  };
  if (!is_kernel(function)) llvm::for_each(function.args(), add);
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&function)) {
    for (const llvm::Instruction& instruction : *block) {
      const auto varies = [&](const llvm::Value* operand) { return dwords.count(operand) != 0; };
      if (!can_be_scalar(instruction) || llvm::any_of(instruction.operands(), varies)) {
        add(instruction);
      }
    }
  }
  return dwords;
}

// Walks from each use of the value back to its definition.
void mark_live_out(const llvm::Value& value,
                   llvm::DenseMap<const llvm::BasicBlock*, ValueSet>& live_out) {
  const auto* definition = llvm::dyn_cast<llvm::Instruction>(&value);
  llvm::SmallVector<const llvm::BasicBlock*, 8> ends;
  const auto live_into = [&](const llvm::BasicBlock* block) {
    if (definition == nullptr || definition->getParent() != block) {
      llvm::append_range(ends, llvm::predecessors(block));
    }
  };
  for (const llvm::Use& use : value.uses()) {
    if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(use.getUser())) {
      ends.push_back(phi->getIncomingBlock(use));
    } else {
      live_into(llvm::cast<llvm::Instruction>(use.getUser())->getParent());
    }
  }
  while (!ends.empty()) {
    const llvm::BasicBlock* block = ends.pop_back_val();
    if (live_out[block].insert(&value).second) live_into(block);
  }
}

}  // namespace

RegisterPressure::RegisterPressure(llvm::Function& function) {
  const bool halves_the_file = target_of(function) != nullptr && wave_size_of(function) == 64;
  limit_ = halves_the_file ? kAlwaysFreeInWave64 : kAlwaysFree;

  const llvm::DenseMap<const llvm::Value*, unsigned> dwords = vector_values(function);
  llvm::DenseMap<const llvm::BasicBlock*, ValueSet> live_out;
  for (const auto& [value, size] : dwords) {
    if (size != 0) mark_live_out(*value, live_out);
  }
  for (auto& block : function) {
    ValueSet live = std::move(live_out[&block]);
    unsigned total = 0;
    for (const llvm::Value* value : live) total += dwords.lookup(value);
    for (const llvm::Instruction& instruction : llvm::reverse(block)) {
      if (llvm::isa<llvm::PHINode>(instruction)) break;
      if (live.erase(&instruction)) total -= dwords.lookup(&instruction);
      for (const llvm::Value* operand : instruction.operands()) {
        const unsigned size = dwords.lookup(operand);
        if (size != 0 && live.insert(operand).second) total += size;
      }
      live_[&instruction] = total;
      limit_ = std::max(limit_, total);
    }
  }
}

bool RegisterPressure::has_room_for(const Addition& addition) const {
  return llvm::all_of(addition, [&](const auto& entry) {
    return live_.lookup(entry.first) + entry.second <= limit_;
  });
}

void RegisterPressure::add(const Addition& addition) {
  for (const auto& [instruction, dwords] : addition) live_[instruction] += dwords;
}

}  // namespace hipimage::compiler
