// Gives the common formats, filters and sample counts of software images code of their own.
// Needs:  optimised IR, and LLVM's optimiser again afterwards.
// Leaves: no hint. A loop with an access, or a run of several, is chosen by a uniform branch before
//         it. A kernel grows by at most kMostGrowth instructions and
//         one copy. Short reads are inlined where that pays.
//   for (...) read(format, sampler)   =>   if (format == A && sampler == B) for (...) read(A, B)
//                                          else if ...
//                                          else for (...) read(format, sampler)
//
// LLVM unswitches no loop on a GPU, and would take the conditions one by one.

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/BranchProbabilityInfo.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "passes/analysis/merging_scope.hpp"
#include "passes/analysis/motion.hpp"
#include "passes/analysis/uniformity.hpp"
#include "passes/analysis/value_numbering.hpp"
#include "passes/pass_context.hpp"
#include "passes/software/region_copier.hpp"
#include "passes/software/short_reads.hpp"
#include "passes/support/markers.hpp"
#include "passes/support/remarks.hpp"

namespace hipimage::compiler {
namespace {

constexpr int64_t kMostGrowth = 4000;  // instructions
constexpr size_t kMostWordsTogether = 5;
constexpr size_t kMostCopiesOfShortReads = 6;

struct Word {
  std::vector<Hint> hints;
  std::vector<const llvm::Instruction*> tests;  // the hints, and the branches that they decide
  bool has_run = false;                         // one hint always follows another

  // The bits that all its copies leave open.
  uint32_t open_bits() const { return has_run ? 0 : hints.front().bits_for_runs(); }

  std::vector<uint32_t> common_values() const {
    llvm::SetVector<uint32_t, std::vector<uint32_t>> values;
    for (const llvm::ConstantInt* value : hints.front().values()) {
      values.insert(static_cast<uint32_t>(value->getZExtValue()) & ~open_bits());
    }
    return values.takeVector();
  }
};

struct Region {
  std::vector<const Word*> words;
  llvm::Instruction* start;
  llvm::BasicBlock* end;  // where its ways meet again, if they do
  Blocks blocks;
};

int64_t short_reads_in(const Region& region) {
  int64_t count = 0;
  for (llvm::BasicBlock* block : region.blocks) count += llvm::count_if(*block, calls_short_read);
  return count;
}

// The hints, and what follows from them through the instructions that `carries` accepts.
template <class Predicate>
llvm::SmallSetVector<llvm::Instruction*, 32> dependents_of(const Word& word, Predicate carries) {
  llvm::SmallSetVector<llvm::Instruction*, 32> dependents;
  for (const Hint& hint : word.hints) dependents.insert(&hint.call());
  for (size_t next = 0; next < dependents.size(); ++next) {
    llvm::Instruction* source = dependents[next];
    if (next >= word.hints.size() && !carries(*source)) continue;
    for (llvm::User* user : source->users()) dependents.insert(llvm::cast<llvm::Instruction>(user));
  }
  return dependents;
}

// Whether the way to it leads through a branch that __builtin_expect advises against.
bool is_unlikely(const llvm::BasicBlock& block, const llvm::DominatorTree& dominators,
                 const llvm::BranchProbabilityInfo& probabilities) {
  for (const auto* node = dominators.getNode(&block); node != nullptr; node = node->getIDom()) {
    const llvm::BasicBlock* before = node->getBlock()->getSinglePredecessor();
    if (before != nullptr && probabilities.getEdgeProbability(before, node->getBlock()) <
                                 llvm::BranchProbability(1, 1000)) {
      return true;
    }
  }
  return false;
}

class RegionFinder {
 public:
  RegionFinder(llvm::Function& kernel, bool may_merge) : motion_(kernel), post_dominators_(kernel) {
    const Uniformity uniformity(kernel);
    const llvm::BranchProbabilityInfo probabilities(kernel, motion_.loops());
    ValueNumbering numbering;
    for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&kernel)) {
      for (llvm::Instruction& instruction : *block) {
        const std::optional<Hint> hint = Hint::of(instruction);
        if (!hint || hint->call().use_empty() || hint->values().empty() ||
            llvm::isa<llvm::Constant>(hint->word()) || (hint->is_sample_count() && !may_merge) ||
            !uniformity.is_uniform(hint->call().getArgOperandUse(0)) ||
            is_unlikely(*block, motion_.dominators(), probabilities)) {
          continue;
        }
        words_[numbering.representative(hint->word())].hints.push_back(*hint);
      }
    }
    for (auto& [value, word] : words_) {
      for (size_t i = 1; i < word.hints.size(); ++i) {
        word.has_run |=
            motion_.dominators().dominates(&word.hints[i - 1].call(), &word.hints[i].call());
      }
      // A loop that counts down has the number of samples in its counter, and not in its test.
      const bool is_count = word.hints.front().is_sample_count();
      const auto carries = [&](const llvm::Instruction& user) {
        return depends_only_on_operands(user) ||
               (is_count && llvm::isa<llvm::PHINode>(user) && user.getType()->isIntegerTy() &&
                motion_.loops().isLoopHeader(user.getParent()));
      };
      for (llvm::Instruction* dependent : dependents_of(word, carries)) {
        if (dependent->isTerminator() || Hint::of(*dependent)) word.tests.push_back(dependent);
      }
    }
  }

