// Tells the programs that need our passes from those that must go through untouched.
#pragma once

#include <string_view>

#include "hook/bitcode_job.hpp"
#include "hook/comgr.hpp"

namespace hipimage::hook {

// Whether source text or bitcode names hipimage or a multisampled image intrinsic.
bool concerns_us(std::string_view bytes);

// The same for a program's sources and headers, and the files on disk that these include. It reads
// #include lines without preprocessing, so it misses only a file whose name a macro supplies.
bool program_concerns_us(const std::vector<Data>& inputs, const Settings& settings);

// Whether the same texts name Layout::Plain, or the drop-in that uses it. This is only a guess at
// whether the program has such an image.
bool program_names_plain_layout(const std::vector<Data>& inputs, const Settings& settings);

// Whether they name one of HIP's texture or surface functions, or such an object.
bool program_names_textures(const std::vector<Data>& inputs, const Settings& settings);

PassOptions pass_options(const Settings& settings);

}  // namespace hipimage::hook
