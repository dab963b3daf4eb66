// Reads handles from the argument block, where the optimiser left them in a copy on the stack.
// Needs:  optimised IR. A copy survives when a pointer to it is chosen at run time, as in
//         `const auto& image = c ? a : b`, and then costs scratch memory and a waterfall loop.
// Leaves: loads from copies that nothing changes reading the original. If the copy was given IDs,
//         only the loads of descriptors do, and the copy stays.
//   x = a; y = b; load(c ? &x : &y)   =>   load(c ? &a : &b)

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include "passes/pass_context.hpp"
#include "passes/support/image_calls.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {
namespace {

using OrderedValues = llvm::SmallSetVector<llvm::Value*, 16>;

bool derives_pointer(const llvm::Value* value) {
  return llvm::isa<llvm::GetElementPtrInst, llvm::AddrSpaceCastInst, llvm::SelectInst,
                   llvm::PHINode>(value) &&
         value->getType()->isPointerTy();
}

// A stack slot that is filled once from constant memory, and otherwise only read.
struct StackCopy {
  llvm::MemCpyInst* fill = nullptr;
  bool has_ids = false;
  std::vector<llvm::LoadInst*> loads;
};

std::optional<StackCopy> as_stack_copy(llvm::AllocaInst& slot) {
  StackCopy copy;
  OrderedValues pointers;
  pointers.insert(&slot);
  for (size_t next = 0; next < pointers.size(); ++next) {
    for (llvm::Use& use : pointers[next]->uses()) {
      auto* user = llvm::cast<llvm::Instruction>(use.getUser());
      auto* transfer = llvm::dyn_cast<llvm::MemCpyInst>(user);
      auto* load = llvm::dyn_cast<llvm::LoadInst>(user);
      if (derives_pointer(user)) {
        pointers.insert(user);
      } else if (load != nullptr && load->isSimple()) {
        copy.loads.push_back(load);
      } else if (transfer != nullptr && use.getOperandNo() == 0) {
        if (copy.fill != nullptr || transfer->getDest() != &slot || transfer->isVolatile()) {
          return std::nullopt;
        }
        copy.fill = transfer;
      } else if (user->hasMetadata(kIdStoreMetadata)) {
        copy.has_ids = true;
      } else if (transfer == nullptr && !user->isLifetimeStartOrEnd()) {
        return std::nullopt;
      }
    }
  }
  // The source must be the same whenever the copy is made, and be there wherever the slot is.
  if (copy.fill == nullptr || copy.fill->getSourceAddressSpace() != kConstantAddressSpace ||
      llvm::isa<llvm::Instruction>(copy.fill->getRawSource()->stripInBoundsConstantOffsets())) {
    return std::nullopt;
  }
  return copy;
}

OrderedValues values_behind_descriptors(llvm::ArrayRef<llvm::CallInst*> calls) {
  OrderedValues values;
  for (llvm::CallInst* call : calls) {
    for (llvm::Use* descriptor : descriptors_of(*call)) values.insert(descriptor->get());
  }
  for (size_t next = 0; next < values.size(); ++next) {
    llvm::Value* value = values[next];
    if (auto* select = llvm::dyn_cast<llvm::SelectInst>(value)) {
      values.insert(select->getTrueValue());
      values.insert(select->getFalseValue());
    } else if (auto* insert = llvm::dyn_cast<llvm::InsertElementInst>(value)) {
      values.insert(insert->getOperand(0));
      values.insert(insert->getOperand(1));
    } else if (llvm::isa<llvm::PHINode, llvm::ShuffleVectorInst, llvm::BitCastInst>(value)) {
      for (llvm::Value* operand : llvm::cast<llvm::User>(value)->operands()) values.insert(operand);
    }
  }
  return values;
}

class Forwarder {
 public:
  explicit Forwarder(llvm::Function& kernel) : layout_(kernel.getParent()->getDataLayout()) {
    for (llvm::Instruction& instruction : kernel.getEntryBlock()) {
      auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
      if (auto copy = slot ? as_stack_copy(*slot) : std::nullopt) copies_.insert({slot, *copy});
    }
  }

  bool run(llvm::ArrayRef<llvm::CallInst*> calls) {
    if (copies_.empty()) return false;
    const OrderedValues descriptors = values_behind_descriptors(calls);
    bool changed = false;
    for (const auto& [slot, copy] : copies_) {
      for (llvm::LoadInst* load : copy.loads) {
        const llvm::MaybeAlign alignment =
            alignment_if_forwarded(*load, descriptors.contains(load));
        if (!alignment) continue;
        changed = true;
        load->setOperand(0, original_of(load->getPointerOperand()));
        load->setAlignment(*alignment);
      }
    }
    if (!changed) return false;
    for (const auto& [slot, copy] : copies_) remove_if_unread(*slot, copy);
    return true;
  }

