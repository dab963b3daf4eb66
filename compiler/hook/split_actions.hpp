// Splits comgr's compiling actions at bitcode, and runs our passes between the steps.
//
//   source -> bitcode, unoptimised -> early passes -> optimiser -> late passes -> machine code
//
// An action that ends in bitcode stops after the early passes; the action that later turns that
// bitcode into machine code does the rest, and so sees all the files that were linked.
#pragma once

#include <array>
#include <atomic>
#include <mutex>

#include "hook/comgr.hpp"

namespace hipimage::hook {

class SplitActions {
 public:
  explicit SplitActions(DoAction real) : real_(real), comgr_(real) {}

  // Stands in for amd_comgr_do_action.
  Status do_action(int number, ComgrHandle info, ComgrHandle inputs, ComgrHandle results);

 private:
  Outcome compile(Action action, const Settings& settings, const std::vector<Data>& inputs);
  Outcome to_early_bitcode(Action action, Settings settings, const std::vector<Data>& inputs,
                           bool expects_no_plain);
  void generate_code(Action action, Settings settings, Outcome& outcome);
  void then_comgr(Action action, const Settings& settings, Outcome& outcome) const;
  bool then_passes(bool early, const Settings& settings, Outcome& outcome);
  int llvm_major(Settings settings);

  DoAction real_;
  Comgr comgr_;
  // Threads may share an action info, and we change it while we work. Each info has one of these.
  std::array<std::mutex, 61> info_locks_;
  std::atomic<int> llvm_major_{0};
};

}  // namespace hipimage::hook
