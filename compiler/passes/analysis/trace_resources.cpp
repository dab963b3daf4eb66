#include "passes/analysis/trace_resources.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Local.h>

#include <array>
#include <map>
#include <set>

#include "passes/analysis/slice.hpp"
#include "passes/analysis/source_order.hpp"
#include "passes/support/flatten.hpp"
#include "passes/support/operations.hpp"

namespace hipimage::compiler {
namespace {

// Where a dword comes from.
struct Origin {
  enum { Unknown, Constant, ArgumentBlock } source = Unknown;
  abi::u32 value = 0;  // the constant, or the offset in the argument block
};

using Dword = std::pair<llvm::Value*, unsigned>;  // a value, and which of its dwords
using Dwords = llvm::SetVector<Dword>;

// Gives whether the dword is only a copy of others, and adds those.
bool add_sources(Dword dword, Dwords& sources) {
  const auto [value, index] = dword;
  auto* instruction = llvm::dyn_cast<llvm::Instruction>(value);
  if (llvm::isa<llvm::PHINode, llvm::BitCastInst, llvm::SelectInst>(value)) {
    const bool has_condition = llvm::isa<llvm::SelectInst>(value);
    for (llvm::Value* operand : llvm::drop_begin(instruction->operands(), has_condition)) {
      if (!llvm::isa<llvm::UndefValue>(operand)) sources.insert({operand, index});
    }
    return true;
  }
  if (!llvm::isa<llvm::InsertElementInst, llvm::ExtractElementInst>(value) ||
      value->getType()->getScalarSizeInBits() != 32) {
    return false;
  }
  const auto* at =
      llvm::dyn_cast<llvm::ConstantInt>(instruction->getOperand(instruction->getNumOperands() - 1));
  if (at == nullptr) return false;
  if (llvm::isa<llvm::ExtractElementInst>(value)) {
    sources.insert({instruction->getOperand(0), at->getZExtValue()});
  } else {
    sources.insert(at->equalsInt(index) ? Dword{instruction->getOperand(1), 0}
                                        : Dword{instruction->getOperand(0), index});
  }
  return true;
}

// One read through a pointer that is chosen at run time keeps a stack slot in memory, and so hides
// every other use of the handles in it. The copy never runs, so such reads can be pointed nowhere.
bool detach_chosen_reads(llvm::Function& copy) {
  llvm::SmallVector<llvm::WeakTrackingVH, 8> detached;
  for (llvm::Instruction& instruction : llvm::instructions(copy)) {
    if (!llvm::isa<llvm::LoadInst, llvm::MemTransferInst>(instruction)) continue;
    llvm::Use& pointer = instruction.getOperandUse(llvm::isa<llvm::LoadInst>(instruction) ? 0 : 1);
    if (!llvm::isa<llvm::PHINode, llvm::SelectInst, llvm::GetElementPtrInst>(
            pointer->stripInBoundsConstantOffsets())) {
      continue;
    }
    detached.emplace_back(pointer.get());
    pointer.set(nowhere(pointer->getType()));
  }
  const bool changed = !detached.empty();
  llvm::RecursivelyDeleteTriviallyDeadInstructionsPermissive(detached);
  return changed;
}

class Tracer {
 public:
  Tracer(const llvm::Function& kernel, KernelResources& resources)
      : layout_(kernel.getParent()->getDataLayout()), kernel_(resources) {
    for (size_t i = 0; i < resources.resources.size(); ++i) {
      by_offset_[resources.resources[i].offset] = i;
    }
  }

  void record(const Operation& operation, TraceObserver observer) {
    if (operation.kind() == OperationKind::Count) return record_count(operation, observer);
    const std::optional<abi::u32> image = image_of(operation);
    const std::optional<abi::u32> sampler = sampler_of(operation);
    if (observer) observer(operation, image, sampler);
    if (operation.is_atomic() && image) {
      kernel_.resources[*image].usage |= abi::kUsageAtomic;
    }
    if (!operation.is_sample() || !sampler) return;
    if ((operation.mode() & op::kCompare) != 0) {
      kernel_.resources[*sampler].usage |= abi::kUsageCompare;
    }
    if (image && (operation.mode() & op::kGather) == 0 && pairs_.emplace(*image, *sampler).second) {
      kernel_.samplings.push_back({*image, *sampler});
    }
  }

  // The index of the operation's sampler. A constant that is new becomes an inline sampler.
  std::optional<abi::u32> sampler_of(const Operation& operation) {
    if (!operation.has(Operand::Sampler)) return std::nullopt;
    const abi::u32 type = abi::pack(abi::sampler_type());
    if (const auto argument = argument_in(operation[Operand::Sampler], 4, type)) return argument;

    std::array<abi::u32, 5> words{};
    for (unsigned i = 0; i < words.size(); ++i) {
      const Origin word = i < 4 ? origin(operation[Operand::Sampler], i)
                                : origin(operation[Operand::SamplerExtra], 0);
      if (word.source != Origin::Constant) return std::nullopt;
      words[i] = word.value;
    }
    const auto [entry, is_new] = inline_samplers_.try_emplace(words);
    if (is_new) {
      entry->second = kernel_.add(type, abi::kNoArgument, 0);
      llvm::copy(words, kernel_.resources.back().words);
    }
    return entry->second;
  }

