// The global_, scratch_ and flat_ instructions. A flat address may be in any of the three memories.

#include "common/fault.hpp"
#include "common/text.hpp"
#include "isa/decoder.hpp"
#include "isa/syntax.hpp"
#include "isa/transfer.hpp"

namespace hipimage::sim {
namespace {

enum class Segment { Global, Scratch, Flat };

struct FlatAddress {
  Segment segment = Segment::Global;
  int vector = -1;
  bool vector_is_pair = false;
  ScalarSource scalar;
  int64_t offset = 0;

  // The part that all lanes share.
  uint64_t base(const Wave& wave) const { return scalar.read_pair(wave.sgpr) + offset; }

  // A scratch address is given as the flat one that means the same.
  uint64_t of_lane(Wave& wave, uint64_t base, int lane) const {
    if (vector_is_pair) return base + wave.vector_pair(vector, lane);
    const uint64_t sum = base + (vector < 0 ? 0 : wave.vector(vector, lane));
    return segment == Segment::Scratch ? kPrivateAperture + static_cast<uint32_t>(sum) : sum;
  }

  bool is_in(uint64_t aperture, uint64_t address) const {
    return segment != Segment::Global && address - aperture < kApertureBytes;
  }

  uint8_t* locate(Wave& wave, uint64_t address, uint32_t bytes, Access access) const {
    if (is_in(kSharedAperture, address)) return shared_memory(wave, address, bytes);
    return wave.memory->translate(address, bytes, access);
  }
};

uint8_t* lane_scratch(Wave& wave, int lane, uint32_t offset, uint32_t bytes) {
  return scratch_memory(wave, (uint64_t{offset} / 4 * wave.size + lane) * 4 + offset % 4, bytes);
}

struct FlatTransfer : Instruction {
  FlatAddress address;
  Transfer transfer;
  int data = 0;

  void execute(Wave& wave) const {
    for (int half = 0; half < wave.halves; ++half) {
      if (wave.exec(half) == 0 || move_within_one_allocation(wave, half)) continue;
      const uint64_t base = address.base(wave);
      for (const int lane : LanesOf(uint64_t{wave.exec(half)} << kLanes * half)) {
        const uint64_t at = address.of_lane(wave, base, lane);
        if (address.is_in(kPrivateAperture, at)) {
          move_scratch(wave, lane, static_cast<uint32_t>(at));
        } else {
          transfer.move(wave, data, lane,
                        address.locate(wave, at, transfer.bytes, transfer.access));
        }
      }
    }
  }

  // The usual case, whose bounds are checked for all lanes at once. False if it is not that.
  bool move_within_one_allocation(Wave& wave, int half) const {
    if (address.segment == Segment::Scratch || address.vector < 0) return false;
    const uint32_t exec = wave.exec(half);
    const uint64_t base = address.base(wave);
    const Lanes& low = wave.vgpr[half][address.vector];
    const Lanes& high = address.vector_is_pair ? wave.vgpr[half][address.vector + 1] : kZeros;
    const int first = *LanesOf(exec);
    const uint64_t first_address = base + join(low[first], high[first]);
    if (first_address >= kSharedAperture) return false;
    const Span& span = wave.memory->span_around(first_address);
    if (span.size < transfer.bytes || (transfer.access == Access::Write && !span.writable)) {
      return false;
    }

    uint64_t offsets[kLanes];
    uint32_t outside = 0;
    for (int i = 0; i < kLanes; ++i) {
      offsets[i] = base - span.begin + join(low[i], high[i]);
      outside |= kLaneBit[i] & all_ones_if(offsets[i] > span.size - transfer.bytes);
    }
    if ((outside & exec) != 0) return false;

    const Transfer what = transfer;  // a copy, which the stores cannot be taken to change
    uint8_t* const memory = span.host.get();
    Lanes* const rows = &wave.vgpr[half][data];
    const bool is_dwords = what.for_dword_count([&](auto count) {
      for (const int i : LanesOf(exec)) what.move_dwords(count, &(*rows)[i], memory + offsets[i]);
    });
    for (const int i : LanesOf(is_dwords ? 0 : exec))
      what.move_part((*rows)[i], memory + offsets[i]);
    return true;
  }

