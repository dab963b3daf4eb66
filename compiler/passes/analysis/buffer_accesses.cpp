#include "passes/analysis/buffer_accesses.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

#include "passes/support/llvm_version.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {
namespace {

bool passes_pointer_on(const llvm::Value& value) {
  return value.getType()->isPointerTy() &&
         llvm::isa<llvm::GetElementPtrInst, llvm::AddrSpaceCastInst, llvm::BitCastInst,
                   llvm::SelectInst, llvm::PHINode, llvm::FreezeInst>(value);
}

// As in a test of alignment, from which no pointer can be made again.
bool keeps_only_low_bits(const llvm::User* user) {
  const auto* mask = llvm::dyn_cast<llvm::BinaryOperator>(user);
  if (mask == nullptr || mask->getOpcode() != llvm::Instruction::And) return false;
  const auto* bits = llvm::dyn_cast<llvm::ConstantInt>(mask->getOperand(1));
  return bits != nullptr && bits->getValue().ult(4096);
}

bool lets_pointer_escape(const llvm::Use& use) {
  const llvm::User* user = use.getUser();
  if (llvm::isa<llvm::StoreInst>(user)) return use.getOperandNo() == 0;
  if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(user)) return use.getOperandNo() != 0;
  if (llvm::isa<llvm::PtrToIntInst>(user)) return !llvm::all_of(user->users(), keeps_only_low_bits);
  if (const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(user)) {
    return !llvm::isa<llvm::MemIntrinsic>(intrinsic) &&
           (!intrinsic->isAssumeLikeIntrinsic() || intrinsic->getType()->isPointerTy());
  }
  return !passes_pointer_on(*user) && !llvm::isa<llvm::LoadInst, llvm::ICmpInst>(user);
}

abi::u32 write_usage(uint64_t bytes, llvm::Align alignment) {
  return bytes % 4 == 0 && alignment >= 4 ? abi::kUsageWritesDwords : abi::kUsageWritesBytes;
}

// Whether it may show writes from beyond the work-group, such as the host's or another kernel's.
bool acquires_from_afar(const llvm::Instruction& instruction) {
  llvm::SyncScope::ID scope = llvm::SyncScope::System;
  llvm::AtomicOrdering ordering = llvm::AtomicOrdering::NotAtomic;
  if (const auto* fence = llvm::dyn_cast<llvm::FenceInst>(&instruction)) {
    scope = fence->getSyncScopeID(), ordering = fence->getOrdering();
  } else if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
    scope = load->getSyncScopeID(), ordering = load->getOrdering();
  } else if (const auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction)) {
    scope = update->getSyncScopeID(), ordering = update->getOrdering();
  } else if (const auto* swap = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&instruction)) {
    scope = swap->getSyncScopeID(), ordering = swap->getMergedOrdering();
  }
  if (!llvm::isAcquireOrStronger(ordering)) return false;
  llvm::SmallVector<llvm::StringRef, 8> names;
  instruction.getContext().getSyncScopeNames(names);
  return !starts_with(names[scope], "workgroup") && !starts_with(names[scope], "wavefront") &&
         !starts_with(names[scope], "singlethread");
}

// LLVM gives these side effects only to keep them in their place.
bool is_timing_intrinsic(llvm::StringRef name) {
  if (name == "llvm.readcyclecounter" || name == "llvm.readsteadycounter") return true;
  return name.consume_front("llvm.amdgcn.") &&
         (name == "s.sleep" || name == "s.setprio" || name == "s.memtime" ||
          name == "s.memrealtime" || starts_with(name, "sched."));
}

bool is_barrier_intrinsic(llvm::StringRef name) {
  return starts_with(name, "llvm.amdgcn.s.barrier") || name == "llvm.amdgcn.wave.barrier";
}

}  // namespace

