// The ds_ instructions that reach the work-group's shared memory.

#include "common/text.hpp"
#include "isa/decoder.hpp"
#include "isa/syntax.hpp"
#include "isa/transfer.hpp"

namespace hipimage::sim {
namespace {

// Some instructions move two values, each with its own offset and registers.
struct SharedTransfer : Instruction {
  Transfer transfer;
  int address = 0;
  int count = 1;
  uint32_t offsets[2] = {};
  int data[2] = {};

  void execute(Wave& wave) const {
    const Transfer what = transfer;
    for (const int lane : LanesOf(wave.exec())) {
      const uint32_t base = wave.vector(address, lane);
      for (int i = 0; i < count; ++i) {
        what.move(wave, data[i], lane, shared_memory(wave, base + offsets[i], what.bytes));
      }
    }
  }
};

// Removes the first of several spellings that occurs in the name.
bool remove_any(std::string& name, std::string_view spellings) {
  for (const std::string_view spelling : split(spellings, ' ')) {
    const size_t at = name.find(spelling);
    if (at == std::string::npos) continue;
    name.erase(at, spelling.size());
    return true;
  }
  return false;
}

InstructionPtr decode_transfer(Syntax& syntax, std::string name) {
  const bool strided = remove_any(name, "st64 _stride64");
  const bool paired =
      remove_any(name, "_2addr") ||
      ((starts_with(name, "read2") || starts_with(name, "write2")) && remove_any(name, "2"));
  const std::optional<Transfer> transfer = Transfer::parse(name);
  if (!transfer) return nullptr;

  auto instruction = make_instruction<SharedTransfer>();
  instruction->transfer = *transfer;
  instruction->count = paired ? 2 : 1;
  const int registers = transfer->registers();
  if (transfer->access == Access::Read) {
    instruction->data[0] = syntax.take_vector(registers * instruction->count);
    instruction->data[1] = instruction->data[0] + registers;
    instruction->address = syntax.take_vector();
  } else {
    instruction->address = syntax.take_vector();
    for (int i = 0; i < instruction->count; ++i)
      instruction->data[i] = syntax.take_vector(registers);
  }
  if (paired) {
    const uint32_t unit = transfer->bytes * (strided ? 64 : 1);
    instruction->offsets[0] = syntax.take_number("offset0").value_or(0) * unit;
    instruction->offsets[1] = syntax.take_number("offset1").value_or(0) * unit;
  } else {
    instruction->offsets[0] = syntax.take_number("offset").value_or(0);
  }
  return instruction;
}

InstructionPtr decode_atomic(Syntax& syntax, std::string name) {
  const bool returns = remove_any(name, "_rtn");
  const AtomicOperation* operation = AtomicOperation::find(name);
  if (!operation) return nullptr;
  const int result = returns ? syntax.take_vector(operation->dwords()) : -1;
  const int address = syntax.take_vector();
  const int data = syntax.take_vector(operation->dwords());
  const int second = operation->has_second_operand ? syntax.take_vector(operation->dwords()) : -1;
  const uint32_t offset = syntax.take_number("offset").value_or(0);
  return make_action([=](Wave& wave) {
    for (const int lane : LanesOf(wave.exec())) {
      uint8_t* memory = shared_memory(wave, wave.vector(address, lane) + offset, operation->bytes);
      operation->apply(wave, lane, memory, data, second, result);
    }
  });
}

}  // namespace

InstructionPtr decode_shared_memory(Syntax& syntax, const DecodeContext&) {
  std::string_view name = syntax.mnemonic();
  if (!consume_prefix(name, "ds_")) return nullptr;
  InstructionPtr instruction = decode_transfer(syntax, std::string(name));
  return instruction ? std::move(instruction) : decode_atomic(syntax, std::string(name));
}

}  // namespace hipimage::sim