  const Motion& motion() const { return motion_; }

  // The first region that is worth copies, with all the words that are tested in it.
  std::optional<Region> first_region() const {
    std::optional<Region> region;
    for (const auto& [value, word] : words_) {
      std::optional<Region> own = region_of({&word});
      if (!own || !pays(word, *own)) continue;
      if (!region) {
        region = std::move(own);
      } else if (region->words.size() < kMostWordsTogether &&
                 region->blocks.contains(word.hints.front().call().getParent())) {
        std::vector<const Word*> more = region->words;
        more.push_back(&word);
        if (std::optional<Region> joint = region_of(more)) region = std::move(joint);
      }
    }
    return region;
  }

 private:
  bool pays(const Word& word, const Region& region) const {
    const auto loop_around = [&](const llvm::Instruction& instruction) -> const llvm::Loop* {
      const llvm::Loop* loop = motion_.loops().getLoopFor(instruction.getParent());
      return loop != nullptr && !loop->contains(region.start) ? loop : nullptr;
    };
    if (!word.hints.front().is_sample_count()) {
      return word.has_run ||
             llvm::any_of(word.hints, [&](const Hint& hint) { return loop_around(hint.call()); });
    }
    // With a constant count, a loop unrolls and its reads merge without a guard. A nest of loops
    // would grow by the square, and keep many values live.
    bool reads_samples = false;
    for (const llvm::Instruction* test : word.tests) {
      const llvm::Loop* loop = test->isTerminator() ? loop_around(*test) : nullptr;
      if (loop == nullptr || !loop->isLoopExiting(test->getParent())) continue;
      if (!loop->isInnermost()) return false;
      for (llvm::BasicBlock* block : loop->blocks()) {
        reads_samples |= llvm::any_of(*block, SampleRead::of);
      }
    }
    return reads_samples;
  }

  std::optional<Region> region_of(std::vector<const Word*> words) const {
    Region region{std::move(words), nullptr, nullptr, {}};
    for (const Word* word : region.words) {
      for (const Hint& hint : word->hints) {
        region.start =
            region.start != nullptr ? before_both(*region.start, hint.call()) : &hint.call();
      }
    }
    const auto can_start_at = [&](const llvm::Instruction& point) {
      return llvm::all_of(region.words, [&](const Word* word) {
        return motion_.can_compute_at(word->hints.front().word(), point);
      });
    };
    if (!can_start_at(*region.start)) return std::nullopt;
    for (const llvm::Loop* loop = motion_.loops().getLoopFor(region.start->getParent());
         loop != nullptr; loop = loop->getParentLoop()) {
      llvm::BasicBlock* preheader = loop->getLoopPreheader();
      if (preheader == nullptr || !can_start_at(*preheader->getTerminator())) break;
      region.start = preheader->getTerminator();
    }

    region.end = end_of(region);
    region.blocks = blocks_between(*region.start->getParent(), region.end, motion_.dominators());
    if (!llvm::all_of(region.blocks, can_be_copied)) return std::nullopt;
    return region;
  }