BufferAccesses::BufferAccesses(llvm::Function& kernel, const KernelResources& resources) {
  for (const abi::ResourceRecord& resource : resources.resources) {
    if (is_buffer(resource)) usage_.push_back(resource.usage | abi::kUsageClassified);
  }
  escaped_ = written_ = no_buffers();
  unrestricted_ = ~no_buffers();
  for (unsigned id = 0; id < usage_.size(); ++id) {
    if ((usage_[id] & abi::kUsageRestrict) != 0) unrestricted_.reset(id);
  }
  for (llvm::Argument& argument : kernel.args()) find_roots(argument, resources);
  propagate(kernel);
  for (llvm::Instruction& instruction : llvm::instructions(kernel)) {
    note_escapes(instruction);
    if (instruction.mayReadOrWriteMemory()) note_access(instruction);
  }
  add_usage(escaped_, abi::kUsageConflict);
  for (unsigned id = 0; id < usage_.size(); ++id) {
    BufferSet others = written_;
    if (overlapping(others.reset(id)).test(id)) usage_[id] |= abi::kUsageAliased;
  }
}

// A pointer in a struct is a load from the argument block. Any other read of its bytes loses it.
void BufferAccesses::find_roots(llvm::Argument& argument, const KernelResources& resources) {
  const int64_t start = resources.arguments[argument.getArgNo()].offset;
  llvm::SmallVector<std::pair<int64_t, unsigned>, 4> members;  // offset and ID
  for (const abi::ResourceRecord& resource : resources.resources) {
    if (is_buffer(resource) && resource.argument == argument.getArgNo()) {
      members.emplace_back(resource.offset - start, resource.id);
    }
  }
  if (members.empty() || argument.use_empty()) return;
  const auto lose = [&](int64_t from, int64_t to) {
    for (const auto& [offset, id] : members) {
      if (offset < to && offset + 8 > from) escaped_.set(id);
    }
  };
  if (!argument.getType()->isPointerTy()) return lose(0, INT64_MAX);
  if (type_in_argument_block(argument) == nullptr) {
    targets_[&argument] = no_buffers().set(members.front().second);
    return;
  }

  const llvm::DataLayout& layout = argument.getParent()->getParent()->getDataLayout();
  llvm::SmallVector<std::pair<llvm::Value*, int64_t>, 8> pending = {{&argument, 0}};
  while (!pending.empty()) {
    const auto [pointer, at] = pending.pop_back_val();
    for (llvm::User* user : pointer->users()) {
      llvm::APInt step(64, 0);
      auto* member = llvm::dyn_cast<llvm::GetElementPtrInst>(user);
      auto* copy = llvm::dyn_cast<llvm::MemCpyInst>(user);
      auto* length = copy ? llvm::dyn_cast<llvm::ConstantInt>(copy->getLength()) : nullptr;
      if (llvm::isa<llvm::AddrSpaceCastInst>(user) ||
          (member != nullptr && member->accumulateConstantOffset(layout, step))) {
        pending.emplace_back(user, at + step.getSExtValue());
      } else if (length != nullptr) {
        lose(at, at + length->getSExtValue());
      } else if (!llvm::isa<llvm::LoadInst>(user)) {
        lose(0, INT64_MAX);
      } else if (const auto* found = llvm::find_if(
                     members, [at = at](const auto& known) { return known.first == at; });
                 found != members.end() && user->getType()->isPointerTy()) {
        targets_[user] = no_buffers().set(found->second);
      } else {
        lose(at, at + layout.getTypeStoreSize(user->getType()));
      }
    }
  }
}

void BufferAccesses::propagate(llvm::Function& kernel) {
  std::vector<const llvm::Instruction*> pending;
  for (const llvm::Instruction& instruction : llvm::instructions(kernel)) {
    if (!passes_pointer_on(instruction)) continue;
    targets_[&instruction] = no_buffers();
    pending.push_back(&instruction);
  }
  std::reverse(pending.begin(), pending.end());
  while (!pending.empty()) {
    const llvm::Instruction* pointer = pending.back();
    pending.pop_back();
    BufferSet targets = no_buffers();
    for (const llvm::Value* operand : pointer->operands()) {
      if (operand->getType()->isPointerTy()) targets |= targets_of(operand);
    }
    if (std::exchange(targets_[pointer], targets) == targets) continue;
    for (const llvm::User* user : pointer->users()) {
      if (passes_pointer_on(*user)) pending.push_back(llvm::cast<llvm::Instruction>(user));
    }
  }
}

