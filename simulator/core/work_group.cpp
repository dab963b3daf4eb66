#include "core/work_group.hpp"

#include <algorithm>
#include <cinttypes>

#include "common/fault.hpp"
#include "common/text.hpp"
#include "core/device.hpp"
#include "core/source_lines.hpp"

namespace hipimage::sim {
namespace {

constexpr int kBlocksPerTurn = 1 << 14;

// Hardware does not clear shared memory, so a kernel that counts on zeros must not pass here.
constexpr uint8_t kUnwrittenByte = 0xcd;

}  // namespace

Worker::Worker(const Device& device)
    : device(device), memory(device.view_memory()), images(device.model(), memory) {}

WorkGroup::WorkGroup(const LaunchPlan& plan, Worker& worker)
    : plan_(plan), worker_(worker), shared_(align_up(plan.launch.shared_bytes, 16)) {}

void WorkGroup::start(uint64_t number) {
  id_ = plan_.group_id(number);
  const Size3 size = plan_.group_size(id_);
  ids_ = size == plan_.launch.group ? &plan_.full_group_ids
                                    : &(partial_group_ids_ = plan_.item_ids(size));
  wave_count_ = divide_up(ids_->items, plan_.wave_size);
  waves_started_ = 0;
  barrier_.reset(wave_count_);
  std::fill(shared_.begin(), shared_.end(), kUnwrittenByte);
}

std::unique_ptr<Wave> WorkGroup::start_wave(uint32_t index) {
  std::unique_ptr<Wave> wave;
  if (worker_.spare_waves.empty()) {
    wave.reset(new Wave);  // not make_unique, which would clear 128 KiB of registers
    wave->device = &worker_.device;
    wave->memory = &worker_.memory;
    wave->images = &worker_.images;
    wave->scratch.assign(align_up(plan_.launch.scratch_bytes, 16) * plan_.wave_size,
                         kUnwrittenByte);
  } else {
    wave = std::move(worker_.spare_waves.back());
    worker_.spare_waves.pop_back();
  }
  wave->barrier = &barrier_;
  wave->barrier_phase = 0;
  wave->shared = shared_.data();
  wave->shared_bytes = shared_.size();
  plan_.set_registers(*wave, id_, *ids_, index);
  ++worker_.waves_started;
  return wave;
}

void WorkGroup::run(Wave& wave) {
  Kernel& kernel = plan_.kernel;
  const Instruction* current = nullptr;
  wave.state = Wave::State::Running;
  try {
    if (!worker_.entry) worker_.entry = &kernel.block_at(kernel.entry(), worker_.memory);
    const Block* block =
        wave.pc == kernel.entry() ? worker_.entry : &kernel.block_at(wave.pc, worker_.memory);
    for (int budget = kBlocksPerTurn; budget > 0; --budget) {
      if (block->index >= worker_.block_runs.size()) worker_.block_runs.resize(block->index + 1);
      auto& [counted, runs] = worker_.block_runs[block->index];
      counted = block;
      ++runs;

      wave.pc = block->end;
      for (const std::unique_ptr<Instruction>& instruction : block->instructions) {
        current = instruction.get();
        current->run(*current, wave);
      }
      if (wave.state != Wave::State::Running) return;
      block = &kernel.block_after(*block, wave.pc, worker_.memory);
    }
    wave.state = Wave::State::Yielded;
  } catch (const Fault& fault) {
    blame(wave, current, fault.what());
  }
}

void WorkGroup::blame(const Wave& wave, const Instruction* instruction, const char* why) const {
  std::string place;
  if (instruction) {
    const auto offset = static_cast<int64_t>(instruction->address - plan_.kernel.entry());
    place = format("\n  instruction: %s\n  at:          0x%" PRIx64 " (entry %c 0x%" PRIx64 ")",
                   instruction->text.c_str(), instruction->address, offset < 0 ? '-' : '+',
                   static_cast<uint64_t>(std::abs(offset)));
    const std::string line =
        source_line(worker_.memory.span_around(instruction->address), instruction->address);
    place += "\n  source:      " +
             (line.empty() ? "unknown; build with -g, or with `hipimage cc --checked`" : line);
  }
  fail("%s%s\n  in:          wave %u of work-group (%u, %u, %u)", why, place.c_str(),
       wave.index_in_group, id_[0], id_[1], id_[2]);
}

void WorkGroup::run_and_park(std::unique_ptr<Wave> wave) {
  run(*wave);
  const bool ended = wave->state == Wave::State::Ended;
  if (ended) barrier_.leave(wave->barrier_phase);
  (ended ? worker_.spare_waves : parked_).push_back(std::move(wave));
}

bool WorkGroup::take_turn() {
  while (waves_started_ < wave_count_) run_and_park(start_wave(waves_started_++));
  const auto yielded = [](const auto& wave) { return wave->state == Wave::State::Yielded; };
  while (!parked_.empty()) {
    bool progressed = false;
    resuming_.swap(parked_);
    for (std::unique_ptr<Wave>& wave : resuming_) {
      if (yielded(wave) || barrier_.has_passed(wave->barrier_phase)) {
        progressed = true;
        run_and_park(std::move(wave));
      } else {
        parked_.push_back(std::move(wave));
      }
    }
    resuming_.clear();
    if (!progressed) blame(*parked_.front(), nullptr, "its waves wait at a barrier for ever");
    if (std::any_of(parked_.begin(), parked_.end(), yielded)) return false;
  }
  return true;
}

}  // namespace hipimage::sim
