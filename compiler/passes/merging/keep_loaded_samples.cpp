// Loads each group of a pixel's samples once, however loops come back to it.
// Needs:  samples merged, which serves all that needs no test at run time.
// Leaves: no path with more image instructions, and no load where there was none. No kept sample
//         crosses a write that may reach its image.
//   f(load(p, s).x)   =>   if (!has[s / 4]) kept[s / 4] = msaa_load(p, s & 4, x);
//                          f(kept[s / 4][s % 4]);

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include <map>

#include "passes/analysis/merging_scope.hpp"
#include "passes/analysis/motion.hpp"
#include "passes/analysis/register_pressure.hpp"
#include "passes/analysis/value_numbering.hpp"
#include "passes/merging/sample_loops.hpp"
#include "passes/pass_context.hpp"
#include "passes/support/intrinsics.hpp"
#include "passes/support/remarks.hpp"

namespace hipimage::compiler {
namespace {

constexpr unsigned kMostSamples = 2 * kGroupSize;
constexpr size_t kMostReaders = 64;  // since they are compared in pairs

// A load of one channel, of one sample or of a whole group.
struct Reader {
  SampleLoad load;
  bool is_of_group;
};
using Readers = std::vector<Reader>;

// By pixel and channel, each after any that dominates it.
std::vector<Readers> find_readers(llvm::Function& function) {
  ValueNumbering numbering;
  std::map<std::tuple<std::vector<const llvm::Value*>, unsigned, unsigned>, size_t> places;
  std::vector<Readers> found;
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&function)) {
    for (llvm::Instruction& instruction : *block) {
      const std::optional<SampleLoad> group = SampleLoad::of_group(instruction);
      const std::optional<SampleLoad> load = group ? group : SampleLoad::of(instruction);
      if (!load || !(group || load->may_merge()) || count_channels(load->channels()) != 1 ||
          load->costs().group_size != kGroupSize) {
        continue;
      }
      std::vector<const llvm::Value*> pixel;
      for (const llvm::Value* part : load->pixel()) pixel.push_back(numbering.representative(part));
      const auto [entry, is_new] =
          places.try_emplace({pixel, load->channels(), load->costs().value_bits}, found.size());
      if (is_new) found.emplace_back();
      if (found[entry->second].size() < kMostReaders)
        found[entry->second].push_back({*load, group.has_value()});
    }
  }
  return found;
}

// Readers that share their groups, of which none is loaded yet at `start`.
struct Sharing {
  llvm::Instruction* start = nullptr;
  Readers readers;
};

class Planner {
 public:
  explicit Planner(llvm::Function& function)
      : analyses_(function), motion_(function), pressure_(function) {}

  // From the widest reach to the narrowest: all the readers, and then those of each loop.
  void plan(const Readers& readers, std::vector<Sharing>& plans) {
    if (try_to_plan(readers, plans)) return;
    llvm::MapVector<const llvm::Loop*, Readers> by_loop;
    for (const Reader& reader : readers) by_loop[loop_of(reader.load.call())].push_back(reader);
    if (by_loop.size() == 1) return;
    for (const auto& [loop, own] : by_loop) {
      if (loop != nullptr) try_to_plan(own, plans);
    }
  }

 private:
  const llvm::Loop* loop_of(const llvm::Instruction& instruction) const {
    return analyses_.loops.getLoopFor(instruction.getParent());
  }

  // Above all the readers, and before as many loops as leave the pixel the same.
  llvm::Instruction* start_of(const Readers& readers) {
    llvm::Instruction* start = &readers.front().load.call();
    for (const Reader& reader : readers) {
      llvm::BasicBlock* above = analyses_.dominators.findNearestCommonDominator(
          start->getParent(), reader.load.call().getParent());
      if (above != start->getParent()) start = above->getTerminator();
    }
    const auto knows_pixel = [&](const llvm::Instruction& point) {
      return llvm::all_of(readers.front().load.pixel(), [&](const llvm::Value* part) {
        return motion_.can_compute_at(part, point);
      });
    };
    if (!knows_pixel(*start)) return nullptr;
    for (const llvm::Loop* loop = loop_of(*start); loop != nullptr; loop = loop_of(*start)) {
      llvm::Instruction* before =
          analyses_.dominators.getNode(loop->getHeader())->getIDom()->getBlock()->getTerminator();
      if (!knows_pixel(*before)) break;
      start = before;
    }
    return start;
  }

  // A bit for each of the two groups that it may read.
  unsigned groups_of(const Reader& reader) {
    if (const auto* index = llvm::dyn_cast<llvm::ConstantInt>(reader.load.sample())) {
      return (index->getZExtValue() & kGroupSize) == 0 ? 1 : 2;
    }
    const llvm::Loop* loop = loop_of(reader.load.call());
    const auto counting =
        loop != nullptr ? counting_of(reader.load, *loop, analyses_.evolution) : std::nullopt;
    return counting && counting->start >= kGroupSize && counting->step < kMostSamples ? 2 : 3;
  }

