// Makes the bytes of a handle from a view. It needs no device.
#pragma once

#include <hipimage/detail/view.hpp>

namespace hipimage::detail {

// Throws, naming both sides, if the view does not fit a handle of that type.
abi::ImageWords make_handle(const View& view, abi::ResourceType type, int abi_level = abi::kLevel);

// Throws if kernels of that abi::kLevel would misread the format.
void check_level(Format format, int abi_level);

// The same without the check, for our own kernels.
abi::ImageWords handle_words(View view, abi::ResourceType type);

}  // namespace hipimage::detail
