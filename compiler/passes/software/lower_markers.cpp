// Turns the markers of sample reads into loads from memory, and uncovers hidden conditions.
// Needs:  samples merged.
// Leaves: no marker, and no load that reaches past its image and the slack after that.
//   read(p, n, s)          =>   load(p + (s & n - 1))
//   read of four(p, n, s)  =>   n != 2 ? load of four(p + (s & n - 1)) : load of two(p), repeated

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "passes/pass_context.hpp"
#include "passes/support/intrinsics.hpp"
#include "passes/support/markers.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {
namespace {

// As whole dwords where there are any, since back ends split vectors of narrow elements.
llvm::Value* load_bits(llvm::IRBuilder<>& builder, const SampleRead& read, llvm::Value* from,
                       unsigned bits) {
  llvm::Type* type = builder.getIntNTy(std::min(bits, 32U));
  if (bits > 32) type = llvm::FixedVectorType::get(type, bits / 32);
  const llvm::Align alignment(
      detail::guarantee_of(maker_of(*read.call().getModule()), abi::Layout::Plain, bits / 8, 1)
          .alignment);
  llvm::LoadInst* load = builder.CreateAlignedLoad(type, from, alignment);
  if (is_invariant(read.call())) {
    load->setMetadata(llvm::LLVMContext::MD_invariant_load,
                      llvm::MDNode::get(builder.getContext(), {}));
  }
  return load;
}

llvm::Value* load_samples(llvm::IRBuilder<>& builder, const SampleRead& read) {
  constexpr unsigned kLastOfMostSamples = 7;  // for a null handle, whose count is zero
  const llvm::Type* type = read.call().getType();
  llvm::Value* from = read.pixel();
  const auto* constant = llvm::dyn_cast<llvm::Constant>(read.first_sample());
  if (constant == nullptr || !constant->isNullValue()) {
    llvm::Value* sample =
        builder.CreateAnd(builder.CreateAnd(read.first_sample(), kLastOfMostSamples),
                          builder.CreateSub(read.sample_count(), builder.getInt32(1)));
    from = builder.CreateGEP(type->getScalarType(), from,
                             builder.CreateZExt(sample, builder.getInt64Ty()));
  }
  return load_bits(builder, read, from, type->getPrimitiveSizeInBits());
}

// Samples 0, 1, 0 and 1, in the form that load_samples gives four.
llvm::Value* load_pair_twice(llvm::IRBuilder<>& builder, const SampleRead& read) {
  const unsigned bits = 2 * read.call().getType()->getScalarSizeInBits();
  llvm::Value* pair = load_bits(builder, read, read.pixel(), bits);
  if (bits > 32) return builder.CreateShuffleVector(pair, llvm::ArrayRef<int>{0, 1, 0, 1});
  llvm::Value* both = builder.CreateVectorSplat(2, pair);
  return bits == 32 ? both : builder.CreateBitCast(both, builder.getInt32Ty());
}

llvm::Value* load_within_image(llvm::IRBuilder<>& builder, const SampleRead& read) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(read.call().getType());
  if (vector == nullptr || vector->getNumElements() <= 2 || read.has_slack()) {
    return load_samples(builder, read);
  }
  llvm::Value* has_four = builder.CreateICmpNE(read.sample_count(), builder.getInt32(2));
  if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(has_four)) {
    return known->isOne() ? load_samples(builder, read) : load_pair_twice(builder, read);
  }
  llvm::Instruction* after = &*builder.GetInsertPoint();
  llvm::Instruction* if_four = nullptr;
  llvm::Instruction* if_two = nullptr;
  llvm::SplitBlockAndInsertIfThenElse(has_four, after, &if_four, &if_two);
  builder.SetInsertPoint(if_four);
  llvm::Value* four = load_samples(builder, read);
  builder.SetInsertPoint(if_two);
  llvm::Value* two = load_pair_twice(builder, read);
  builder.SetInsertPoint(after);
  llvm::PHINode* either = builder.CreatePHI(four->getType(), 2);
  either->addIncoming(four, if_four->getParent());
  either->addIncoming(two, if_two->getParent());
  return either;
}

// The header reads a variable full of zeros in place of a pixel outside the image. For a lone
// load, skipping it takes fewer instructions than choosing the address.
llvm::Value* load_or_skip(llvm::IRBuilder<>& builder, const SampleRead& read) {
  auto* choice = llvm::dyn_cast<llvm::SelectInst>(read.pixel());
  if (choice == nullptr || !choice->hasOneUse() ||
      !llvm::isa<llvm::GlobalVariable>(choice->getFalseValue()->stripPointerCasts())) {
    return load_within_image(builder, read);
  }
  llvm::Value* is_inside = choice->getCondition();
  choice->replaceAllUsesWith(choice->getTrueValue());
  choice->eraseFromParent();

  llvm::BasicBlock* skipping = read.call().getParent();
  llvm::Instruction* end = llvm::SplitBlockAndInsertIfThen(is_inside, &read.call(), false);
  builder.SetInsertPoint(end);
  llvm::Value* bits = load_within_image(builder, read);
  // Clearing registers in pairs takes half the instructions.
  if (const unsigned pairs = bits->getType()->getPrimitiveSizeInBits() / 64) {
    bits = builder.CreateBitCast(bits, llvm::FixedVectorType::get(builder.getInt64Ty(), pairs));
  }
  builder.SetInsertPoint(&read.call());
  llvm::PHINode* either = builder.CreatePHI(bits->getType(), 2);
  either->addIncoming(bits, end->getParent());
  either->addIncoming(llvm::Constant::getNullValue(bits->getType()), skipping);
  return either;
}

}  // namespace

bool lower_markers(PassContext& context) {
  bool changed = false;
  for (llvm::Function& function : context.module()) {
    changed |= uncover_conditions(function);
    const std::vector<SampleRead> reads = markers_in<SampleRead>(function);
    llvm::SmallPtrSet<const llvm::Instruction*, 8> accompanied;
    for (size_t i = 1; i < reads.size(); ++i) {
      if (reads[i].call().getParent() != reads[i - 1].call().getParent()) continue;
      accompanied.insert(&reads[i - 1].call());
      accompanied.insert(&reads[i].call());
    }
    for (const SampleRead& read : reads) {
      llvm::CallInst& call = read.call();
      llvm::IRBuilder<> builder(&call);
      llvm::Value* bits =
          accompanied.erase(&call) ? load_within_image(builder, read) : load_or_skip(builder, read);
      call.replaceAllUsesWith(builder.CreateBitCast(bits, call.getType()));
      call.eraseFromParent();
      changed = true;
    }
  }
  return changed;
}

}  // namespace hipimage::compiler
