// Tells -Rpass-missed=hipimage why each sample load that is left was not merged.
// Needs:  samples merged.
// Leaves: the module unchanged.

#include <map>

#include "passes/analysis/merging_scope.hpp"
#include "passes/analysis/motion.hpp"
#include "passes/analysis/value_numbering.hpp"
#include "passes/merging/sample_load.hpp"
#include "passes/pass_context.hpp"
#include "passes/support/image_calls.hpp"
#include "passes/support/intrinsics.hpp"
#include "passes/support/remarks.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {
namespace {

void report_unmerged(const llvm::CallInst& load, const llvm::Twine& reason) {
  remark(Remark::Missed, "NotMerged", load, "sample load not merged: " + reason);
}

std::string why_out_of_scope(const llvm::Function& function) {
  if (!gpu_merges_in(function)) return "merging is off on " + gpu_of(function).str();
  return function.hasOptNone() ? "optimisation is off"
                               : "HIPIMAGE_NO_MERGE or HIPIMAGE_DISABLE_MERGING forbids it";
}

// Null if it is in one.
const char* why_in_no_group(const std::optional<SampleLoad>& load) {
  if (!load) return "it is volatile, or returns a status word or 16-bit integers";
  if (!load->may_merge()) return "this GPU merges only an exact format with its channels in order";
  return load->index() ? nullptr : "its sample's place in a group of four is not known";
}

const char* why_not_with_peers(llvm::ArrayRef<llvm::CallInst*> peers, Motion& motion) {
  if (peers.size() == 1) return "no other load reads this pixel's group of four samples";
  for (size_t i = 1; i < peers.size(); ++i) {
    if (!is_invariant(*peers[i]) && motion.encloses(*peers[i - 1], *peers[i]) &&
        motion.texels_may_change(*peers[i - 1], *peers[i])) {
      return "a write between the loads may change the image. Use Access::Read or __restrict__";
    }
  }
  return "one load for each channel would take more instructions, data or registers on some path";
}

void explain_loads(llvm::Function& function, llvm::ArrayRef<llvm::CallInst*> calls) {
  ValueNumbering numbering;
  std::map<SampleLoad::GroupKey, size_t> places;
  std::vector<std::vector<llvm::CallInst*>> groups;
  for (llvm::CallInst* call : calls) {
    const std::optional<SampleLoad> load = SampleLoad::of(*call);
    if (const char* reason = why_in_no_group(load)) {
      report_unmerged(*call, reason);
      continue;
    }
    const auto [place, is_new] = places.try_emplace(load->group_key(numbering), groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(call);
  }
  Motion motion(function);
  for (const std::vector<llvm::CallInst*>& peers : groups) {
    const char* reason = why_not_with_peers(peers, motion);
    for (const llvm::CallInst* call : peers) report_unmerged(*call, reason);
  }
}

}  // namespace

bool explain_unmerged(PassContext& context) {
  llvm::Module& module = context.module();
  if (module.empty() || !wants_remarks(*module.begin())) return false;
  const std::vector<llvm::Function*> in_scope = functions_to_merge_in(module);
  for (auto& [function, calls] : image_calls_in(module)) {
    llvm::erase_if(calls, [](const llvm::CallInst* call) {
      return !is_sample_load(*call->getCalledFunction());
    });
    if (llvm::is_contained(in_scope, function) && gpu_merges_in(*function)) {
      explain_loads(*function, calls);
      continue;
    }
    for (const llvm::CallInst* call : calls) report_unmerged(*call, why_out_of_scope(*function));
  }
  return false;
}

}  // namespace hipimage::compiler
