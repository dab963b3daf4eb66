// A work-group runs on one host thread. Its waves take turns: each goes on until it ends, waits at
// a barrier, sleeps, or has run long enough that it may be waiting for another.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "core/launch_plan.hpp"
#include "texture/image_cache.hpp"

namespace hipimage::sim {

// What one host thread keeps for the length of a dispatch.
struct Worker {
  explicit Worker(const Device& device);

  const Device& device;
  MemoryView memory;
  ImageCache images;
  const Block* entry = nullptr;
  // A wave that ends hands its registers to the next, which finds them in the host's cache.
  std::vector<std::unique_ptr<Wave>> spare_waves;
  uint64_t waves_started = 0;
  std::vector<std::pair<const Block*, uint64_t>> block_runs;  // by Block::index
};

class WorkGroup {
 public:
  WorkGroup(const LaunchPlan& plan, Worker& worker);

  void start(uint64_t number);
  // Runs until all the waves have ended, which gives true, or one has yielded.
  bool take_turn();

 private:
  std::unique_ptr<Wave> start_wave(uint32_t index);
  void run(Wave& wave);
  void run_and_park(std::unique_ptr<Wave> wave);
  [[noreturn]] void blame(const Wave& wave, const Instruction* instruction, const char* why) const;

  const LaunchPlan& plan_;
  Worker& worker_;
  Size3 id_{};
  const ItemIds* ids_ = nullptr;
  ItemIds partial_group_ids_;
  uint32_t wave_count_ = 0;
  uint32_t waves_started_ = 0;
  Barrier barrier_;
  std::vector<uint8_t> shared_;
  std::vector<std::unique_ptr<Wave>> parked_;
  std::vector<std::unique_ptr<Wave>> resuming_;
};

}  // namespace hipimage::sim
