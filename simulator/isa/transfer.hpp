// What loads, stores and atomics do with their data, whichever memory they address.
#pragma once

#include <cstring>
#include <optional>
#include <string_view>
#include <type_traits>

#include "core/wave.hpp"

namespace hipimage::sim {

struct Transfer {
  static constexpr uint32_t kMaxVectorBytes = 16;

  // Reads "load_dwordx2", "store_d16_hi_b8", "read_u16_d16" and their kin.
  static std::optional<Transfer> parse(std::string_view name);

  int registers() const { return static_cast<int>(divide_up(bytes, 4)); }

  // A value of fewer than four bytes, widened.
  uint32_t widen(const uint8_t* memory) const {
    const uint32_t value = bytes == 1 ? memory[0] : memory[0] | memory[1] << 8;
    return is_signed ? sign_extend(value, 8 * bytes) : value;
  }

  // Calls `work` with the number of dwords as a type. False if the data is less than a dword.
  template <class Work>
  bool for_dword_count(Work work) const {
    if (bytes == 4) work(std::integral_constant<int, 1>());
    if (bytes == 8) work(std::integral_constant<int, 2>());
    if (bytes == 12) work(std::integral_constant<int, 3>());
    if (bytes == 16) work(std::integral_constant<int, 4>());
    return bytes >= 4;
  }

  // A pair of dwords moves in one piece, since it may be an atomic load or store.
  template <class Count>
  void move_dwords(Count, uint32_t* first_register, uint8_t* memory) const {
    using Pair [[gnu::aligned(1), gnu::may_alias]] = volatile uint64_t;
    for (int at = 0; at + 1 < Count::value; at += 2) {
      uint32_t& low = first_register[at * kLanes];
      uint32_t& high = first_register[(at + 1) * kLanes];
      Pair& pair = *reinterpret_cast<Pair*>(memory + 4 * at);
      if (access == Access::Read) {
        const uint64_t value = pair;
        low = static_cast<uint32_t>(value);
        high = static_cast<uint32_t>(value >> 32);
      } else {
        pair = join(low, high);
      }
    }
    if constexpr (Count::value % 2 != 0) {
      uint32_t* last = first_register + (Count::value - 1) * kLanes;
      memory += 4 * (Count::value - 1);
      access == Access::Read ? std::memcpy(last, memory, 4) : std::memcpy(memory, last, 4);
    }
  }

  void move_part(uint32_t& word, uint8_t* memory) const {
    if (access == Access::Read) {
      const uint32_t written = half_register ? 0xffffU << shift : ~0U;
      word = (word & ~written) | (widen(memory) << shift & written);
    } else {
      const uint32_t value = word >> shift;
      bytes == 1 ? std::memcpy(memory, &value, 1) : std::memcpy(memory, &value, 2);
    }
  }

  // Moves one lane's data, to or from the registers that start at `index`.
  void move(Wave& wave, int index, int lane, uint8_t* memory) const {
    uint32_t& first = wave.vector(index, lane);
    if (!for_dword_count([&](auto count) { move_dwords(count, &first, memory); })) {
      move_part(first, memory);
    }
  }

  Access access = Access::Read;
  uint32_t bytes = 0;
  bool is_signed = false;
  bool half_register = false;
  uint32_t shift = 0;
};

struct AtomicOperation {
  // Reads what follows "atomic_" or "ds_" in a mnemonic, without "_rtn".
  static const AtomicOperation* find(std::string_view name);

  int dwords() const { return static_cast<int>(bytes / 4); }
  int data_registers() const { return dwords() * (has_second_operand ? 2 : 1); }

  // Applies it for one lane. Null memory is out of bounds, and reads as zero.
  // The old value goes to the registers at `result`, unless that is negative.
  void apply(Wave& wave, int lane, uint8_t* memory, int data, int second, int result) const;

  uint32_t bytes;
  bool has_second_operand;
  uint64_t (*combine)(uint64_t old, uint64_t data, uint64_t second);
};

// These throw a Fault for bytes that the launch does not have.
uint8_t* shared_memory(Wave& wave, uint32_t offset, uint32_t bytes);
// The offset counts over all the lanes' interleaved dwords.
uint8_t* scratch_memory(Wave& wave, uint64_t offset, uint32_t bytes);

}  // namespace hipimage::sim
