// How large a texture may be: as in CUDA where software reads it, and else as the texture unit has
// it.
#pragma once

#include <hipimage/capabilities.hpp>
#include <hipimage/detail/view.hpp>

namespace hipimage::detail::drop_in {

struct Sizes {
  int flat[2];     // a 1D or 2D array of one level, or pitched memory
  int surface[2];  // the same, if kernels may write it
  int stacked;     // the side of one with levels, layers or faces
  int volume[3];
  int layers;
  int run;  // the texels of linear memory
};

Sizes sizes_of(Generation generation);

// Throws if the image is larger than those. Gives the layout in which the GPU can read it.
Layout layout_for(const ImageDesc& desc, Generation generation);

// Limits that refuse nothing which `layout_for` accepts.
Limits widest_limits(Generation generation);

}  // namespace hipimage::detail::drop_in
