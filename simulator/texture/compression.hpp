// The block-compressed formats, BC1 to BC7.
#pragma once

#include <array>
#include <cstdint>

#include "texture/format.hpp"

namespace hipimage::sim {

// One of a block's 16 texels, which count row by row.
std::array<float, 4> decompress(const Format& format, const std::array<uint32_t, 4>& block,
                                uint32_t texel);

}  // namespace hipimage::sim
