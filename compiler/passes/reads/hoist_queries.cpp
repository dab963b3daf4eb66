// Moves the texture unit's size and level queries out of loops, and merges equal ones.
// Needs:  optimised IR. LLVM moves neither a level query, which reads neighbouring lanes and so is
//         convergent, nor a size query that a loop makes only under a condition.
// Leaves: no query in a loop that does not change its operands, and none that repeats an
//         earlier one.
//   for (...) { if (c) use(getlod(p)); store; use(getlod(p)); }   =>   l = getlod(p); for (...) ...
//
// A query touches no memory, so it may run where it would not have. Moving one up only adds lanes,
// and the four that had to make it together still do.

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include <map>

#include "passes/pass_context.hpp"
#include "passes/support/image_calls.hpp"
#include "passes/support/remarks.hpp"

namespace hipimage::compiler {
namespace {

bool is_query(const llvm::CallInst* call) { return image_call_kind(*call) == ImageCall::Query; }

bool hoist_query(llvm::CallInst& query, const llvm::LoopInfo& loops) {
  bool changed = false;
  while (const llvm::Loop* loop = loops.getLoopFor(query.getParent())) {
    llvm::BasicBlock* before = loop->getLoopPredecessor();
    if (before == nullptr || !llvm::all_of(query.args(), [&](llvm::Value* operand) {
          return loop->makeLoopInvariant(operand, changed, before->getTerminator());
        })) {
      break;
    }
    remark(Remark::Done, "Hoisted", query, "moved an image query out of a loop");
    query.moveBefore(*before, before->getTerminator()->getIterator());
    changed = true;
  }
  return changed;
}

bool merge_queries(const llvm::DominatorTree& dominators, const llvm::LoopInfo& loops) {
  bool changed = false;
  std::map<std::vector<const llvm::Value*>, llvm::CallInst*> latest;
  for (const llvm::DomTreeNode* node : llvm::depth_first(dominators.getRootNode())) {
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(*node->getBlock())) {
      auto* query = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (query == nullptr || !is_query(query)) continue;
      llvm::CallInst*& earlier = latest[{query->value_op_begin(), query->value_op_end()}];
      // Lanes may leave a loop in different rounds, and then have new neighbours' values.
      const llvm::Loop* loop = earlier ? loops.getLoopFor(earlier->getParent()) : nullptr;
      if (earlier == nullptr || !dominators.dominates(earlier, query) ||
          (loop != nullptr && !loop->contains(query))) {
        earlier = query;
        continue;
      }
      remark(Remark::Done, "MergedQuery", *query, "reused the result of an equal image query");
      query->replaceAllUsesWith(earlier);
      query->eraseFromParent();
      changed = true;
    }
  }
  return changed;
}

}  // namespace

bool hoist_queries(PassContext& context) {
  bool changed = false;
  for (const auto& [function, calls] : image_calls_in(context.module())) {
    if (function->hasOptNone() || llvm::none_of(calls, is_query)) continue;
    const llvm::DominatorTree dominators(*function);
    const llvm::LoopInfo loops(dominators);
    for (llvm::CallInst* call : calls) changed |= is_query(call) && hoist_query(*call, loops);
    changed |= merge_queries(dominators, loops);
  }
  return changed;
}

}  // namespace hipimage::compiler
