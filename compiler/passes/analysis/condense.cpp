#include "passes/analysis/condense.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

#include "passes/analysis/entry_values.hpp"
#include "passes/analysis/slice.hpp"
#include "passes/analysis/source_order.hpp"
#include "passes/support/llvm_version.hpp"
#include "passes/support/operations.hpp"

namespace hipimage::compiler {
namespace {

// Pointers may alias, which only a caller can tell. So the new function first overwrites with
// unknown bytes all that the original writes, then reads and uses its handles, and writes last.
class Condenser {
 public:
  Condenser(llvm::Function& sliced, llvm::Function& condensed)
      : sliced_(sliced),
        dominators_(sliced),
        builder_(llvm::BasicBlock::Create(sliced.getContext(), "", &condensed)) {
    for (llvm::BasicBlock& block : sliced) {
      if (auto* exit = llvm::dyn_cast<llvm::ReturnInst>(block.getTerminator())) {
        exits_.push_back(exit);
      }
    }
  }

  void run(unsigned most_arithmetic) {
    EntryValues addresses(sliced_, dominators_, builder_, 0);
    for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&sliced_)) {
      for (llvm::Instruction& instruction : *block) note_effects(instruction, addresses);
    }
    for (const auto& [place, write] : writes_) emit_copy(place, anywhere());

