// Merges loads of several samples of one pixel into one load for each channel, or for a software
// image into one wide load from memory.
// Needs:  optimised IR, in which each load's mask names only the channels that are used.
// Leaves: no path with more image instructions, and no more dwords moved on the path that reads
//         every sample. No load crosses a write that may reach its image, and no lane loads from a
//         pixel that it would not have read.
//   load(p, 0).x, load(p, 1).x, load(p, 2).x, load(p, 3).x   =>   msaa_load(p, 0, x)
//   if (a) load(p, 0).x;  if (b) load(p, 1).x                =>   if (a || b) msaa_load(p, 0, x)
//   if (a) load(p, 0).xy; ... if (d) load(p, 3).xy           =>   the merged loads if a to d hold
//                                                                 in every lane, or else these

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <array>
#include <map>

#include "passes/analysis/merging_scope.hpp"
#include "passes/analysis/motion.hpp"
#include "passes/analysis/register_pressure.hpp"
#include "passes/analysis/value_numbering.hpp"
#include "passes/merging/sample_load.hpp"
#include "passes/pass_context.hpp"
#include "passes/support/intrinsics.hpp"
#include "passes/support/remarks.hpp"

namespace hipimage::compiler {
namespace {

// Marks a plain load that is kept beside its merged form, for when that does not pay.
constexpr char kFallbackMetadata[] = "hipimage.fallback";

// Keeps the search linear in a function that loads one pixel very many times.
constexpr size_t kMostLoadsConsidered = 32;

// Loads of one pixel's four samples, each after any that dominates it.
using Group = std::vector<SampleLoad>;

std::vector<Group> find_groups(llvm::Function& function) {
  ValueNumbering numbering;
  std::map<SampleLoad::GroupKey, size_t> places;
  std::vector<Group> groups;
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&function)) {
    for (llvm::Instruction& instruction : *block) {
      const std::optional<SampleLoad> load = SampleLoad::of(instruction);
      if (!load || !load->may_merge() || !load->index() ||
          instruction.hasMetadata(kFallbackMetadata)) {
        continue;
      }
      const auto [entry, is_new] = places.try_emplace(load->group_key(numbering), groups.size());
      if (is_new) groups.emplace_back();
      groups[entry->second].push_back(*load);
    }
  }
  return groups;
}

// What a merged load is computed from.
llvm::SmallVector<llvm::Value*, 6> inputs_of(const SampleLoad& load) {
  llvm::SmallVector<llvm::Value*, 6> inputs = load.pixel();
  if (llvm::Value* base = load.index()->base) inputs.push_back(base);
  return inputs;
}

// When the merged loads run.
enum class When { Always, AnyLoadWould, AllLoadsWouldInAllLanes };

struct Merge {
  llvm::Instruction* point = nullptr;  // the merged loads go before it
  std::vector<SampleLoad> loads;
  unsigned channels = 0;
  When when = When::Always;
  std::vector<std::vector<Branch>> ways;  // to the loads that decide `when`
  RegisterPressure::Addition registers;
};

// Each load's values become live at the merged loads.
RegisterPressure::Addition registers_for(const Merge& merge) {
  RegisterPressure::Addition addition;
  for (const SampleLoad& load : merge.loads) {
    const llvm::CallInst& call = load.call();
    const unsigned dwords =
        load.costs().data_dwords(count_channels(load.channels() & merge.channels));
    const auto add = [&](llvm::BasicBlock::const_iterator from,
                         llvm::BasicBlock::const_iterator to) {
      for (; from != to; ++from) addition[&*from] += dwords;
    };
    if (call.getParent() == merge.point->getParent()) {
      add(merge.point->getIterator(), call.getIterator());
      continue;
    }
    const BlockSet between = Motion::blocks_between(*merge.point, call);
    add(merge.point->getIterator(), merge.point->getParent()->end());
    for (const llvm::BasicBlock* block : between) add(block->begin(), block->end());
    if (!between.contains(call.getParent())) add(call.getParent()->begin(), call.getIterator());
  }
  return addition;
}

// Loads with nothing but arithmetic between them, which LLVM's scheduler issues together anyway.
bool are_issued_together(const Merge& merge) {
  const llvm::Instruction& last = merge.loads.back().call();
  return last.getParent() == merge.point->getParent() &&
         std::none_of(
             std::as_const(*merge.point).getIterator(), last.getIterator(),
             [](const llvm::Instruction& between) { return between.mayHaveSideEffects(); });
}

class Merger {
 public:
  explicit Merger(llvm::Function& function)
      : function_(function), motion_(std::in_place, function), pressure_(function) {}

