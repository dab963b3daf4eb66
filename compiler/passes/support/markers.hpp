// What stands in for the software path's operations while LLVM optimises.
//
// A marker is a call of inline assembly, which never reaches the back end. Unlike a function it has
// no signature for LLVM to rewrite, and it gives an AMD kernel no hidden arguments.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <optional>
#include <vector>

#include "passes/support/operations.hpp"

namespace hipimage::compiler {

// Gives what replaces an operation of the software path.
llvm::Value* emit_marker(const Operation& operation);

// A read of neighbouring samples from memory. It gives an integer of a texel's size, or a vector of
// them, and is invariant if its image is read-only.
class SampleRead {
 public:
  static constexpr unsigned kSampleOperand = 2;

  static std::optional<SampleRead> of(llvm::Instruction& instruction);

  // Another read of the same pixel.
  llvm::CallInst* emit_like(llvm::IRBuilder<>& builder, llvm::Type* result,
                            llvm::Value* first_sample) const;

  llvm::CallInst& call() const { return *call_; }
  llvm::Value* pixel() const { return call_->getArgOperand(0); }
  llvm::Value* sample_count() const { return call_->getArgOperand(1); }  // of the image
  llvm::Value* first_sample() const { return call_->getArgOperand(kSampleOperand); }
  // Whether four samples can be loaded from a pixel that has two.
  bool has_slack() const {
    return llvm::cast<llvm::Constant>(call_->getArgOperand(3))->isOneValue();
  }

 private:
  explicit SampleRead(llvm::CallInst& call) : call_(&call) {}

  llvm::CallInst* call_;
};

// Gives back a word of a handle or a sampler, and says which values it commonly has. LLVM neither
// moves nor shares it, so there is one wherever the source has an access.
class Hint {
 public:
  static std::optional<Hint> of(llvm::Instruction& instruction);

  llvm::CallInst& call() const { return *call_; }
  llvm::Value* word() const { return call_->getArgOperand(0); }
  bool is_sample_count() const;
  // Knowing these bits of the word pays only where several accesses follow each other.
  uint32_t bits_for_runs() const;
  // The most common first.
  std::vector<llvm::ConstantInt*> values() const;

  void replace_with(llvm::Value* value) const;

 private:
  explicit Hint(llvm::CallInst& call) : call_(&call) {}

  llvm::CallInst* call_;
};

// Keeps LLVM from making a switch of a chain of tests. AMD's back end would lower that to a tree,
// and then run through a test for each of its leaves.
llvm::Value* hide_condition(llvm::IRBuilder<>& builder, llvm::Value* condition);
bool uncover_conditions(llvm::Function& function);

// LLVM's optimiser must run again on these, once their hints are gone.
std::vector<llvm::Function*> functions_with_hints(llvm::Module& module);

template <class Marker>
std::vector<Marker> markers_in(llvm::Function& function) {
  std::vector<Marker> markers;
  for (llvm::BasicBlock& block : function) {
    for (llvm::Instruction& instruction : block) {
      if (const std::optional<Marker> marker = Marker::of(instruction)) markers.push_back(*marker);
    }
  }
  return markers;
}

}  // namespace hipimage::compiler
