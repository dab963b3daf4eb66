// Without a texture unit, kernels read a compressed image from a decoded copy that lies beside its
// blocks. These functions keep that copy up to date, and do nothing for any other image.
#pragma once

#include <hip/hip_runtime_api.h>

#include "surface/views.hpp"

namespace hipimage::detail {

bool has_decoded_copy(const View& view);

// Decodes a box of an uncompressed view whose texels are blocks, into the texels of the same place.
// The device must be current, here and below.
void decode_into(const View& texels, const Piece& blocks, Format compressed, hipStream_t stream);

// After work that has written these blocks, or any of a view's first level.
void decode(const Piece& blocks, hipStream_t stream);
void decode_first_level(const View& view, hipStream_t stream);

// A handle that the program holds may write blocks at any time. From then on each reader first
// decodes that level again, until the program takes this over with decode_blocks.
void note_handle(const View& view, abi::Kind access);
void decode_before_reading(const View& view, hipStream_t stream);
void forget_handles(const View& image);

}  // namespace hipimage::detail