 private:
  void record_count(const Operation& operation, TraceObserver observer) {
    const auto counter = argument_in(operation[Operand::Counter], 2, abi::pack(operation.type()));
    if (observer) observer(operation, counter, std::nullopt);
    if (!counter) return;
    const bool increments = static_cast<op::Count>(operation.mode()) == op::Count::Increment;
    kernel_.resources[*counter].usage |= increments ? abi::kUsageIncrements : abi::kUsageDecrements;
  }

  std::optional<abi::u32> image_of(const Operation& operation) const {
    if (!operation.has(Operand::Image)) return std::nullopt;
    return argument_in(operation[Operand::Image], 8, abi::pack(operation.type()));
  }

  // The argument resource of this type whose first dwords the vector holds.
  std::optional<abi::u32> argument_in(llvm::Value* vector, unsigned dwords, abi::u32 type) const {
    const abi::u32 start = origin(vector, 0).value;
    for (unsigned i = 0; i < dwords; ++i) {
      const Origin dword = origin(vector, i);
      if (dword.source != Origin::ArgumentBlock || dword.value != start + 4 * i) {
        return std::nullopt;
      }
    }
    const auto found = by_offset_.find(start);
    if (found == by_offset_.end() || kernel_.resources[found->second].type != type) {
      return std::nullopt;
    }
    return found->second;
  }

  // Of the value's dword number `index`. It is known if every way to the value gives the same.
  Origin origin(llvm::Value* value, unsigned index) const {
    Dwords dwords;
    dwords.insert({value, index});
    std::optional<Origin> common;
    for (size_t next = 0; next < dwords.size(); ++next) {
      const Dword dword = dwords[next];
      if (add_sources(dword, dwords)) continue;
      const Origin found = direct_origin(dword.first, dword.second);
      if (found.source == Origin::Unknown ||
          (common && (common->source != found.source || common->value != found.value))) {
        return {};
      }
      common = found;
    }
    return common.value_or(Origin());
  }

  Origin direct_origin(llvm::Value* value, unsigned index) const {
    if (auto* load = llvm::dyn_cast<llvm::LoadInst>(value)) return origin_in_memory(*load, index);
    if (value->getType()->getScalarSizeInBits() != 32) return {};
    if (auto* constant = llvm::dyn_cast<llvm::Constant>(value)) {
      const auto* number = llvm::dyn_cast_or_null<llvm::ConstantInt>(
          value->getType()->isVectorTy() ? constant->getAggregateElement(index) : constant);
      if (number == nullptr) return {};
      return {Origin::Constant, static_cast<abi::u32>(number->getZExtValue())};
    }
    return {};
  }

  Origin origin_in_memory(const llvm::LoadInst& load, unsigned index) const {
    llvm::APInt offset(layout_.getIndexTypeSizeInBits(load.getPointerOperandType()), 0);
    const auto* argument = llvm::dyn_cast<llvm::Argument>(
        load.getPointerOperand()->stripAndAccumulateConstantOffsets(layout_, offset, true));
    if (argument == nullptr || type_in_argument_block(*argument) == nullptr) return {};
    const abi::u32 start = kernel_.arguments[argument->getArgNo()].offset;
    return {Origin::ArgumentBlock,
            static_cast<abi::u32>(start + offset.getSExtValue() + 4 * index)};
  }

  const llvm::DataLayout& layout_;
  KernelResources& kernel_;
  std::map<abi::u32, abi::u32> by_offset_;
  std::map<std::array<abi::u32, 5>, abi::u32> inline_samplers_;
  std::set<std::pair<abi::u32, abi::u32>> pairs_;
};

}  // namespace

FunctionSet functions_worth_tracing(const llvm::Module& module) {
  return functions_reaching(module, [](const llvm::Function& function) {
    const std::optional<OperationKind> kind = operation_kind(function);
    return kind && is_traced(*kind);
  });
}

void trace_resources(llvm::Function& kernel, KernelResources& resources, Summaries& summaries,
                     TraceObserver observer) {
  llvm::ValueToValueMapTy copy_of;
  llvm::Function& copy = summaries.flat_copy(kernel, copy_of);
  if (detach_chosen_reads(copy)) promote_and_fold(copy);

  Tracer tracer(copy, resources);
  for (const Operation& operation : operations_in_source_order(copy)) {
    if (is_traced(operation.kind())) tracer.record(operation, observer);
  }

  for (const Operation& original : operations_in(kernel)) {
    if (original.kind() != OperationKind::SamplerId) continue;
    llvm::Value* copied = copy_of.lookup(&original.call());
    const std::optional<Operation> query =
        copied != nullptr ? Operation::of(*copied) : std::nullopt;
    const std::optional<abi::u32> sampler = query ? tracer.sampler_of(*query) : std::nullopt;
    if (sampler && resources.resources[*sampler].argument == abi::kNoArgument) {
      resources.inline_sampler_ids.emplace_back(&original.call(), resources.resources[*sampler].id);
    }
  }
  copy.eraseFromParent();
}

}  // namespace hipimage::compiler
