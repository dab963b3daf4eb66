#include "passes/analysis/entry_values.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IntrinsicInst.h>

#include "passes/analysis/slice.hpp"
#include "passes/support/llvm_version.hpp"

namespace hipimage::compiler {
namespace {

// These keep the number of different places finite, in code that walks along arrays and lists.
constexpr uint64_t kFarthestOffset = 8192;
constexpr unsigned kMostDepth = 96, kDepthOfPointerLoad = 16;

// The source of the one copy that fills a stack slot, if nothing else writes it.
llvm::Value* original_of_slot(llvm::AllocaInst& slot) {
  llvm::Value* source = nullptr;
  for (const llvm::Use& use : slot.uses()) {
    auto* user = llvm::cast<llvm::Instruction>(use.getUser());
    auto* copy = llvm::dyn_cast<llvm::MemCpyInst>(user);
    if (copy != nullptr && use.getOperandNo() == 0) {
      if (std::exchange(source, copy->getRawSource()) != nullptr) return nullptr;
    } else if (copy == nullptr && !user->isLifetimeStartOrEnd()) {
      return nullptr;
    }
  }
  return source;
}

}  // namespace

EntryValues::EntryValues(llvm::Function& function, const llvm::DominatorTree& dominators,
                         llvm::IRBuilder<>& builder, unsigned most_arithmetic)
    : dominators_(dominators), builder_(builder), most_arithmetic_(most_arithmetic) {
  for (llvm::Argument& argument : function.args()) {
    values_[&argument] = builder.GetInsertBlock()->getParent()->getArg(argument.getArgNo());
  }
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&function)) {
    for (llvm::Instruction& instruction : *block) {
      llvm::Value* expression = express(instruction);
      values_[&instruction] = expression;
      // Such a slot is only ever copied from, so what it was copied from can stand in for it.
      auto* copy = llvm::dyn_cast<llvm::MemCpyInst>(&instruction);
      auto* slot = copy ? llvm::dyn_cast<llvm::AllocaInst>(copy->getRawDest()) : nullptr;
      if (llvm::Value* source = slot ? original_of_slot(*slot) : nullptr) {
        llvm::Value* original = (*this)[source];
        values_[slot] = original;
      }
    }
  }
}

llvm::Value* EntryValues::operator[](llvm::Value* value) const {
  return llvm::isa<llvm::Constant>(value) ? value : values_.lookup(value);
}

llvm::Value* EntryValues::or_placeholder(llvm::Value* value) {
  if (llvm::Value* known = (*this)[value]) return known;
  for (llvm::Instruction* placeholder : placeholders_) {
    if (placeholder->getType() == value->getType()) return placeholder;
  }
  return placeholders_.emplace_back(
      llvm::cast<llvm::Instruction>(emit_unknown(builder_, value->getType())));
}

llvm::Value* EntryValues::express(llvm::Instruction& instruction) {
  if (auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) return express_phi(*phi);
  const auto* member = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction);
  if (instruction.getType()->isPointerTy() &&
      (llvm::isa<llvm::AddrSpaceCastInst>(instruction) ||
       (member != nullptr && member->hasAllConstantIndices()))) {
    return express_address(instruction);
  }
  if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
    if (load->getPointerOperand() == nowhere(load->getPointerOperandType())) return nullptr;
  } else if (instruction.mayReadFromMemory() || (llvm::isa<llvm::CallBase>(instruction) &&
                                                 !llvm::isa<llvm::IntrinsicInst>(instruction))) {
    return nullptr;
  }
  if (instruction.getType()->isVoidTy() || instruction.mayHaveSideEffects() ||
      llvm::isa<llvm::AllocaInst>(instruction)) {
    return nullptr;
  }

  const bool inserts = llvm::isa<llvm::InsertValueInst, llvm::InsertElementInst>(instruction);
  const auto is_known = [&](llvm::Value* operand) { return (*this)[operand] != nullptr; };
  if (!llvm::all_of(instruction.operands(), is_known) &&
      (!inserts || llvm::any_of(instruction.operands(), [&](llvm::Value* operand) {
        return !is_known(operand) && may_hold_pointer(operand);
      }))) {
    return nullptr;
  }
  llvm::Instruction* fresh = instruction.clone();
  for (llvm::Use& operand : fresh->operands()) operand.set(or_placeholder(operand));
  return share(fresh,
               inserts || llvm::isa<llvm::LoadInst, llvm::BitCastInst, llvm::ExtractValueInst,
                                    llvm::ExtractElementInst, llvm::ShuffleVectorInst>(fresh));
}