  bool merge_group(llvm::ArrayRef<SampleLoad> group, When when) {
    llvm::SmallPtrSet<const llvm::CallInst*, 8> replaced;
    for (size_t first = 0; first < group.size(); ++first) {
      if (replaced.contains(&group[first].call())) continue;
      std::vector<SampleLoad> loads;
      for (const SampleLoad& load : group.drop_front(first).take_front(kMostLoadsConsidered)) {
        if (!replaced.contains(&load.call())) loads.push_back(load);
      }
      if (const std::optional<Merge> merge = best_merge(loads, when)) {
        for (const SampleLoad& load : merge->loads) replaced.insert(&load.call());
        apply(*merge);
      }
    }
    return !replaced.empty();
  }

 private:
  // From the widest reach to the narrowest: above all the loads, at the first, within its block.
  std::optional<Merge> best_merge(std::vector<SampleLoad> loads, When when) {
    llvm::CallInst& first = loads.front().call();
    llvm::BasicBlock* above = first.getParent();
    for (const SampleLoad& load : loads) {
      above = motion_->dominators().findNearestCommonDominator(above, load.call().getParent());
    }
    if (when == When::AllLoadsWouldInAllLanes) {
      if (loads.front().is_from_memory()) return std::nullopt;
      return plan(above == first.getParent() ? first : *above->getTerminator(), loads, when);
    }
    if (above != first.getParent()) {
      if (auto merge = plan(*above->getTerminator(), loads)) return merge;
    }
    if (auto merge = plan(first, loads)) return merge;
    llvm::erase_if(loads, [&](const SampleLoad& load) {
      return load.call().getParent() != first.getParent();
    });
    return plan(first, loads);
  }

  std::optional<Merge> plan(llvm::Instruction& point, llvm::ArrayRef<SampleLoad> candidates,
                            When when = When::Always) {
    const bool needs_all = when == When::AllLoadsWouldInAllLanes;
    std::vector<SampleLoad> loads;
    std::vector<Demand> demands;
    for (const SampleLoad& load : candidates) {
      const llvm::CallInst& call = load.call();
      if (!motion_->encloses(point, call)) continue;
      if (!is_invariant(call) && motion_->texels_may_change(point, call)) continue;
      loads.push_back(load);
      demands.push_back(
          {load.index()->place_in_group(), load.channels(),
           needs_all || motion_->always_reaches(*point.getParent(), *call.getParent())});
    }

    Merge merge;
    merge.point = &point;
    merge.channels = plan_merged_channels(demands, candidates.front().costs());
    bool always_runs = false;
    bool shares_a_path = false;
    for (size_t i = 0; i < loads.size(); ++i) {
      if ((loads[i].channels() & merge.channels) == 0) continue;
      const llvm::CallInst& call = loads[i].call();
      BlockSet way = Motion::blocks_between(point, call);
      way.insert(call.getParent());
      shares_a_path |= llvm::any_of(merge.loads, [&](const SampleLoad& earlier) {
        return earlier.call().getParent() == point.getParent() ||
               way.contains(earlier.call().getParent());
      });
      merge.loads.push_back(loads[i]);
      always_runs |= demands[i].is_certain;
    }
    if (!shares_a_path) return std::nullopt;

    const auto is_computable = [&](const llvm::Value* input) {
      return motion_->can_compute_at(input, point);
    };
    if (!llvm::all_of(inputs_of(merge.loads.front()), is_computable)) return std::nullopt;
    if (needs_all ? !guard_with_all(merge) : !always_runs && !guard_with_any(merge)) {
      return std::nullopt;
    }
    merge.registers = registers_for(merge);
    if (!are_issued_together(merge) && !pressure_.has_room_for(merge.registers)) {
      return std::nullopt;
    }
    return merge;
  }

  // Several channels pay only where every load runs, and a wave runs what any of its lanes does.
  // So the plain loads stay, for waves in which some lane would skip one.
  bool guard_with_all(Merge& merge) const {
    merge.when = When::AllLoadsWouldInAllLanes;
    for (const SampleLoad& load : merge.loads) {
      std::optional<std::vector<Branch>> branches =
          motion_->branches_between(*merge.point, load.call());
      if (!branches || load.channels() != merge.channels) return false;
      if (!branches->empty()) merge.ways.push_back(std::move(*branches));
    }
    return !merge.ways.empty() && count_channels(merge.channels) < merge.loads.size();
  }

  // A branch may be what keeps a load from an image that is gone, so loading regardless could
  // fault.
  bool guard_with_any(Merge& merge) const {
    merge.when = When::AnyLoadWould;
    for (const SampleLoad& load : merge.loads) {
      const bool follows_another = llvm::any_of(merge.loads, [&](const SampleLoad& other) {
        return &other != &load && motion_->encloses(other.call(), load.call());
      });
      if (follows_another) continue;
      std::optional<std::vector<Branch>> branches =
          motion_->branches_between(*merge.point, load.call());
      if (!branches) return false;
      merge.ways.push_back(std::move(*branches));
    }
    return true;
  }

