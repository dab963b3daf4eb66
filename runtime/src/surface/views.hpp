// Takes views of surfaces and of other views. It needs no device.
#pragma once

#include <string>

#include <hipimage/detail/view.hpp>

#include "surface/units.hpp"

namespace hipimage::detail {

View whole(const Surface& surface);
View subview(View view, const ViewDesc& desc);
View one_level(const View& view, int level);
View one_layer(const View& view, int layer);
View cube_faces(View view);  // any other view stays as it is

// The view as if it were an image of its own.
ImageDesc desc_of(const View& view);
std::string describe(const View& view);

bool is_identity(const Swizzle& swizzle);

// A region, checked and with its sizes filled in. z and depth cover layers and faces too.
struct Box {
  int x, y, z, width, height, depth, level;
};

Box box_of(const View& view, const Region& region);

inline Box slice_of(Box box, int z) {
  box.z += z;
  box.depth = 1;
  return box;
}

// A bit for each level of the surface that the view has.
inline uint32_t level_mask(const View& view) {
  return ((1U << view.levels) - 1) << view.first_level;
}

// Those that cover a box of the view's texels, in one slice.
Elements elements_of(const View& view, const Box& box);

// Whether its texels are the blocks of a compressed image.
bool is_of_blocks(const View& view);

// A box of a view.
struct Piece {
  View view;
  Box box;
};

// With each compressed block as one texel. Any other piece stays as it is.
Piece in_elements(Piece piece);

}  // namespace hipimage::detail
