#include "passes/resources/trace_resources.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <array>
#include <map>
#include <set>

#include "passes/support/flatten.hpp"
#include "passes/support/operations.hpp"

namespace hipimage::compiler {
namespace {

// Where a dword comes from.
struct Origin {
  enum { Unknown, Constant, ArgumentBlock } source = Unknown;
  abi::u32 value = 0;  // the constant, or the offset in the argument block
};

class Tracer {
 public:
  Tracer(const llvm::Function& kernel, KernelResources& resources)
      : layout_(kernel.getParent()->getDataLayout()), kernel_(resources) {
    for (size_t i = 0; i < resources.resources.size(); ++i) {
      by_offset_[resources.resources[i].offset] = i;
    }
  }

  void record(const Operation& operation) {
    const std::optional<abi::u32> image = image_of(operation);
    const std::optional<abi::u32> sampler = sampler_of(operation);
    if (operation.kind() == OperationKind::Atomic && image) {
      kernel_.resources[*image].usage |= abi::kUsageAtomic;
    }
    if (operation.kind() != OperationKind::Sample || !sampler) return;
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
  std::optional<abi::u32> image_of(const Operation& operation) const {
    if (!operation.has(Operand::Image)) return std::nullopt;
    return argument_in(operation[Operand::Image], 8, abi::pack(operation.type()));
  }

  // The argument resource of this type whose first dwords the vector holds.
  std::optional<abi::u32> argument_in(llvm::Value* vector, unsigned dwords, abi::u32 type) const {
    const abi::u32 start = origin(vector, 0).value;
    for (unsigned i = 0; i < dwords; ++i) {
      const Origin dword = origin(vector, i);
      if (dword.source != Origin::ArgumentBlock || dword.value != start + 4 * i)
        return std::nullopt;
    }
    const auto found = by_offset_.find(start);
    if (found == by_offset_.end() || kernel_.resources[found->second].type != type) {
      return std::nullopt;
    }
    return found->second;
  }

  // Of the value's dword number `index`.
  Origin origin(llvm::Value* value, unsigned index) const {
    if (auto* load = llvm::dyn_cast<llvm::LoadInst>(value)) return origin_in_memory(*load, index);
    if (auto* cast = llvm::dyn_cast<llvm::BitCastInst>(value)) {
      return origin(cast->getOperand(0), index);
    }
    if (value->getType()->getScalarSizeInBits() != 32) return {};
    if (auto* constant = llvm::dyn_cast<llvm::Constant>(value)) {
      const auto* number = llvm::dyn_cast_or_null<llvm::ConstantInt>(
          value->getType()->isVectorTy() ? constant->getAggregateElement(index) : constant);
      if (number == nullptr) return {};
      return {Origin::Constant, static_cast<abi::u32>(number->getZExtValue())};
    }
    if (auto* insert = llvm::dyn_cast<llvm::InsertElementInst>(value)) {
      const auto* at = llvm::dyn_cast<llvm::ConstantInt>(insert->getOperand(2));
      if (at == nullptr) return {};
      return at->equalsInt(index) ? origin(insert->getOperand(1), 0)
                                  : origin(insert->getOperand(0), index);
    }
    if (auto* extract = llvm::dyn_cast<llvm::ExtractElementInst>(value)) {
      const auto* at = llvm::dyn_cast<llvm::ConstantInt>(extract->getIndexOperand());
      if (at != nullptr) return origin(extract->getVectorOperand(), at->getZExtValue());
    }
    return {};
  }

  Origin origin_in_memory(const llvm::LoadInst& load, unsigned index) const {
    llvm::APInt offset(layout_.getIndexTypeSizeInBits(load.getPointerOperandType()), 0);
    const auto* argument = llvm::dyn_cast<llvm::Argument>(
        load.getPointerOperand()->stripAndAccumulateConstantOffsets(layout_, offset, true));
    if (argument == nullptr || !argument->hasByRefAttr()) return {};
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
    return kind == OperationKind::Sample || kind == OperationKind::QueryLod ||
           kind == OperationKind::SamplerId || kind == OperationKind::Atomic;
  });
}

void trace_resources(llvm::Function& kernel, KernelResources& resources) {
  llvm::ValueToValueMapTy copy_of;
  llvm::Function& copy = *llvm::CloneFunction(&kernel, copy_of);
  inline_calls(copy, [](const llvm::Function& callee) { return !is_device_library(callee); });
  promote_and_fold(copy);

  Tracer tracer(copy, resources);
  for (const Operation& operation : operations_in(copy)) tracer.record(operation);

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