  // The first block after all the hints, the branches on them, and the loops around those.
  llvm::BasicBlock* end_of(const Region& region) const {
    const llvm::DomTreeNode* end = post_dominators_.getNode(region.start->getParent())->getIDom();
    const auto is_before_end = [&](const llvm::Instruction* test) {
      return post_dominators_.properlyDominates(end->getBlock(), test->getParent());
    };
    for (; end->getBlock() != nullptr; end = end->getIDom()) {
      const llvm::Loop* loop = motion_.loops().getLoopFor(end->getBlock());
      if ((loop == nullptr || loop->contains(region.start)) &&
          llvm::all_of(region.words, [&](const Word* word) {
            return llvm::all_of(word->tests, is_before_end);
          })) {
        break;
      }
    }
    return end->getBlock();
  }

  llvm::Instruction* before_both(llvm::Instruction& one, llvm::Instruction& other) const {
    llvm::BasicBlock* above =
        motion_.dominators().findNearestCommonDominator(one.getParent(), other.getParent());
    llvm::Instruction* point = above->getTerminator();
    for (llvm::Instruction* each : {&one, &other}) {
      if (each->getParent() == above && each->comesBefore(point)) point = each;
    }
    return point;
  }

  // A barrier or a shuffle may be copied, since all lanes of a wave take the same copy.
  static bool can_be_copied(const llvm::BasicBlock* block) {
    return llvm::none_of(*block, [](const llvm::Instruction& instruction) {
      const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      return instruction.getType()->isTokenTy() || (call != nullptr && call->cannotDuplicate());
    });
  }

  Motion motion_;
  llvm::PostDominatorTree post_dominators_;
  llvm::MapVector<const llvm::Value*, Word> words_;
};

// A value for each word, the combinations of the most common values first. A value ranks by the
// share of its list that comes before it, so that a short list does not crowd out a long one.
std::vector<std::vector<uint32_t>> combinations_of(llvm::ArrayRef<const Word*> words) {
  std::vector<std::pair<double, std::vector<uint32_t>>> ranked(1);
  for (const Word* word : words) {
    const std::vector<uint32_t> values = word->common_values();
    for (const auto& [rank, shorter] : std::exchange(ranked, {})) {
      for (size_t i = 0; i < values.size(); ++i) {
        const double share = double(i) / double(values.size());
        ranked.emplace_back(rank + share, shorter).second.push_back(values[i]);
      }
    }
  }
  llvm::stable_sort(ranked, llvm::less_first());
  const auto combinations = llvm::make_second_range(ranked);
  return {combinations.begin(), combinations.end()};
}

// Moves arithmetic such as `sum / samples` from after the region into it, where it will fold.
// Gives the region's new end.
llvm::BasicBlock* take_in_arithmetic(const Region& region) {
  llvm::BasicBlock* last = region.end;
  if (last == nullptr || !llvm::all_of(llvm::predecessors(last), [&](llvm::BasicBlock* block) {
        return region.blocks.contains(block);
      })) {
    return last;
  }
  llvm::BasicBlock* end = last->splitBasicBlock(last->getFirstInsertionPt());
  const Motion motion(*last->getParent());
  const auto has_one_variable = [](const llvm::Instruction& instruction) {
    return depends_only_on_operands(instruction) &&
           llvm::count_if(instruction.operands(), [](const llvm::Value* operand) {
             return !llvm::isa<llvm::Constant>(operand);
           }) == 1;
  };
  for (const Word* word : region.words) {
    for (llvm::Instruction* dependent : dependents_of(*word, has_one_variable)) {
      if (motion.dominators().dominates(end, dependent->getParent()) &&
          motion.can_compute_at(dependent, *last->getTerminator())) {
        motion.compute_at(dependent, *last->getTerminator());
      }
    }
  }
  return end;
}

