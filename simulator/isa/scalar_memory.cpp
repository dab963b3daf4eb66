// The scalar unit's loads.

#include "common/text.hpp"
#include "isa/decoder.hpp"
#include "isa/syntax.hpp"
#include "isa/transfer.hpp"
#include "texture/buffer_descriptor.hpp"

namespace hipimage::sim {
namespace {

struct ScalarLoad : Instruction {
  Transfer transfer;
  int destination = 0;
  int base = 0;
  ScalarSource register_offset;
  int64_t offset = 0;
  bool through_buffer = false;

  void execute(Wave& wave) const {
    const uint64_t distance = register_offset.read(wave.sgpr) + offset;
    if (through_buffer) return load_from_buffer(wave, distance);
    load(wave, destination, wave.pair(base) + distance, transfer.bytes);
  }

  // The address's low bits are ignored, not refused.
  void load(Wave& wave, int to, uint64_t address, uint32_t bytes) const {
    address &= ~uint64_t{std::min(bytes, 4U) - 1};
    const uint8_t* memory = wave.memory->translate(address, bytes, Access::Read);
    if (bytes < 4) {
      wave.sgpr[to] = transfer.widen(memory);
    } else {
      std::memcpy(wave.sgpr + to, memory, bytes);
    }
  }

  void load_from_buffer(Wave& wave, uint64_t distance) const {
    const BufferExtent buffer(wave.sgpr + base);
    const uint64_t size = uint64_t{std::max(buffer.stride, 1U)} * buffer.records;
    for (int i = 0; i < transfer.registers(); ++i, distance += 4) {
      wave.sgpr[destination + i] = 0;
      if (distance < size) {
        load(wave, destination + i, buffer.base + distance, std::min(transfer.bytes, 4U));
      }
    }
  }
};

}  // namespace

InstructionPtr decode_scalar_memory(Syntax& syntax, const DecodeContext&) {
  std::string_view name = syntax.mnemonic();
  if (!consume_prefix(name, "s_")) return nullptr;
  const bool through_buffer = consume_prefix(name, "buffer_");
  const std::optional<Transfer> transfer = Transfer::parse(name);
  if (!transfer || transfer->access != Access::Read) return nullptr;

  auto load = make_instruction<ScalarLoad>();
  load->transfer = *transfer;
  load->through_buffer = through_buffer;
  load->destination = syntax.take_scalar(transfer->registers());
  load->base = syntax.take_scalar(through_buffer ? 4 : 2);
  if (syntax.peek().kind == Operand::Kind::Scalar) {
    load->register_offset = syntax.take_scalar_source();
  } else {
    load->offset = syntax.take_immediate();
  }
  load->offset += syntax.take_number("offset").value_or(0);
  syntax.take_cache_policy();
  return load;
}

}  // namespace hipimage::sim