  llvm::Value* emit_guard(const Merge& merge) const {
    llvm::IRBuilder<> builder(merge.point);
    const bool needs_all = merge.when == When::AllLoadsWouldInAllLanes;
    llvm::Value* guard = nullptr;
    for (const std::vector<Branch>& branches : merge.ways) {
      llvm::Value* all = builder.getTrue();
      for (const Branch& branch : branches) {
        motion_->compute_at(branch.condition, *merge.point);
        // An inner condition may be poison where an outer one fails.
        llvm::Value* condition = builder.CreateFreeze(branch.condition);
        if (!branch.taken_if) condition = builder.CreateNot(condition);
        all = &branch == branches.data() ? condition : builder.CreateAnd(all, condition);
      }
      const auto both = needs_all ? llvm::Instruction::And : llvm::Instruction::Or;
      guard = guard == nullptr ? all : builder.CreateBinOp(both, guard, all);
    }
    if (!needs_all) return guard;
    return builder.CreateIsNull(
        call_amdgcn(builder, "ballot", builder.getInt64Ty(), {builder.CreateNot(guard)}));
  }

  void apply(const Merge& merge) {
    const SampleLoad& model = merge.loads.front();
    remark(Remark::Done, "Merged", model.call(),
           "merged " + llvm::Twine(merge.loads.size()) + " sample loads into one " +
               (model.is_from_memory()
                    ? "load from memory"
                    : "image_msaa_load for each of " + channel_names(merge.channels)));
    for (llvm::Value* input : inputs_of(model)) motion_->compute_at(input, *merge.point);
    pressure_.add(merge.registers);

    llvm::BasicBlock* head = merge.point->getParent();
    llvm::Value* guard = merge.when == When::Always ? nullptr : emit_guard(merge);
    llvm::Instruction* place =
        guard != nullptr ? llvm::SplitBlockAndInsertIfThen(guard, merge.point, false) : merge.point;

    const bool invariant =
        llvm::all_of(merge.loads, [](const SampleLoad& load) { return is_invariant(load.call()); });
    llvm::IRBuilder<> builder(place);
    builder.SetCurrentDebugLocation(model.call().getDebugLoc());
    std::array<llvm::Value*, kChannels> merged{};
    for (unsigned channel = 0; channel < kChannels; ++channel) {
      if ((merge.channels >> channel & 1) == 0) continue;
      llvm::CallInst* samples = model.emit_group(builder, channel);
      if (invariant) mark_invariant(*samples);
      merged[channel] = guard == nullptr ? samples : join(*samples, *head, *merge.point);
    }
    for (const SampleLoad& load : merge.loads) {
      llvm::CallInst& call = load.call();
      llvm::Value* result = assemble(load, merge.channels, merged);
      if (merge.when == When::AllLoadsWouldInAllLanes) {
        load.skip_when(*guard, *result);
        call.setMetadata(kFallbackMetadata, llvm::MDNode::get(call.getContext(), {}));
        continue;
      }
      result->takeName(&call);
      call.replaceAllUsesWith(result);
      pressure_.forget(call);
      call.eraseFromParent();
    }
    if (guard != nullptr) motion_.emplace(function_);
  }

  static llvm::Value* join(llvm::CallInst& guarded, llvm::BasicBlock& skipping,
                           llvm::Instruction& after) {
    llvm::PHINode* phi = llvm::IRBuilder<>(&after).CreatePHI(guarded.getType(), 2);
    phi->addIncoming(&guarded, guarded.getParent());
    phi->addIncoming(llvm::PoisonValue::get(guarded.getType()), &skipping);
    return phi;
  }

  // Puts the load's result together from the merged channels and a narrower load of the rest.
  static llvm::Value* assemble(const SampleLoad& load, unsigned merged_channels,
                               const std::array<llvm::Value*, kChannels>& merged) {
    llvm::IRBuilder<> builder(&load.call());
    const unsigned rest = load.channels() & ~merged_channels;
    const SampleLoad narrower = rest != 0 ? load.emit_with_channels(builder, rest) : load;
    return load.result_from(builder, [&](unsigned channel) {
      if (merged[channel] == nullptr) return narrower.value_of(builder, channel);
      return builder.CreateExtractElement(merged[channel], load.index()->place_in_group());
    });
  }

  llvm::Function& function_;
  std::optional<Motion> motion_;
  RegisterPressure pressure_;
};

}  // namespace

bool merge_samples(PassContext& context) {
  bool changed = false;
  for (llvm::Function* function : functions_to_merge_in(context.module())) {
    Merger merger(*function);
    const auto merge_all = [&](When when) {
      bool merged = false;
      for (const Group& group : find_groups(*function)) merged |= merger.merge_group(group, when);
      return merged;
    };
    // The narrower loads that one round leaves may merge among themselves in the next.
    while (merge_all(When::Always)) changed = true;
    // Last, so that the loads which it keeps are ones that could not have merged anyway.
    changed |= merge_all(When::AllLoadsWouldInAllLanes);
  }
  return changed;
}

}  // namespace hipimage::compiler
