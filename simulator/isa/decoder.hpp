// From a line of disassembly to something that runs. Instructions are known by name, so that one
// definition serves every generation that has it, whatever its encoding there.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "isa/instruction.hpp"

namespace hipimage::sim {

class Syntax;

// Appends the line's mnemonics (two for dual issue). Gives null for an instruction that has no
// effect here. A line that is not understood gives an instruction that faults when it is reached.
InstructionPtr decode(std::string_view line, const DecodeContext& context,
                      std::vector<std::string>& mnemonics);

// The families. Each gives null, having taken nothing, if the mnemonic is not one of its own.
InstructionPtr decode_control(Syntax& syntax, const DecodeContext& context);
InstructionPtr decode_scalar_alu(Syntax& syntax, const DecodeContext& context);
InstructionPtr decode_vector_alu(Syntax& syntax, const DecodeContext& context);
InstructionPtr decode_cross_lane(Syntax& syntax, const DecodeContext& context);
InstructionPtr decode_scalar_memory(Syntax& syntax, const DecodeContext& context);
InstructionPtr decode_flat_memory(Syntax& syntax, const DecodeContext& context);
InstructionPtr decode_shared_memory(Syntax& syntax, const DecodeContext& context);
InstructionPtr decode_buffer_memory(Syntax& syntax, const DecodeContext& context);
InstructionPtr decode_image(Syntax& syntax, const DecodeContext& context);

InstructionPtr decode_dual_issue(Syntax& first, Syntax& second, const DecodeContext& context);

}  // namespace hipimage::sim