// As a base and a number of bytes, however many steps led there.
llvm::Value* EntryValues::express_address(llvm::Instruction& pointer) {
  const llvm::DataLayout& layout = pointer.getModule()->getDataLayout();
  llvm::APInt offset(layout.getIndexTypeSizeInBits(pointer.getType()), 0);
  llvm::Value* address = (*this)[pointer.stripAndAccumulateConstantOffsets(layout, offset, true)];
  if (address == nullptr || offset.abs().ugt(kFarthestOffset)) return nullptr;
  if (address->getType() != pointer.getType()) {
    address = share(new llvm::AddrSpaceCastInst(address, pointer.getType()), true);
  }
  if (address == nullptr || offset.isZero()) return address;
  llvm::Value* bytes = builder_.getInt(offset);
  return share(llvm::GetElementPtrInst::CreateInBounds(builder_.getInt8Ty(), address, bytes), true);
}

// The two sides of one branch become a select.
llvm::Value* EntryValues::express_phi(llvm::PHINode& phi) {
  if (llvm::Value* source = common_source(phi)) return source;
  llvm::BasicBlock* fork = dominators_.getNode(phi.getParent())->getIDom()->getBlock();
  llvm::Value* condition = condition_at_end_of(*fork);
  if (condition == nullptr || (*this)[condition] == nullptr || phi.getNumIncomingValues() != 2) {
    return nullptr;
  }
  llvm::Value* sides[2] = {};
  for (unsigned side = 0; side < 2; ++side) {
    const llvm::BasicBlockEdge edge(fork, fork->getTerminator()->getSuccessor(side));
    for (const llvm::Use& incoming : phi.incoming_values()) {
      if (dominators_.dominates(edge, incoming)) sides[side] = (*this)[incoming];
    }
    if (sides[side] == nullptr) return nullptr;
  }
  return share(llvm::SelectInst::Create((*this)[condition], sides[0], sides[1]), false);
}

llvm::Value* EntryValues::common_source(llvm::PHINode& phi) const {
  llvm::SmallSetVector<llvm::Value*, 8> sources;
  sources.insert(&phi);
  llvm::Value* common = nullptr;
  for (size_t next = 0; next < sources.size(); ++next) {
    llvm::Value* source = sources[next];
    // Those that are still to come lie on the way round a loop.
    if (auto* later = llvm::dyn_cast<llvm::PHINode>(source); later && values_.count(later) == 0) {
      sources.insert(later->op_begin(), later->op_end());
    } else if (!llvm::isa<llvm::UndefValue>(source)) {
      llvm::Value* known = (*this)[source];
      if (known == nullptr || (common != nullptr && common != known)) return nullptr;
      common = known;
    }
  }
  return common;
}

llvm::Value* EntryValues::share(llvm::Instruction* fresh, bool is_copy) {
  Cost cost;
  for (llvm::Value* operand : fresh->operands()) {
    cost.depth = std::max(cost.depth, costs_.lookup(operand).depth);
    cost.arithmetic += costs_.lookup(operand).arithmetic;
  }
  cost.depth +=
      llvm::isa<llvm::LoadInst>(fresh) && may_hold_pointer(fresh) ? kDepthOfPointerLoad : 1;
  cost.arithmetic += is_copy ? 0 : 1;

  std::vector<llvm::Instruction*>& similar = by_operands_[{fresh->op_begin(), fresh->op_end()}];
  const auto equal = llvm::find_if(
      similar, [&](const llvm::Instruction* other) { return other->isIdenticalTo(fresh); });
  if (equal != similar.end() || cost.depth > kMostDepth || cost.arithmetic > most_arithmetic_) {
    fresh->deleteValue();
    return equal != similar.end() ? *equal : nullptr;
  }
  fresh->setDebugLoc({});
  costs_[fresh] = cost;
  return similar.emplace_back(builder_.Insert(fresh));
}

}  // namespace hipimage::compiler
