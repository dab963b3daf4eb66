// A decoded instruction. Each family derives a struct that holds its resolved operands and has
//   void execute(Wave&) const;
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "common/gpu_model.hpp"
#include "core/wave.hpp"

namespace hipimage::sim {

struct Instruction {
  Instruction() = default;
  Instruction(const Instruction&) = delete;
  Instruction& operator=(const Instruction&) = delete;
  virtual ~Instruction() = default;

  // A pointer rather than a virtual function, so that the host's features can choose it.
  void (*run)(const Instruction&, Wave&) = nullptr;
  bool ends_block = false;
  int image_dwords = 0;  // of address and data, for each lane of an image instruction
  uint64_t address = 0;
  std::string text;
};

using InstructionPtr = std::unique_ptr<Instruction>;

// What decoding needs to know beside the text.
struct DecodeContext {
  const GpuModel& model;
  int wave_size;
  uint64_t next_address;
};

template <class Family>
void run_family(const Instruction& instruction, Wave& wave) {
  static_cast<const Family&>(instruction).execute(wave);
}

template <class Family>
std::unique_ptr<Family> make_instruction() {
  auto instruction = std::make_unique<Family>();
  instruction->run = run_family<Family>;
  return instruction;
}

// For families whose loops over lanes gain from wide registers.
template <class Family>
std::unique_ptr<Family> make_vectorised_instruction() {
  auto instruction = std::make_unique<Family>();
  instruction->run = vectorised<run_family<Family>>();
  return instruction;
}

// An instruction from a function of the wave, for those too small to need a struct.
template <class Action>
InstructionPtr make_action(Action action) {
  struct Simple : Instruction {
    explicit Simple(Action given) : action(std::move(given)) { run = run_family<Simple>; }
    void execute(Wave& wave) const { action(wave); }
    Action action;
  };
  return InstructionPtr(new Simple(std::move(action)));
}

}  // namespace hipimage::sim
