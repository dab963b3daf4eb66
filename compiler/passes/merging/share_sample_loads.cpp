// Makes one load of those that read the same sample, wherever the back end would.
// Needs:  optimised IR. Unrolling and narrowed masks leave repeats that LLVM's optimiser misses.
// Leaves: only loads that will cost an instruction, so that a merge never counts on saving one that
//         was free.
//   load(p, 0).x;  if (a) load(p, 0).x   =>   load(p, 0).x
//   load(p, 0).x;  load(p, 0).y          =>   load(p, 0).xy

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/InstIterator.h>

#include <map>

#include "passes/analysis/merging_scope.hpp"
#include "passes/analysis/motion.hpp"
#include "passes/analysis/value_numbering.hpp"
#include "passes/merging/sample_load.hpp"
#include "passes/pass_context.hpp"
#include "passes/support/intrinsics.hpp"

namespace hipimage::compiler {
namespace {

// For each sample that is read, its loads, each after any that dominates it.
std::vector<std::vector<SampleLoad>> loads_by_sample(llvm::Function& function) {
  ValueNumbering numbering;
  std::map<std::pair<std::vector<const llvm::Value*>, const llvm::Type*>, size_t> places;
  std::vector<std::vector<SampleLoad>> samples;
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&function)) {
    for (llvm::Instruction& instruction : *block) {
      const std::optional<SampleLoad> load = SampleLoad::of(instruction);
      if (!load) continue;
      std::vector<const llvm::Value*> values{numbering.representative(load->sample())};
      for (llvm::Value* part : load->pixel()) values.push_back(numbering.representative(part));
      const auto [entry, is_new] =
          places.try_emplace({values, load->element_type()}, samples.size());
      if (is_new) samples.emplace_back();
      samples[entry->second].push_back(*load);
    }
  }
  return samples;
}

bool can_serve(const SampleLoad& earlier, const SampleLoad& later, Motion& motion) {
  const llvm::CallInst& from = earlier.call();
  const llvm::CallInst& to = later.call();
  const bool must_widen = (later.channels() & ~earlier.channels()) != 0;
  if (must_widen && from.getParent() != to.getParent()) return false;
  return motion.dominators().dominates(&from, &to) &&
         (is_invariant(to) || !motion.texels_may_change(from, to));
}

void replace_with_part_of(const SampleLoad& load, const SampleLoad& wider) {
  llvm::IRBuilder<> builder(&load.call());
  load.call().replaceAllUsesWith(load.result_from(
      builder, [&](unsigned channel) { return wider.value_of(builder, channel); }));
  load.call().eraseFromParent();
}

bool share(llvm::ArrayRef<SampleLoad> loads, Motion& motion) {
  std::vector<SampleLoad> kept;
  for (const SampleLoad& load : loads) {
    const auto earlier = llvm::find_if(
        kept, [&](const SampleLoad& other) { return can_serve(other, load, motion); });
    if (earlier == kept.end()) {
      kept.push_back(load);
      continue;
    }
    if (const unsigned both = earlier->channels() | load.channels(); both != earlier->channels()) {
      llvm::IRBuilder<> builder(&earlier->call());
      const SampleLoad wider = earlier->emit_with_channels(builder, both);
      // It takes on the other's channels, which may be swizzled.
      if (!load.may_merge()) wider.call().setMetadata(kUnswizzledMetadata, nullptr);
      replace_with_part_of(std::exchange(*earlier, wider), wider);
    }
    replace_with_part_of(load, *earlier);
  }
  return kept.size() != loads.size();
}

// A load whose index is a constant on one way into its block, and an earlier load of that sample.
std::optional<std::pair<SampleLoad, SampleLoad>> repeat_on_one_way(
    const SampleLoad& load, llvm::ArrayRef<SampleLoad> others, Motion& motion) {
  const auto* index = llvm::dyn_cast<llvm::PHINode>(load.sample());
  if (index == nullptr || motion.loops().isLoopHeader(index->getParent())) return std::nullopt;
  for (const SampleLoad& earlier : others) {
    if (llvm::isa<llvm::Constant>(earlier.sample()) && earlier.pixel() == load.pixel() &&
        llvm::is_contained(index->incoming_values(), earlier.sample()) &&
        earlier.element_type() == load.element_type() &&
        (load.channels() & ~earlier.channels()) == 0 && can_serve(earlier, load, motion)) {
      return std::pair(load, earlier);
    }
  }
  return std::nullopt;
}

// The back end copies such a block into its predecessors, and then shares the load.
bool skip_repeats_on_one_way(llvm::Function& function, Motion& motion) {
  std::vector<SampleLoad> loads;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (const std::optional<SampleLoad> load = SampleLoad::of(instruction)) loads.push_back(*load);
  }
  std::vector<std::pair<SampleLoad, SampleLoad>> repeats;
  for (const SampleLoad& load : loads) {
    if (const auto repeat = repeat_on_one_way(load, loads, motion)) repeats.push_back(*repeat);
  }
  for (const auto& repeat : repeats) {
    const SampleLoad& load = repeat.first;
    const SampleLoad& earlier = repeat.second;
    llvm::IRBuilder<> builder(&load.call());
    llvm::Value* known = load.result_from(
        builder, [&](unsigned channel) { return earlier.value_of(builder, channel); });
    load.skip_when(*builder.CreateICmpEQ(load.sample(), earlier.sample()), *known);
  }
  return !repeats.empty();
}

}  // namespace

bool share_sample_loads(PassContext& context) {
  bool changed = false;
  for (llvm::Function* function : functions_to_merge_in(context.module())) {
    Motion motion(*function);
    for (const std::vector<SampleLoad>& loads : loads_by_sample(*function)) {
      changed |= share(loads, motion);
    }
    changed |= skip_repeats_on_one_way(*function, motion);
  }
  return changed;
}

}  // namespace hipimage::compiler