void copy_region(const Region& region, const Motion& motion, int64_t& budget) {
  llvm::IRBuilder<> before(region.start);
  std::vector<llvm::Value*> tested, left_open;
  for (const Word* word : region.words) {
    llvm::Value* value = word->hints.front().word();
    motion.compute_at(value, *region.start);
    const uint32_t open = word->open_bits();
    tested.push_back(open != 0 ? before.CreateAnd(value, ~open) : value);
    left_open.push_back(open != 0 ? before.CreateAnd(value, open) : before.getInt32(0));
  }
  llvm::BasicBlock* head = region.start->getParent();
  const int64_t short_reads = short_reads_in(region);
  const size_t most_copies = short_reads != 0 ? kMostCopiesOfShortReads : SIZE_MAX;
  RegionCopier copier(*region.start, take_in_arithmetic(region), tested);
  size_t copies = 0;
  for (const std::vector<uint32_t>& values : combinations_of(region.words)) {
    if (budget <= 0 || copies == most_copies) break;
    before.SetInsertPoint(head->getTerminator());
    llvm::ValueToValueMapTy known;
    for (size_t i = 0; i < values.size(); ++i) {
      llvm::Value* value = before.CreateOr(left_open[i], values[i]);
      for (const Hint& hint : region.words[i]->hints) {
        known[&hint.call()] = value;
        known[hint.word()] = value;
      }
    }
    budget -=
        short_reads * kSizeOfShortRead + static_cast<int64_t>(1 + copier.add_copy(values, known));
    ++copies;
  }
  remark(Remark::Done, "Versioned", region.words.front()->hints.front().call(),
         "made " + llvm::Twine(copies) + " copies for common formats, samplers or sample counts");
  for (const Word* word : region.words) {
    for (const Hint& hint : word->hints) hint.replace_with(hint.word());
  }
}

// Gives whether regions can be told apart in the kernel.
bool give_loops_preheaders(llvm::Function& kernel) {
  llvm::removeUnreachableBlocks(kernel);
  llvm::DominatorTree dominators(kernel);
  llvm::LoopInfo loops(dominators);
  for (llvm::Loop* loop : loops.getLoopsInPreorder()) {
    if (loop->getLoopPreheader() != nullptr) continue;
    llvm::InsertPreheaderForLoop(loop, &dominators, &loops, nullptr, /*PreserveLCSSA=*/false);
  }
  llvm::ReversePostOrderTraversal<const llvm::Function*> order(&kernel);
  return !llvm::containsIrreducibleCFG<const llvm::BasicBlock*>(order, loops);
}

void version_kernel(llvm::Function& kernel, bool may_merge) {
  for (int64_t budget = kMostGrowth; budget > 0 && give_loops_preheaders(kernel);) {
    const RegionFinder finder(kernel, may_merge);
    const std::optional<Region> region = finder.first_region();
    if (!region) return;
    copy_region(*region, finder.motion(), budget);
  }
}

}  // namespace

bool version_accesses(PassContext& context) {
  const std::vector<llvm::Function*> functions = functions_with_hints(context.module());
  for (llvm::Function* function : functions) {
    // Only a kernel's arguments are known to be uniform.
    if (is_kernel(*function) && !function->hasOptSize() && !function->hasOptNone()) {
      version_kernel(*function, !function->hasFnAttribute(kNoMergeAttribute));
    }
    for (const Hint& hint : markers_in<Hint>(*function)) hint.replace_with(hint.word());
    inline_short_reads(*function);
  }
  remove_unused_short_reads(context.module());
  return !functions.empty();
}

}  // namespace hipimage::compiler
