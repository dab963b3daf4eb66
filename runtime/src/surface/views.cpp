#include "surface/views.hpp"

#include "fail.hpp"
#include "surface/shapes.hpp"
#include "surface/surface.hpp"

namespace hipimage::detail {
namespace {

using abi::Shape;

// Returns `count`, or what remains for kAll.
int checked_count(const char* first_name, int first, const char* count_name, int count, int total) {
  if (first < 0 || first >= total) {
    fail(first_name, " is ", first, ", but must be from 0 to ", total - 1, " in this image");
  }
  if (count == kAll) return total - first;
  if (count < 1 || count > total - first) {
    fail(count_name, " is ", count, ", but must be from 1 to ", total - first, " where ",
         first_name, " is ", first, " in this image");
  }
  return count;
}

Channel through(const Swizzle& swizzle, Channel channel) {
  switch (channel) {
    case Channel::Zero:
    case Channel::One:
      return channel;
    case Channel::R:
      return swizzle.r;
    case Channel::G:
      return swizzle.g;
    case Channel::B:
      return swizzle.b;
    case Channel::A:
      return swizzle.a;
  }
  fail("a swizzle holds ", int(channel), ", which is no Channel");
}

void reinterpret(View& view, Format format) {
  int bytes = checked_format(format).bytes, own_bytes = format_info(view.format).bytes;
  if (const Format own = view.surface.desc.format; is_compressed(own)) {
    if (format != block_format(own) && without_srgb(format) != without_srgb(own)) {
      fail("a view of ", own, " can have its sRGB or unorm form, or ", block_format(own),
           " for its blocks, but not ", format, "; copy() it into an image of that format");
    }
  } else if (is_compressed(format)) {
    fail("a view cannot read ", own, " as ", format, "; copy() it into an image of that format");
  }
  if (bytes != own_bytes) {
    fail("a view's format must have the image's texel size, but ", format, " has ", bytes,
         " bytes and ", view.format, " has ", own_bytes);
  }
  if (view.shape == Shape::ImageBuffer && !is_buffer_format(format)) {
    fail_with(ErrorKind::Unsupported, "an ImageBuffer cannot hold ", format, "; use a 1D Image");
  }
  view.format = format;
}

// Of a level of the surface, in the view's texels.
int side_at(const View& view, int full, int level) {
  const int side = is_of_blocks(view) ? block_side(view.surface.desc.format) : 1;
  return (size_at_level(full, level) + side - 1) / side;
}

// A block at the far edge may be cut short.
void check_whole_blocks(Format format, const char* first_name, int first, const char* count_name,
                        int count, int total) {
  const int side = block_side(format);
  if (first % side == 0 && (count % side == 0 || first + count == total)) return;
  fail(first_name, " is ", first, " and ", count_name, " is ", count, ", which splits a block of ",
       format, "; use multiples of ", side, ", or end at the level's edge, ", total);
}

}  // namespace

View whole(const Surface& surface) {
  const ImageDesc& desc = surface.desc;
  return {surface, shape_of(desc), desc.format, {}, 0, desc.levels, 0, slices_of(desc)};
}

View subview(View view, const ViewDesc& desc) {
  if (desc.format != Format::Undefined) reinterpret(view, desc.format);
  view.levels = checked_count("first_level", desc.first_level, "levels", desc.levels, view.levels);
  view.first_level += desc.first_level;
  int step = is_cube(view.shape) ? kCubeFaces : 1;
  view.slices = step * checked_count("first_layer", desc.first_layer, "layers", desc.layers,
                                     view.slices / step);
  view.first_slice += step * desc.first_layer;
  const Swizzle &inner = view.swizzle, &outer = desc.swizzle;
  view.swizzle = {through(inner, outer.r), through(inner, outer.g), through(inner, outer.b),
                  through(inner, outer.a)};
  return view;
}

View one_level(const View& view, int level) {
  checked_count("level", level, "", 1, view.levels);
  return subview(view, {Format::Undefined, level, 1});
}

View one_layer(const View& view, int layer) {
  if (!is_array(view.shape)) {
    fail("layer() needs an array, but the image is ", describe(view),
         is_cube(view.shape) ? "; use faces().layer(face) for a cube's face" : "");
  }
  ImageDesc desc = desc_of(view);
  checked_count("layer", layer, "", 1, std::exchange(desc.layers, 0));
  View result = subview(view, {Format::Undefined, 0, kAll, layer, 1});
  result.shape = shape_of(desc);
  return result;
}

View cube_faces(View view) {
  if (is_cube(view.shape)) view.shape = Shape::Image2DArray;
  return view;
}

ImageDesc desc_of(const View& view) {
  ImageDesc desc = view.surface.desc;
  for (int* size : {&desc.width, &desc.height}) {
    if (*size > 0) *size = side_at(view, *size, view.first_level);
  }
  if (desc.depth > 0) desc.depth = size_at_level(desc.depth, view.first_level);
  desc.format = view.format;
  desc.cube = is_cube(view.shape);
  desc.layers = is_array(view.shape) ? view.slices / (desc.cube ? kCubeFaces : 1) : 0;
  desc.levels = view.levels;
  return desc;
}

std::string describe(const View& view) {
  return describe(desc_of(view)) + (view.shape == Shape::ImageBuffer ? " buffer" : "");
}

bool is_identity(const Swizzle& swizzle) {
  return swizzle.r == Channel::R && swizzle.g == Channel::G && swizzle.b == Channel::B &&
         swizzle.a == Channel::A;
}

Box box_of(const View& view, const Region& region) {
  checked_count("level", region.level, "", 1, view.levels);
  const ImageDesc& desc = view.surface.desc;
  const int level = view.first_level + region.level;
  const int columns = side_at(view, desc.width, level), rows = side_at(view, desc.height, level);
  int width = checked_count("x", region.x, "width", region.width, columns);
  int height = checked_count("y", region.y, "height", region.height, rows);
  check_whole_blocks(view.format, "x", region.x, "width", width, columns);
  check_whole_blocks(view.format, "y", region.y, "height", height, rows);
  int depth = checked_count("z", region.z, "depth", region.depth, size_at_level(desc.depth, level));
  int layers =
      checked_count("first_layer", region.first_layer, "layers", region.layers, view.slices);
  // No image has both z slices and layers.
  return {region.x,       region.y,    region.z + region.first_layer, width, height,
          depth * layers, region.level};
}

Elements elements_of(const View& view, const Box& box) {
  return elements_of(view.format, view.surface.desc.samples, box.width, box.height);
}

bool is_of_blocks(const View& view) {
  return is_compressed(view.surface.desc.format) && !is_compressed(view.format);
}

Piece in_elements(Piece piece) {
  auto& [view, box] = piece;
  if (!is_compressed(view.format)) return piece;
  const Elements before = elements_of(view.format, 1, box.x, box.y),
                 within = elements_of(view, box);
  box = {int(before.columns), int(before.rows), box.z,    int(within.columns),
         int(within.rows),    box.depth,        box.level};
  view.format = block_format(view.format);
  return piece;
}

}  // namespace hipimage::detail
