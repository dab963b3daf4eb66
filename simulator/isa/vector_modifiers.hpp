// Reads the modifiers of a vector instruction into its step.
#pragma once

#include "isa/syntax.hpp"
#include "isa/vector_step.hpp"

namespace hipimage::sim {

// op_sel, which picks the halves of registers for operands of 16 bits.
void take_half_selection(Syntax& syntax, VectorStep& step);
// Sub-dword addressing: src0_sel, src1_sel, dst_sel and dst_unused.
void take_part_selection(Syntax& syntax, VectorStep& step);
// quad_perm, row_shl and the other data-parallel primitives.
void take_lane_shuffle(Syntax& syntax, VectorStep& step);
// clamp, mul and div.
void take_output_modifiers(Syntax& syntax, const VectorOperation& operation, VectorStep& step);

// A list such as op_sel:[0,1,1] as bits, first item lowest.
uint32_t take_bits(Syntax& syntax, std::string_view name, uint32_t fallback);

void select_half(VectorSource& source, bool high);

}  // namespace hipimage::sim