 private:
  // Absent if the load cannot be forwarded. A slot may be better aligned than its original.
  llvm::MaybeAlign alignment_if_forwarded(llvm::LoadInst& load, bool is_descriptor) {
    if (load.getPointerAddressSpace() == kConstantAddressSpace) return {};
    llvm::Align alignment = load.getAlign();
    OrderedValues pointers;
    pointers.insert(load.getPointerOperand());
    for (size_t next = 0; next < pointers.size(); ++next) {
      llvm::Value* pointer = pointers[next];
      if (pointer->getType()->getPointerAddressSpace() == kConstantAddressSpace) continue;
      if (derives_pointer(pointer)) {
        for (llvm::Value* operand : llvm::cast<llvm::User>(pointer)->operands()) {
          if (operand->getType()->isPointerTy()) pointers.insert(operand);
        }
        continue;
      }
      if (auto* constant = llvm::dyn_cast<llvm::AddrSpaceCastOperator>(pointer)) {
        pointers.insert(constant->getPointerOperand());
        continue;
      }
      const auto copy = copies_.find(llvm::dyn_cast<llvm::AllocaInst>(pointer));
      if (copy == copies_.end() || (copy->second.has_ids && !is_descriptor)) return {};
      alignment = std::min(alignment, copy->second.fill->getSourceAlign().valueOrOne());
    }
    return alignment;
  }

  // The same place in constant memory.
  llvm::Value* original_of(llvm::Value* pointer) {
    if (pointer->getType()->getPointerAddressSpace() == kConstantAddressSpace) return pointer;
    if (auto* cast = llvm::dyn_cast<llvm::AddrSpaceCastOperator>(pointer)) {
      return original_of(cast->getPointerOperand());
    }
    if (llvm::Value* known = originals_.lookup(pointer)) return known;
    llvm::IRBuilder<> builder(llvm::cast<llvm::Instruction>(pointer));
    llvm::Value* original = nullptr;
    if (auto* phi = llvm::dyn_cast<llvm::PHINode>(pointer)) {
      llvm::PHINode* joined =
          builder.CreatePHI(builder.getPtrTy(kConstantAddressSpace), phi->getNumIncomingValues());
      original = originals_[pointer] = joined;
      for (const llvm::Use& incoming : phi->incoming_values()) {
        joined->addIncoming(original_of(incoming), phi->getIncomingBlock(incoming));
      }
    } else if (auto* select = llvm::dyn_cast<llvm::SelectInst>(pointer)) {
      llvm::Value* if_true = original_of(select->getTrueValue());
      original = builder.CreateSelect(select->getCondition(), if_true,
                                      original_of(select->getFalseValue()));
    } else if (auto* member = llvm::dyn_cast<llvm::GetElementPtrInst>(pointer)) {
      const llvm::SmallVector<llvm::Value*, 4> indices(member->indices());
      original = builder.CreateGEP(member->getSourceElementType(),
                                   original_of(member->getPointerOperand()), indices);
    } else {
      llvm::Value* source = copies_[llvm::cast<llvm::AllocaInst>(pointer)].fill->getRawSource();
      llvm::APInt offset(64, 0);
      llvm::Value* base = source->stripAndAccumulateConstantOffsets(layout_, offset, true);
      original = offset.isZero()
                     ? base
                     : builder.CreateGEP(builder.getInt8Ty(), base, builder.getInt(offset));
    }
    return originals_[pointer] = original;
  }

  // The back end would keep the copy, dead as it is.
  static void remove_if_unread(llvm::AllocaInst& slot, const StackCopy& copy) {
    OrderedValues users;
    users.insert(&slot);
    for (size_t next = 0; next < users.size(); ++next) {
      for (llvm::User* user : users[next]->users()) {
        auto* instruction = llvm::cast<llvm::Instruction>(user);
        if (derives_pointer(user)) {
          users.insert(user);
        } else if (user != copy.fill && !instruction->isLifetimeStartOrEnd()) {
          return;
        }
      }
    }
    copy.fill->eraseFromParent();
  }

  const llvm::DataLayout& layout_;
  llvm::MapVector<llvm::AllocaInst*, StackCopy> copies_;
  llvm::DenseMap<llvm::Value*, llvm::Value*> originals_;
};

}  // namespace

bool forward_arguments(PassContext& context) {
  bool changed = false;
  for (const auto& [function, calls] : image_calls_in(context.module())) {
    if (is_kernel(*function) && !function->hasOptNone()) changed |= Forwarder(*function).run(calls);
  }
  return changed;
}

}  // namespace hipimage::compiler
