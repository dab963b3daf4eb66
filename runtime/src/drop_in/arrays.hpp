// What a hipArray_t and a hipMipmappedArray_t point to.
#pragma once

#include <vector>

#include <hipimage/image.hpp>

#include "drop_in/registry.hpp"

namespace hipimage::detail::drop_in {

struct ArrayParts {
  Image image;  // empty in a level of a mipmapped array
  // 2D, layered 2D or 3D, for the reasons in hipimage/detail/drop_in/objects.hpp.
  ImageView view;
  // As the program gave them.
  hipChannelFormatDesc channels = {};
  hipExtent extent = {};
  unsigned flags = 0;
};

struct Array : ArrayParts {
  static constexpr const char* kName = "array";
};

struct MipmappedArray : ArrayParts {
  static constexpr const char* kName = "mipmapped array";
  std::vector<hipArray_t> levels;
};

}  // namespace hipimage::detail::drop_in
