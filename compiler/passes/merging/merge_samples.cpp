// Merges loads of several samples of one pixel into one load for each channel.
// Needs:  optimised IR, in which each load's mask names only the channels that are used.
// Leaves: no path with more image instructions, and no more dwords moved on the path that reads
//         every sample. No load crosses a write that may reach its image, and no lane loads from a
//         pixel that it would not have read.
//   load(p, 0).x, load(p, 1).x, load(p, 2).x, load(p, 3).x   =>   msaa_load(p, 0, x)
//   if (a) load(p, 0).x;  if (b) load(p, 1).x                =>   if (a || b) msaa_load(p, 0, x)

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <array>
#include <map>

#include "passes/merging/merging_scope.hpp"
#include "passes/merging/motion.hpp"
#include "passes/merging/sample_load.hpp"
#include "passes/merging/value_numbering.hpp"
#include "passes/pass_context.hpp"
#include "passes/support/intrinsics.hpp"

namespace hipimage::compiler {
namespace {

// A merged value occupies its register until its last use. This bounds those that outlive their
// block, which LLVM's scheduler can do nothing about.
constexpr unsigned kMostCarriedDwords = 24;

// Keeps the search linear in a function that loads one pixel very many times.
constexpr size_t kMostLoadsConsidered = 32;

// Loads of one pixel's four samples, each after any that dominates it.
using Group = std::vector<SampleLoad>;

std::vector<Group> find_groups(llvm::Function& function) {
  ValueNumbering numbering;
  std::map<std::tuple<std::vector<const llvm::Value*>, int64_t, unsigned>, size_t> places;
  std::vector<Group> groups;
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&function)) {
    for (llvm::Instruction& instruction : *block) {
      const std::optional<SampleLoad> load = SampleLoad::of(instruction);
      const std::optional<SampleIndex> index = load ? load->index() : std::nullopt;
      if (!index) continue;
      std::vector<const llvm::Value*> values{index->base ? numbering.representative(index->base)
                                                         : nullptr};
      for (llvm::Value* operand : load->pixel())
        values.push_back(numbering.representative(operand));
      const auto [entry, is_new] = places.try_emplace(
          {values, index->group_offset(), load->costs().values_per_dword}, groups.size());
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

struct Merge {
  llvm::Instruction* point = nullptr;  // the merged loads go before it
  std::vector<SampleLoad> loads;
  unsigned channels = 0;
  std::vector<std::vector<Branch>> guard;  // some load runs if any of these holds; empty if always
  BlockSet carried_into;                   // blocks at whose start the merged values are live

  unsigned dwords() const {
    return count_channels(channels) * loads.front().costs().data_dwords(kGroupSize);
  }
};

class Merger {
 public:
  explicit Merger(llvm::Function& function)
      : function_(function), motion_(std::in_place, function) {}

  bool merge_group(llvm::ArrayRef<SampleLoad> group) {
    llvm::SmallPtrSet<const llvm::CallInst*, 8> replaced;
    for (size_t first = 0; first < group.size(); ++first) {
      if (replaced.contains(&group[first].call())) continue;
      std::vector<SampleLoad> loads;
      for (const SampleLoad& load : group.drop_front(first).take_front(kMostLoadsConsidered)) {
        if (!replaced.contains(&load.call())) loads.push_back(load);
      }
      if (const std::optional<Merge> merge = best_merge(loads)) {
        for (const SampleLoad& load : merge->loads) replaced.insert(&load.call());
        apply(*merge);
      }
    }
    return !replaced.empty();
  }

 private:
  // From the widest reach to the narrowest: above all the loads, at the first, within its block.
  std::optional<Merge> best_merge(std::vector<SampleLoad> loads) {
    llvm::CallInst& first = loads.front().call();
    llvm::BasicBlock* above = first.getParent();
    for (const SampleLoad& load : loads) {
      above = motion_->dominators().findNearestCommonDominator(above, load.call().getParent());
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

  std::optional<Merge> plan(llvm::Instruction& point, llvm::ArrayRef<SampleLoad> candidates) {
    std::vector<SampleLoad> loads;
    std::vector<Demand> demands;
    for (const SampleLoad& load : candidates) {
      const llvm::CallInst& call = load.call();
      if (!motion_->encloses(point, call)) continue;
      if (!is_invariant(call) && motion_->texels_may_change(point, call)) continue;
      loads.push_back(load);
      demands.push_back(
          {load.channels(), motion_->always_reaches(*point.getParent(), *call.getParent())});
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
      merge.carried_into.set_union(way);
      merge.loads.push_back(loads[i]);
      always_runs |= demands[i].is_certain;
    }
    merge.carried_into.remove(point.getParent());
    if (!shares_a_path || !fits_in_registers(merge)) return std::nullopt;

    const auto is_computable = [&](const llvm::Value* input) {
      return motion_->can_compute_at(input, point);
    };
    if (!llvm::all_of(inputs_of(merge.loads.front()), is_computable)) return std::nullopt;
    if (!always_runs && !find_guard(merge)) return std::nullopt;
    return merge;
  }

  bool fits_in_registers(const Merge& merge) const {
    return llvm::all_of(merge.carried_into, [&](const llvm::BasicBlock* block) {
      return carried_dwords_.lookup(block) + merge.dwords() <= kMostCarriedDwords;
    });
  }

  // A branch may be what keeps a load from an image that is gone, so loading regardless could
  // fault.
  bool find_guard(Merge& merge) const {
    for (const SampleLoad& load : merge.loads) {
      const bool follows_another = llvm::any_of(merge.loads, [&](const SampleLoad& other) {
        return &other != &load && motion_->encloses(other.call(), load.call());
      });
      if (follows_another) continue;
      std::optional<std::vector<Branch>> branches =
          motion_->branches_between(*merge.point, load.call());
      if (!branches) return false;
      merge.guard.push_back(std::move(*branches));
    }
    return true;
  }

  llvm::Value* emit_guard(const Merge& merge) const {
    llvm::IRBuilder<> builder(merge.point);
    llvm::Value* any = nullptr;
    for (const std::vector<Branch>& branches : merge.guard) {
      llvm::Value* all = builder.getTrue();
      for (const Branch& branch : branches) {
        motion_->compute_at(branch.condition, *merge.point);
        // An inner condition may be poison where an outer one fails.
        llvm::Value* condition = builder.CreateFreeze(branch.condition);
        if (!branch.taken_if) condition = builder.CreateNot(condition);
        all = &branch == branches.data() ? condition : builder.CreateAnd(all, condition);
      }
      any = any == nullptr ? all : builder.CreateOr(any, all);
    }
    return any;
  }

  void apply(const Merge& merge) {
    const SampleLoad& model = merge.loads.front();
    for (llvm::Value* input : inputs_of(model)) motion_->compute_at(input, *merge.point);
    for (const llvm::BasicBlock* block : merge.carried_into) {
      carried_dwords_[block] += merge.dwords();
    }

    llvm::BasicBlock* head = merge.point->getParent();
    llvm::Instruction* place = merge.point;
    if (!merge.guard.empty()) {
      place = llvm::SplitBlockAndInsertIfThen(emit_guard(merge), merge.point, false);
      carried_dwords_[merge.point->getParent()] = carried_dwords_.lookup(head) + merge.dwords();
    }

    const bool invariant =
        llvm::all_of(merge.loads, [](const SampleLoad& load) { return is_invariant(load.call()); });
    llvm::IRBuilder<> builder(place);
    builder.SetCurrentDebugLocation(model.call().getDebugLoc());
    std::array<llvm::Value*, kChannels> merged{};
    for (unsigned channel = 0; channel < kChannels; ++channel) {
      if ((merge.channels >> channel & 1) == 0) continue;
      llvm::CallInst* samples = model.emit_group(builder, channel);
      if (invariant) mark_invariant(*samples);
      merged[channel] = merge.guard.empty() ? samples : join(*samples, *head, *merge.point);
    }
    for (const SampleLoad& load : merge.loads) replace(load, merge.channels, merged);
    if (!merge.guard.empty()) motion_.emplace(function_);
  }

  static llvm::Value* join(llvm::CallInst& guarded, llvm::BasicBlock& skipping,
                           llvm::Instruction& after) {
    llvm::PHINode* phi = llvm::IRBuilder<>(&after).CreatePHI(guarded.getType(), 2);
    phi->addIncoming(&guarded, guarded.getParent());
    phi->addIncoming(llvm::PoisonValue::get(guarded.getType()), &skipping);
    return phi;
  }

  // Puts the load's result together from the merged channels and a narrower load of the rest.
  static void replace(const SampleLoad& load, unsigned merged_channels,
                      const std::array<llvm::Value*, kChannels>& merged) {
    llvm::CallInst& call = load.call();
    llvm::IRBuilder<> builder(&call);
    const unsigned rest = load.channels() & ~merged_channels;
    llvm::Value* narrower = rest != 0 ? load.emit_with_channels(builder, rest) : nullptr;

    llvm::Value* result = llvm::UndefValue::get(call.getType());
    for (unsigned channel = 0; channel < kChannels; ++channel) {
      if ((load.channels() >> channel & 1) == 0) continue;
      const unsigned below = (1U << channel) - 1;
      llvm::Value* value = narrower;
      if (merged[channel] != nullptr) {
        value = builder.CreateExtractElement(merged[channel], load.index()->place_in_group());
        value = builder.CreateBitCast(value, load.element_type());
      } else if (count_channels(rest) > 1) {
        value = builder.CreateExtractElement(narrower, count_channels(rest & below));
      }
      result =
          call.getType()->isVectorTy()
              ? builder.CreateInsertElement(result, value, count_channels(load.channels() & below))
              : value;
    }
    result->takeName(&call);
    call.replaceAllUsesWith(result);
    call.eraseFromParent();
  }

  llvm::Function& function_;
  std::optional<Motion> motion_;
  llvm::DenseMap<const llvm::BasicBlock*, unsigned> carried_dwords_;
};

}  // namespace

bool merge_samples(PassContext& context) {
  bool changed = false;
  for (llvm::Function* function : functions_to_merge_in(context.module())) {
    Merger merger(*function);
    // The narrower loads that one round leaves may merge among themselves in the next.
    for (bool merged = true; merged;) {
      merged = false;
      for (const Group& group : find_groups(*function)) merged |= merger.merge_group(group);
      changed |= merged;
    }
  }
  return changed;
}

}  // namespace hipimage::compiler
