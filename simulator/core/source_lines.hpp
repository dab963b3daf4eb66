// Finds the source line of an instruction. The loader leaves out a code object's line tables, so
// the files that have any are kept here.
#pragma once

#include <string>
#include <string_view>

#include "core/address_space.hpp"

namespace hipimage::sim {

void keep_line_tables(std::string_view code_object);

// As in `blur.hip:31`: the innermost line that is not in a header of HIP's or hipimage's, or else
// the outermost that is. Empty if the code has no line tables.
std::string source_line(const Span& memory, uint64_t address);

}  // namespace hipimage::sim