    EntryValues values(sliced_, dominators_, builder_, most_arithmetic);
    llvm::BasicBlock& entry = *builder_.GetInsertBlock();
    llvm::Value* result = exits_.size() == 1 ? exits_[0]->getReturnValue() : nullptr;
    if (result != nullptr) result = values.or_placeholder(result);
    emit_uses(values);
    emit_writes(values);
    emit_exit(result);
    for (const EntryValues* known : {&addresses, &values}) separate_placeholders(*known);
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::reverse(entry))) {
      if (llvm::isInstructionTriviallyDead(&instruction)) instruction.eraseFromParent();
    }
  }

 private:
  using Place = std::pair<llvm::Value*, uint64_t>;  // an address and a number of bytes
  struct Write {
    llvm::Instruction* last = nullptr;  // null unless it is sure to be the last
    size_t order = 0;
  };
  using Condition = std::pair<llvm::Value*, llvm::ConstantInt*>;  // and the value that it must have
  using Guard = std::vector<Condition>;

  llvm::Value* anywhere() { return nowhere(builder_.getPtrTy()); }

  void emit_copy(Place to, llvm::Value* from) {
    builder_.CreateMemCpy(to.first, llvm::Align(1), from, llvm::Align(1), to.second);
  }

  // The caller's stack slots that the value may point to stay in memory, where nothing is traced.
  void escape(llvm::Value* value, const EntryValues& addresses) {
    llvm::SmallVector<llvm::Value*, 8> pending = {value};
    while (!pending.empty()) {
      llvm::Value* next = pending.pop_back_val();
      if (!may_hold_pointer(next)) continue;
      llvm::Value* known = addresses[next];
      if (!escaped_.insert(known != nullptr ? known : next).second) continue;
      if (known != nullptr) {
        builder_.CreateStore(known, anywhere());
      } else if (auto* user = llvm::dyn_cast<llvm::User>(next)) {
        pending.append(user->op_begin(), user->op_end());
      }
    }
  }

  void note_write(llvm::Instruction& write, llvm::Value* pointer, uint64_t bytes,
                  const EntryValues& addresses) {
    if (llvm::isa<llvm::AllocaInst, llvm::Constant>(pointer)) return;
    if (addresses[pointer] == nullptr) return escape(pointer, addresses);
    const bool always_runs = exits_.size() == 1 && dominators_.dominates(&write, exits_[0]);
    const Place place(addresses[pointer], bytes);
    Write& known = writes_[place];
    const bool is_sure = always_runs && (known.order == 0 || known.last != nullptr);
    known = {is_sure ? &write : nullptr, is_sure ? ++write_count_ : SIZE_MAX};
  }

  void note_effects(llvm::Instruction& instruction, const EntryValues& addresses) {
    auto* fill = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction);
    auto* length = fill ? llvm::dyn_cast<llvm::ConstantInt>(fill->getLength()) : nullptr;
    if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
      llvm::Value* value = store->getValueOperand();
      escape(value, addresses);
      note_write(*store, store->getPointerOperand(),
                 sliced_.getParent()->getDataLayout().getTypeStoreSize(value->getType()),
                 addresses);
    } else if (length != nullptr) {
      note_write(*fill, fill->getRawDest(), length->getZExtValue(), addresses);
      auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(fill);
      if (copy == nullptr || llvm::isa<llvm::Constant>(copy->getRawSource())) return;
      // The bytes may hold pointers, which must escape as stored ones do.
      const Place source(addresses[copy->getRawSource()], length->getZExtValue());
      if (source.first == nullptr) {
        escape(copy->getRawSource(), addresses);
      } else if (copied_.insert(source).second) {
        emit_copy({anywhere(), source.second}, source.first);
      }
    } else if (llvm::isa<llvm::PtrToIntInst, llvm::ReturnInst>(instruction) ||
               (instruction.mayWriteToMemory() && !instruction.isLifetimeStartOrEnd())) {
      for (llvm::Value* operand : instruction.operands()) escape(operand, addresses);
    }
  }

  // The known conditions without which the block does not run.
  Guard guard_of(llvm::BasicBlock& block, const EntryValues& values) {
    Guard guard;
    for (const auto* node = dominators_.getNode(&block); node != nullptr; node = node->getIDom()) {
      llvm::BasicBlock* fork = node->getBlock()->getSinglePredecessor();
      if (fork == nullptr) continue;
      Condition condition;
      if (llvm::Value* test = condition_at_end_of(*fork)) {
        condition = {values[test],
                     builder_.getInt1(fork->getTerminator()->getSuccessor(0) == node->getBlock())};
      } else if (auto* choice = llvm::dyn_cast<llvm::SwitchInst>(fork->getTerminator())) {
        condition = {values[choice->getCondition()], choice->findCaseDest(node->getBlock())};
      }
      if (condition.first && condition.second && !llvm::is_contained(guard, condition)) {
        guard.push_back(condition);
      }
    }
    return guard;
  }

  void emit_guarded(llvm::Instruction* use, const Guard& guard) {
    llvm::Function* function = builder_.GetInsertBlock()->getParent();
    llvm::BasicBlock* after =
        guard.empty() ? nullptr : llvm::BasicBlock::Create(function->getContext(), "", function);
    for (const auto& [value, wanted] : llvm::reverse(guard)) {
      auto* inside = llvm::BasicBlock::Create(function->getContext(), "", function, after);
      builder_.CreateSwitch(value, after)->addCase(wanted, inside);
      builder_.SetInsertPoint(inside);
    }
    builder_.Insert(use)->setDebugLoc({});
    if (after == nullptr) return;
    builder_.CreateBr(after);
    builder_.SetInsertPoint(after);
  }

  void emit_uses(EntryValues& values) {
    std::map<std::vector<llvm::Value*>, std::vector<Guard>> seen;
    std::vector<std::pair<llvm::Instruction*, Guard>> uses;
    for (const Operation& operation : operations_in_source_order(sliced_)) {
      std::vector<llvm::Value*> operands;
      for (llvm::Value* operand : operation.call().operands()) {
        operands.push_back(values.or_placeholder(operand));
      }
      const Guard guard = guard_of(*operation.call().getParent(), values);
      const auto holds = [&](const Condition& part) { return llvm::is_contained(guard, part); };
      std::vector<Guard>& earlier = seen[operands];
      if (llvm::any_of(earlier, [&](const Guard& other) { return llvm::all_of(other, holds); })) {
        continue;
      }
      earlier.push_back(guard);
      llvm::Instruction* use = uses.emplace_back(operation.call().clone(), guard).first;
      for (llvm::Use& operand : use->operands()) operand.set(operands[operand.getOperandNo()]);
    }
    for (const auto& [use, guard] : uses) emit_guarded(use, guard);
  }

  void emit_writes(const EntryValues& values) {
    auto writes = writes_.takeVector();
    llvm::stable_sort(writes,
                      [](const auto& a, const auto& b) { return a.second.order < b.second.order; });
    // Every source is read before any place is written.
    llvm::DenseMap<llvm::Instruction*, llvm::Value*> staged;
    for (const auto& [place, write] : writes) {
      auto* copy = llvm::dyn_cast_or_null<llvm::MemTransferInst>(write.last);
      llvm::Value* source = copy != nullptr ? values[copy->getRawSource()] : nullptr;
      if (source == nullptr || source == anywhere()) continue;
      llvm::BasicBlock& entry = builder_.GetInsertBlock()->getParent()->getEntryBlock();
      llvm::Value* slot =
          llvm::IRBuilder<>(&entry, entry.begin())
              .CreateAlloca(llvm::ArrayType::get(builder_.getInt8Ty(), place.second));
      emit_copy({slot, place.second}, source);
      staged[copy] = slot;
    }
    for (const auto& [place, write] : writes) {
      auto* store = llvm::dyn_cast_or_null<llvm::StoreInst>(write.last);
      if (llvm::Value* value = store != nullptr ? values[store->getValueOperand()] : nullptr) {
        builder_.CreateAlignedStore(value, place.first, store->getAlign());
      } else {
        llvm::Value* slot = staged.lookup(write.last);
        emit_copy(place, slot != nullptr ? slot : anywhere());
      }
    }
  }

  void emit_exit(llvm::Value* result) {
    llvm::Type* type = sliced_.getReturnType();
    if (exits_.empty()) {
      builder_.CreateUnreachable();
    } else if (type->isVoidTy()) {
      builder_.CreateRetVoid();
    } else {
      builder_.CreateRet(result != nullptr ? result : emit_unknown(builder_, type));
    }
  }

  // Or a caller would take two unknown values for equal.
  static void separate_placeholders(const EntryValues& values) {
    for (llvm::Instruction* placeholder : values.placeholders()) {
      llvm::IRBuilder<> builder(placeholder);
      for (llvm::Use& use : llvm::make_early_inc_range(placeholder->uses())) {
        use.set(emit_unknown(builder, placeholder->getType()));
      }
    }
  }

  llvm::Function& sliced_;
  llvm::DominatorTree dominators_;
  llvm::IRBuilder<> builder_;
  std::vector<llvm::ReturnInst*> exits_;
  llvm::MapVector<Place, Write> writes_;
  size_t write_count_ = 0;
  llvm::DenseSet<Place> copied_;
  llvm::DenseSet<llvm::Value*> escaped_;
};

}  // namespace

llvm::Function& condense(llvm::Function& sliced, unsigned most_arithmetic) {
  llvm::Function& condensed =
      *llvm::Function::Create(sliced.getFunctionType(), sliced.getLinkage(),
                              sliced.getAddressSpace(), "", sliced.getParent());
  condensed.copyAttributesFrom(&sliced);
  Condenser(sliced, condensed).run(most_arithmetic);
  return condensed;
}

}  // namespace hipimage::compiler
