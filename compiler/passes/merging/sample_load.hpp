// A load of one sample of a multisampled image, as the merging passes see it: an image
// instruction, or a software image's read from memory, whose texel counts as one channel.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <optional>
#include <tuple>
#include <vector>

#include "passes/analysis/value_numbering.hpp"
#include "passes/merging/planner.hpp"

namespace hipimage::compiler {

// A sample index as base + offset, where the base is a multiple of four, or null for zero.
struct SampleIndex {
  llvm::Value* base;
  int64_t offset;
  unsigned group_size;

  int64_t group_offset() const { return offset - place_in_group(); }
  unsigned place_in_group() const { return offset & (group_size - 1); }
};

class SampleLoad {
 public:
  // The intrinsic may come from our handles or the user's own code. A call that returns a status
  // word is not taken, since a merged load has one word for all of its samples.
  static std::optional<SampleLoad> of(llvm::Instruction& instruction);

  // A call that `emit_group` made. Its sample is the group's first.
  static std::optional<SampleLoad> of_group(llvm::Instruction& instruction);

  llvm::CallInst& call() const { return *call_; }
  bool is_from_memory() const { return call_->isInlineAsm(); }
  llvm::Value* sample() const { return call_->getArgOperand(sample_operand_); }

  // On gfx11.0 only some loads may. The others can still be shared, or moved out of a loop.
  bool may_merge() const;

  // Absent if the index's place in its group is not known.
  std::optional<SampleIndex> index() const;

  // The operands that say which pixel of which image, and how to cache it.
  llvm::SmallVector<llvm::Value*, 6> pixel() const;

  // Equal for the loads of one pixel's group of samples. It needs an index.
  using GroupKey = std::tuple<std::vector<const llvm::Value*>, int64_t, unsigned>;
  GroupKey group_key(ValueNumbering& numbering) const;

  // A bit for each channel that the result holds, packed from its first element on.
  unsigned channels() const { return channels_; }

  llvm::Type* element_type() const { return call_->getType()->getScalarType(); }
  LoadCosts costs() const;

  // Loads one channel of all the samples in this load's group, as a vector.
  llvm::CallInst* emit_group(llvm::IRBuilder<>& builder, unsigned channel) const;
  llvm::CallInst* emit_group(llvm::IRBuilder<>& builder, unsigned channel,
                             llvm::Value* first) const;

  // The same load with other channels.
  SampleLoad emit_with_channels(llvm::IRBuilder<>& builder, unsigned channels) const;

  // Takes one of its channels out of the result.
  llvm::Value* value_of(llvm::IRBuilder<>& builder, unsigned channel) const;
  // Builds a stand-in for the result from a value for each of its channels.
  llvm::Value* result_from(llvm::IRBuilder<>& builder,
                           llvm::function_ref<llvm::Value*(unsigned channel)> value_of) const;

  // Puts the load under a branch, so that `instead` is its result where the condition holds.
  void skip_when(llvm::Value& condition, llvm::Value& instead) const;

 private:
  SampleLoad(llvm::CallInst& call, unsigned sample_operand, unsigned channels)
      : call_(&call), sample_operand_(sample_operand), channels_(channels) {}
  const char* dimension() const;
  unsigned element_of(unsigned channel) const {
    return count_channels(channels_ & ((1U << channel) - 1));
  }

  llvm::CallInst* call_;
  unsigned sample_operand_;
  unsigned channels_;
};

}  // namespace hipimage::compiler
