#include "passes/merging/sample_load.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "passes/analysis/merging_scope.hpp"
#include "passes/support/intrinsics.hpp"
#include "passes/support/markers.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {
namespace {

// The operands are: channel mask, coordinates, sample, image, status control, cache policy.
constexpr unsigned kOperandsAfterSample = 3;
constexpr unsigned kWidestLoadBits = 128;
constexpr char kGroupMetadata[] = "hipimage.group";

}  // namespace

std::optional<SampleLoad> SampleLoad::of(llvm::Instruction& instruction) {
  if (const std::optional<SampleRead> read = SampleRead::of(instruction)) {
    if (instruction.getType()->isVectorTy()) return std::nullopt;  // merged already
    return SampleLoad(read->call(), SampleRead::kSampleOperand, 1);
  }
  auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  const llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
  if (callee == nullptr || !is_sample_load(*callee) || !gpu_merges_in(*call->getFunction())) {
    return std::nullopt;
  }

  const unsigned sample = call->arg_size() - 1 - kOperandsAfterSample;
  const llvm::Type* element = call->getType()->getScalarType();
  if (immediate(*call, sample + 2) != 0 || is_volatile(*call) ||
      !(element->isFloatTy() || element->isHalfTy() || element->isIntegerTy(32))) {
    return std::nullopt;
  }

  // The result may have room for fewer channels than the mask names.
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(call->getType());
  const unsigned room = vector != nullptr ? vector->getNumElements() : 1;
  unsigned channels = 0;
  for (unsigned channel = 0; channel < kChannels && count_channels(channels) < room; ++channel) {
    channels |= immediate(*call, 0) & 1U << channel;
  }
  if (channels == 0) return std::nullopt;
  return SampleLoad(*call, sample, channels);
}

std::optional<SampleLoad> SampleLoad::of_group(llvm::Instruction& instruction) {
  if (!instruction.hasMetadata(kGroupMetadata)) return std::nullopt;
  auto& call = llvm::cast<llvm::CallInst>(instruction);
  if (call.isInlineAsm()) return SampleLoad(call, SampleRead::kSampleOperand, 1);
  return SampleLoad(call, call.arg_size() - 1 - kOperandsAfterSample, immediate(call, 0));
}

bool SampleLoad::may_merge() const {
  return is_from_memory() || target_of(*call_->getFunction())->merging == SampleMerging::Always ||
         call_->hasMetadata(kUnswizzledMetadata);
}

std::optional<SampleIndex> SampleLoad::index() const {
  const llvm::DataLayout& layout = call_->getModule()->getDataLayout();
  llvm::Value* base = sample();
  int64_t offset = 0;
  while (auto* step = llvm::dyn_cast<llvm::BinaryOperator>(base)) {
    const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(step->getOperand(1));
    if (constant == nullptr) break;
    const bool adds =
        step->getOpcode() == llvm::Instruction::Add ||
        (step->getOpcode() == llvm::Instruction::Or &&
         constant->getValue().isSubsetOf(llvm::computeKnownBits(step->getOperand(0), layout).Zero));
    if (!adds) break;
    offset += constant->getSExtValue();
    base = step->getOperand(0);
  }
  if (const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(base)) {
    return SampleIndex{nullptr, offset + constant->getSExtValue(), costs().group_size};
  }
  if (llvm::computeKnownBits(base, layout).countMinTrailingZeros() < 2) return std::nullopt;
  return SampleIndex{base, offset, costs().group_size};
}

llvm::SmallVector<llvm::Value*, 6> SampleLoad::pixel() const {
  llvm::SmallVector<llvm::Value*, 6> operands;
  for (unsigned i = is_from_memory() ? 0 : 1; i < call_->arg_size(); ++i) {
    if (i != sample_operand_) operands.push_back(call_->getArgOperand(i));
  }
  return operands;
}

SampleLoad::GroupKey SampleLoad::group_key(ValueNumbering& numbering) const {
  const SampleIndex at = *index();
  std::vector<const llvm::Value*> values{at.base ? numbering.representative(at.base) : nullptr};
  for (const llvm::Value* operand : pixel()) values.push_back(numbering.representative(operand));
  return {std::move(values), at.group_offset(), costs().value_bits};
}