  // Whether its own loop may bring it to the same group twice.
  bool comes_back(const Reader& reader, const llvm::Instruction& start) {
    const llvm::Loop* loop = loop_of(reader.load.call());
    const llvm::Loop* outer = loop->getParentLoop();
    if (outer != nullptr && !outer->contains(&start)) return true;
    const auto* index =
        llvm::dyn_cast<llvm::SCEVAddRecExpr>(analyses_.evolution.getSCEV(reader.load.sample()));
    const auto* step =
        index != nullptr
            ? llvm::dyn_cast<llvm::SCEVConstant>(index->getStepRecurrence(analyses_.evolution))
            : nullptr;
    return step == nullptr || step->getAPInt().abs().ult(kGroupSize);
  }

  bool try_to_plan(Readers readers, std::vector<Sharing>& plans) {
    llvm::Instruction* start = start_of(readers);
    if (start == nullptr) return false;
    const size_t wanted = readers.size();
    llvm::erase_if(readers, [&](const Reader& reader) {
      const llvm::CallInst& call = reader.load.call();
      return !motion_.encloses(*start, call) ||
             (!is_invariant(call) && motion_.texels_may_change(*start, call));
    });
    const auto repeats = [&](const Reader& reader) {
      const llvm::Loop* loop = loop_of(reader.load.call());
      return loop != nullptr && !loop->contains(start);
    };
    // What is left of a loop that was unrolled, if its order is known only at run time.
    const auto is_anywhere = [](const Reader& reader) {
      return !reader.is_of_group && !reader.load.index();
    };
    if (llvm::none_of(readers, repeats) && llvm::count_if(readers, is_anywhere) < 2) return false;

    // Only those take part that may find a group loaded, or load it for another.
    std::vector<bool> takes_part(readers.size());
    BlockSet reach;
    for (size_t i = 0; i < readers.size(); ++i) {
      const llvm::CallInst& later = readers[i].load.call();
      const BlockSet way = Motion::blocks_between(*start, later);
      for (size_t j = 0; j < readers.size(); ++j) {
        const llvm::CallInst& earlier = readers[j].load.call();
        const bool may_serve =
            i == j ? repeats(readers[i]) && comes_back(readers[i], *start)
                   : (repeats(readers[i]) || repeats(readers[j]) ||
                      (is_anywhere(readers[i]) && is_anywhere(readers[j]))) &&
                         (groups_of(readers[i]) & groups_of(readers[j])) != 0 &&
                         (way.contains(earlier.getParent()) || motion_.encloses(earlier, later));
        if (!may_serve) continue;
        takes_part[i] = takes_part[j] = true;
        reach.insert(way.begin(), way.end());
        reach.insert(later.getParent());
      }
    }
    Sharing sharing{start, {}};
    for (size_t i = 0; i < readers.size(); ++i) {
      if (takes_part[i]) sharing.readers.push_back(readers[i]);
    }
    if (sharing.readers.empty()) return readers.size() == wanted;

    RegisterPressure::Addition registers;
    // Both groups before and after a load, the one that is being loaded, and which are there.
    const unsigned dwords =
        readers.front().load.costs().data_dwords(2 * kMostSamples + kGroupSize) + 1;
    for (const llvm::BasicBlock* block : reach) {
      for (const llvm::Instruction& instruction : *block) registers[&instruction] = dwords;
    }
    if (!pressure_.has_room_for(registers)) return false;
    pressure_.add(registers);
    plans.push_back(std::move(sharing));
    return true;
  }

  LoopAnalyses analyses_;
  Motion motion_;
  RegisterPressure pressure_;
};

// The samples and a bit for each loaded group, as variables until all readers are rewritten.
class KeptSamples {
 public:
  explicit KeptSamples(const Sharing& sharing) {
    llvm::Function& function = *sharing.start->getFunction();
    llvm::IRBuilder<> builder(&*function.getEntryBlock().begin());
    element_ = builder.getIntNTy(sharing.readers.front().load.costs().value_bits);
    samples_ = builder.CreateAlloca(llvm::FixedVectorType::get(element_, kMostSamples));
    loaded_ = builder.CreateAlloca(builder.getInt32Ty());
    builder.SetInsertPoint(sharing.start);
    builder.CreateStore(llvm::UndefValue::get(samples_->getAllocatedType()), samples_);
    builder.CreateStore(builder.getInt32(0), loaded_);
  }