  // A lane's dwords are not neighbours in scratch, so the data goes piece by piece.
  [[gnu::noinline]] void move_scratch(Wave& wave, int lane, uint32_t offset) const {
    if (offset % 4 + transfer.bytes <= 4) {
      return transfer.move(wave, data, lane, lane_scratch(wave, lane, offset, transfer.bytes));
    }
    uint8_t bytes[Transfer::kMaxVectorBytes] = {};
    const bool stores = transfer.access == Access::Write;
    if (stores) transfer.move(wave, data, lane, bytes);
    for (uint32_t done = 0; done < transfer.bytes;) {
      const uint32_t piece = std::min(4 - (offset + done) % 4, transfer.bytes - done);
      uint8_t* memory = lane_scratch(wave, lane, offset + done, piece);
      stores ? std::memcpy(memory, bytes + done, piece) : std::memcpy(bytes + done, memory, piece);
      done += piece;
    }
    if (!stores) transfer.move(wave, data, lane, bytes);
  }
};

struct FlatAtomic : Instruction {
  FlatAddress address;
  const AtomicOperation* operation = nullptr;
  int data = 0;
  int result = -1;

  void execute(Wave& wave) const {
    const uint64_t base = address.base(wave);
    for (const int lane : LanesOf(wave.exec())) {
      const uint64_t at = address.of_lane(wave, base, lane);
      if (address.is_in(kPrivateAperture, at)) fail("scratch memory has no atomic operations");
      operation->apply(wave, lane, address.locate(wave, at, operation->bytes, Access::Write), data,
                       data + operation->dwords(), result);
    }
  }
};

void take_vector_address(Syntax& syntax, FlatAddress& address) {
  address.vector_is_pair = syntax.peek().count == 2;
  address.vector = syntax.take_optional_vector(0);
}

void take_scalar_address(Syntax& syntax, FlatAddress& address) {
  if (address.segment != Segment::Flat) address.scalar = syntax.take_scalar_source();
  address.offset = syntax.take_number("offset").value_or(0);
  syntax.take_cache_policy();
}

InstructionPtr decode_transfer(Syntax& syntax, Segment segment, const Transfer& transfer) {
  auto instruction = make_vectorised_instruction<FlatTransfer>();
  instruction->address.segment = segment;
  instruction->transfer = transfer;
  if (transfer.access == Access::Read) instruction->data = syntax.take_vector(transfer.registers());
  take_vector_address(syntax, instruction->address);
  if (transfer.access == Access::Write)
    instruction->data = syntax.take_vector(transfer.registers());
  take_scalar_address(syntax, instruction->address);
  return instruction;
}

InstructionPtr decode_atomic(Syntax& syntax, Segment segment, const AtomicOperation& operation) {
  auto instruction = make_instruction<FlatAtomic>();
  instruction->address.segment = segment;
  instruction->operation = &operation;
  if (syntax.take_cache_policy()) instruction->result = syntax.take_vector(operation.dwords());
  take_vector_address(syntax, instruction->address);
  instruction->data = syntax.take_vector(operation.data_registers());
  take_scalar_address(syntax, instruction->address);
  return instruction;
}

}  // namespace

InstructionPtr decode_flat_memory(Syntax& syntax, const DecodeContext&) {
  std::string_view name = syntax.mnemonic();
  Segment segment = Segment::Global;
  if (consume_prefix(name, "scratch_")) {
    segment = Segment::Scratch;
  } else if (consume_prefix(name, "flat_")) {
    segment = Segment::Flat;
  } else if (!consume_prefix(name, "global_")) {
    return nullptr;
  }
  if (const std::optional<Transfer> transfer = Transfer::parse(name)) {
    return decode_transfer(syntax, segment, *transfer);
  }
  const AtomicOperation* atomic =
      consume_prefix(name, "atomic_") ? AtomicOperation::find(name) : nullptr;
  return atomic ? decode_atomic(syntax, segment, *atomic) : nullptr;
}

}  // namespace hipimage::sim