BufferSet BufferAccesses::targets_of(const llvm::Value* pointer) const {
  if (const auto known = targets_.find(pointer); known != targets_.end()) return known->second;
  BufferSet targets = no_buffers();
  if (llvm::isa<llvm::Constant>(pointer)) pointer = pointer->stripInBoundsOffsets();
  if (llvm::isa<llvm::UndefValue>(pointer)) return targets;
  const unsigned space = pointer->getType()->getPointerAddressSpace();
  const auto* argument = llvm::dyn_cast<llvm::Argument>(pointer);
  const bool is_argument_block =
      argument != nullptr && type_in_argument_block(*argument) != nullptr;
  if (space != kSharedAddressSpace && space != kPrivateAddressSpace && !is_argument_block) {
    targets.set(other());
  }
  return targets;
}

void BufferAccesses::add_usage(const BufferSet& buffers, abi::u32 bits) {
  for (const unsigned id : buffers.set_bits()) {
    if (id != other()) usage_[id] |= bits;
  }
}

BufferSet BufferAccesses::use(const llvm::Value* pointer, abi::u32 how) {
  BufferSet targets = targets_of(pointer);
  add_usage(targets, targets.count() > 1 ? how | abi::kUsageConflict : how);
  return targets;
}

void BufferAccesses::note_escapes(const llvm::Instruction& instruction) {
  for (const llvm::Use& operand : instruction.operands()) {
    if (!operand->getType()->isPointerTy()) continue;
    const auto known = targets_.find(operand.get());
    if (known != targets_.end() && lets_pointer_escape(operand)) escaped_ |= known->second;
  }
}

void BufferAccesses::note_access(llvm::Instruction& instruction) {
  MemoryAccess access{&instruction, no_buffers(), no_buffers()};
  if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
    access.reads = use(load->getPointerOperand(), abi::kUsageReads);
    // Polling a volatile flag is how older code waits for data.
    if (load->isVolatile() && access.reads.any()) access.writes.set(other());
  } else if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
    const uint64_t bytes =
        store->getModule()->getDataLayout().getTypeStoreSize(store->getValueOperand()->getType());
    access.writes =
        use(store->getPointerOperand(),
            store->isAtomic() ? abi::kUsageAtomic : write_usage(bytes, store->getAlign()));
  } else if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction)) {
    access.reads = access.writes =
        use(instruction.getOperand(0), abi::kUsageReads | abi::kUsageAtomic);
  } else if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
    note_call(*call, access);
  } else if (!llvm::isa<llvm::FenceInst>(instruction)) {
    access.writes.set(other());
  }
  access.synchronizes |= instruction.isAtomic() || instruction.isVolatile();
  if (acquires_from_afar(instruction)) access.writes.set(other());
  written_ |= access.writes;
  if (access.reads.any() || access.writes.any() || access.synchronizes) {
    accesses_.push_back(std::move(access));
  }
}

void BufferAccesses::note_call(llvm::CallBase& call, MemoryAccess& access) {
  if (auto* fill = llvm::dyn_cast<llvm::MemIntrinsic>(&call)) {
    const auto* length = llvm::dyn_cast<llvm::ConstantInt>(fill->getLength());
    access.writes = use(fill->getRawDest(), write_usage(length ? length->getZExtValue() : 1,
                                                        fill->getDestAlign().valueOrOne()));
    if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(fill)) {
      access.reads = use(copy->getRawSource(), abi::kUsageReads);
    }
    return;
  }
  if (const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&call)) {
    const llvm::StringRef name = intrinsic->getCalledFunction()->getName();
    if (intrinsic->isAssumeLikeIntrinsic() || is_timing_intrinsic(name) || name == "llvm.trap") {
      return;
    }
    access.synchronizes = is_barrier_intrinsic(name);
    if (access.synchronizes) return;
  }
  if (call.onlyReadsMemory()) return;
  // Any buffer that it was given has escaped, and so counts among the other memory.
  access.writes.set(other());
  access.synchronizes = true;
}

BufferSet BufferAccesses::overlapping(const BufferSet& written) const {
  BufferSet changed = written;
  if (written.test(other())) changed |= escaped_;
  if (written.anyCommon(escaped_)) changed.set(other());
  if (written.anyCommon(unrestricted_)) changed |= unrestricted_;
  return changed;
}

bool BufferAccesses::are_exclusive(const BufferSet& buffers) const {
  return !buffers.anyCommon(unrestricted_) && !buffers.anyCommon(escaped_);
}

}  // namespace hipimage::compiler