LoadCosts SampleLoad::costs() const {
  const unsigned bits = element_type()->getScalarSizeInBits();
  if (is_from_memory()) return {2, bits, std::min(kGroupSize, kWidestLoadBits / bits)};
  const unsigned address_bits = sample_operand_ * sample()->getType()->getScalarSizeInBits();
  return {(address_bits + 31) / 32, bits, kGroupSize};
}

const char* SampleLoad::dimension() const {
  return sample_operand_ == 3 ? "2dmsaa" : "2darraymsaa";
}

llvm::CallInst* SampleLoad::emit_group(llvm::IRBuilder<>& builder, unsigned channel) const {
  const SampleIndex from = *index();
  llvm::Value* first = llvm::ConstantInt::getSigned(sample()->getType(), from.group_offset());
  if (from.base != nullptr) {
    first = from.group_offset() == 0 ? from.base : builder.CreateAdd(from.base, first);
  }
  return emit_group(builder, channel, first);
}

llvm::CallInst* SampleLoad::emit_group(llvm::IRBuilder<>& builder, unsigned channel,
                                       llvm::Value* first) const {
  llvm::CallInst* group = nullptr;
  if (const std::optional<SampleRead> read = SampleRead::of(*call_)) {
    group = read->emit_like(builder, llvm::FixedVectorType::get(element_type(), costs().group_size),
                            first);
  } else {
    llvm::SmallVector<llvm::Value*, 8> arguments(call_->args());
    arguments[0] = builder.getInt32(1U << channel);
    arguments[sample_operand_] = first;
    llvm::Type* element = element_type()->isHalfTy() ? builder.getHalfTy() : builder.getFloatTy();
    group = call_amdgcn(builder, llvm::Twine("image.msaa.load.") + dimension(),
                        llvm::FixedVectorType::get(element, kGroupSize), arguments);
  }
  group->setMetadata(kGroupMetadata, llvm::MDNode::get(builder.getContext(), {}));
  return group;
}

SampleLoad SampleLoad::emit_with_channels(llvm::IRBuilder<>& builder, unsigned channels) const {
  llvm::SmallVector<llvm::Value*, 8> arguments(call_->args());
  arguments[0] = builder.getInt32(channels);
  const unsigned count = count_channels(channels);
  llvm::Type* type =
      count == 1 ? element_type() : llvm::FixedVectorType::get(element_type(), count);
  llvm::CallInst* load =
      call_amdgcn(builder, llvm::Twine("image.load.") + dimension(), type, arguments);
  load->copyMetadata(*call_);
  if (is_invariant(*call_)) mark_invariant(*load);
  return {*load, sample_operand_, channels};
}

llvm::Value* SampleLoad::value_of(llvm::IRBuilder<>& builder, unsigned channel) const {
  if (!call_->getType()->isVectorTy()) return call_;
  return builder.CreateExtractElement(call_, element_of(channel));
}

llvm::Value* SampleLoad::result_from(
    llvm::IRBuilder<>& builder, llvm::function_ref<llvm::Value*(unsigned channel)> value_of) const {
  llvm::Value* result = llvm::UndefValue::get(call_->getType());
  for (unsigned channel = 0; channel < kChannels; ++channel) {
    if ((channels_ >> channel & 1) == 0) continue;
    llvm::Value* value = builder.CreateBitCast(value_of(channel), element_type());
    result = call_->getType()->isVectorTy()
                 ? builder.CreateInsertElement(result, value, element_of(channel))
                 : value;
  }
  return result;
}

void SampleLoad::skip_when(llvm::Value& condition, llvm::Value& instead) const {
  llvm::BasicBlock* skipping = call_->getParent();
  llvm::Value* is_needed = llvm::IRBuilder<>(call_).CreateNot(&condition);
  llvm::Instruction* place = llvm::SplitBlockAndInsertIfThen(is_needed, call_, false);
  llvm::PHINode* result = llvm::IRBuilder<>(call_).CreatePHI(call_->getType(), 2);
  call_->replaceAllUsesWith(result);
  call_->moveBefore(*place->getParent(), place->getIterator());
  result->addIncoming(call_, call_->getParent());
  result->addIncoming(&instead, skipping);
}

}  // namespace hipimage::compiler
