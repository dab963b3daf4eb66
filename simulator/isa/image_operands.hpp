// The operands that all image instructions have, and the order in which addresses fill registers.
#pragma once

#include <vector>

#include "core/wave.hpp"
#include "isa/instruction.hpp"
#include "isa/syntax.hpp"
#include "isa/texel_registers.hpp"
#include "texture/image.hpp"

namespace hipimage::sim {

// One value of an address: a register, half of one, or absent.
struct AddressPart {
  int index = -1;
  bool is_half = false;
  uint32_t shift = 0;

  bool is_present() const { return index >= 0; }

  // Zeros if absent. `room` holds the values if they have to be widened.
  const Lanes* integers(const Wave& wave, int half, Lanes& room) const;
  const Lanes* floats(const Wave& wave, int half, Lanes& room) const;
};

// Hands out the address registers in order. Halves go two to a register.
class AddressReader {
 public:
  // `fields` is how many address fields gfx12's encoding of the instruction has.
  AddressReader(const Operand& operand, size_t fields);

  AddressPart next(bool is_half);
  // Leaves the rest of a half-filled register unused.
  void align() { high_half_free_ = false; }
  int registers_used() const { return static_cast<int>(used_); }

 private:
  std::vector<int> registers_;
  size_t last_field_;
  size_t used_ = 0;
  bool high_half_free_ = false;
};

struct ImageInstruction : Instruction {
  TexelRegisters data;
  uint32_t dmask = 0;
  int descriptor = 0;
  ImageType dimension = ImageType::Flat;
  bool short_addresses = false;
  bool returns_old_value = false;
  bool unnormalized = false;
  AddressPart x, y, z;  // z is the depth, layer or face
  AddressPart sample, level;

  // With `four_values`, dmask picks one channel and four of it come back.
  AddressReader take_operands(Syntax& syntax, bool four_values);
  void take_coordinates(AddressReader& reader);

  const Image& image(Wave& wave) const;
};

InstructionPtr decode_image_sampling(Syntax& syntax);

}  // namespace hipimage::sim