  void serve(const Reader& reader) const {
    const SampleLoad& load = reader.load;
    llvm::CallInst& call = load.call();
    llvm::IRBuilder<> builder(&call);
    // An index out of range must not put another sample's value in a place.
    llvm::Value* first = builder.CreateAnd(load.sample(), kGroupSize);
    llvm::Value* is_second = builder.CreateIsNotNull(first);
    load_if_missing(load, first, is_second);

    builder.SetInsertPoint(&call);
    llvm::Value* samples = read(builder, samples_);
    const auto of_group = [&](unsigned place) {
      return builder.CreateSelect(is_second,
                                  builder.CreateExtractElement(samples, kGroupSize + place),
                                  builder.CreateExtractElement(samples, place));
    };
    llvm::Value* result = nullptr;
    if (reader.is_of_group) {
      result = llvm::UndefValue::get(llvm::FixedVectorType::get(element_, kGroupSize));
      for (unsigned place = 0; place < kGroupSize; ++place)
        result = builder.CreateInsertElement(result, of_group(place), place);
      result = builder.CreateBitCast(result, call.getType());
    } else {
      const std::optional<SampleIndex> index = load.index();
      result = load.result_from(builder, [&](unsigned) {
        return index ? of_group(index->place_in_group())
                     : builder.CreateExtractElement(
                           samples, builder.CreateAnd(load.sample(), kMostSamples - 1));
      });
    }
    call.replaceAllUsesWith(result);
    call.eraseFromParent();
  }

  std::array<llvm::AllocaInst*, 2> variables() const { return {samples_, loaded_}; }

 private:
  static llvm::Value* read(llvm::IRBuilder<>& builder, llvm::AllocaInst* variable) {
    return builder.CreateLoad(variable->getAllocatedType(), variable);
  }

  // One instruction serves both groups, so that lanes which differ in theirs still share it.
  void load_if_missing(const SampleLoad& load, llvm::Value* first, llvm::Value* is_second) const {
    llvm::IRBuilder<> builder(&load.call());
    llvm::Value* loaded = read(builder, loaded_);
    llvm::Value* bit =
        builder.CreateShl(builder.getInt32(1), builder.CreateZExt(first, builder.getInt32Ty()));
    builder.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(
        builder.CreateIsNull(builder.CreateAnd(loaded, bit)), &load.call(), false));
    builder.SetCurrentDebugLocation(load.call().getDebugLoc());
    llvm::CallInst* fresh = load.emit_group(builder, llvm::Log2_32(load.channels()), first);
    if (is_invariant(load.call())) mark_invariant(*fresh);

    llvm::Value* group = builder.CreateShuffleVector(
        builder.CreateBitCast(fresh, llvm::FixedVectorType::get(element_, kGroupSize)),
        llvm::ArrayRef<int>{0, 1, 2, 3, 0, 1, 2, 3});
    llvm::Value* old = read(builder, samples_);
    builder.CreateStore(
        builder.CreateSelect(
            is_second,
            builder.CreateShuffleVector(old, group,
                                        llvm::ArrayRef<int>{0, 1, 2, 3, 12, 13, 14, 15}),
            builder.CreateShuffleVector(old, group, llvm::ArrayRef<int>{8, 9, 10, 11, 4, 5, 6, 7})),
        samples_);
    builder.CreateStore(builder.CreateOr(loaded, bit), loaded_);
  }

  llvm::Type* element_;
  llvm::AllocaInst* samples_;
  llvm::AllocaInst* loaded_;
};

bool keep_samples_in(llvm::Function& function) {
  const std::vector<Readers> pixels = find_readers(function);
  if (pixels.empty() || function.hasOptSize()) return false;
  std::vector<Sharing> plans;
  Planner planner(function);
  for (const Readers& readers : pixels) planner.plan(readers, plans);
  if (plans.empty()) return false;

  // One's start may be another's reader.
  const std::vector<KeptSamples> kept(plans.begin(), plans.end());
  std::vector<llvm::AllocaInst*> variables;
  for (size_t i = 0; i < plans.size(); ++i) {
    remark(Remark::Done, "Merged", plans[i].readers.front().load.call(),
           "each group of four samples is loaded once, and kept for the loop's other steps");
    for (const Reader& reader : plans[i].readers) kept[i].serve(reader);
    llvm::append_range(variables, kept[i].variables());
  }
  llvm::DominatorTree dominators(function);
  llvm::PromoteMemToReg(variables, dominators);
  fold_until_done(function);
  return true;
}

}  // namespace

bool keep_loaded_samples(PassContext& context) {
  const std::vector<llvm::Function*> with_plain_loads = functions_to_merge_in(context.module());
  bool changed = false;
  for (llvm::Function& function : context.module()) {
    if (llvm::is_contained(with_plain_loads, &function) ||
        llvm::any_of(llvm::instructions(function), SampleLoad::of_group)) {
      changed |= keep_samples_in(function);
    }
  }
  return changed;
}

}  // namespace hipimage::compiler
