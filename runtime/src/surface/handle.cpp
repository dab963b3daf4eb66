#include "surface/handle.hpp"

#include "code/names.hpp"
#include "fail.hpp"
#include "surface/descriptor.hpp"
#include "surface/storage.hpp"

namespace hipimage::detail {
namespace {

using abi::Shape;

bool shape_fits(const View& view, Shape wanted) {
  if (wanted == Shape::Image2DArray && is_cube(view.shape)) return true;
  if (wanted == Shape::ImageBuffer && view.shape == Shape::Image1D) {
    const Surface& surface = view.surface;
    return surface.tiling == kLinearTiling && surface.desc.levels == 1 &&
           surface.desc.layers == 0 && is_buffer_format(view.format);
  }
  return wanted == view.shape;
}

void check_fit(const View& view, abi::ResourceType type) {
  auto refuse = [&](const auto&... reason) {
    fail("the image (", describe(view), ") does not fit ", name_of(type), ": ", reason...);
  };
  if (!shape_fits(view, type.shape)) {
    refuse("its shape is ", name_of(view.shape),
           "; declare the handle so, or pass a view that fits");
  }
  if (type.layout != abi::Layout(view.surface.desc.layout)) {
    refuse("its layout is ", name_of(abi::Layout(view.surface.desc.layout)),
           ", which must be the handle's third template argument");
  }
  if (type.format != 0 && Format(type.format) != view.format) {
    refuse("the formats differ; use a value type, or a view in that format");
  }
  if (type.format != 0 && !is_identity(view.swizzle)) {
    refuse("an exact format rules out a swizzle; use a value type");
  }
  abi::ResourceType own = {type.kind,
                           type.shape,
                           type.layout,
                           scalar_of(view.format),
                           abi::u32(format_info(view.format).channels),
                           0};
  abi::Scalar scalar = type.scalar == abi::Scalar::Half ? abi::Scalar::Float : type.scalar;
  if (scalar != abi::Scalar::Any && scalar != own.scalar) {
    refuse(view.format, " reads as ", value_type_name(own),
           "; declare the handle so, or pass a view in another format");
  }
  if (type.kind == abi::Kind::ReadImage) {
    if (is_of_blocks(view) && view.levels > 1)
      refuse("a handle reads the blocks of one level; pass a level()");
    return;
  }
  if (is_compressed(view.format)) {
    refuse("a compressed format can only be read; write its blocks through a view in ",
           block_format(view.format));
  }
  if (scalar != abi::Scalar::Any && type.channels < own.channels) {
    refuse("a store supplies every channel, so ", view.format, " needs ", value_type_name(own));
  }
  if (!is_identity(view.swizzle)) refuse("a swizzled view can only be read");
  const Surface& surface = view.surface;
  if (type.kind == abi::Kind::ReadWriteImage && format_info(view.format).bits[0] == 32 &&
      own.channels == 1 && (surface.address | surface.pitch.row | surface.pitch.slice) % 4 != 0) {
    refuse("it may be used for atomics, which need an address and pitches that are multiples of 4");
  }
}

}  // namespace

void check_level(Format format, int abi_level) {
  if (FormatTraits::of(format).abi_level <= abi_level) return;
  fail_with(ErrorKind::Unsupported, "the kernel was built with a hipimage that cannot read ",
            format, "; build it again with this one");
}

abi::ImageWords handle_words(View view, abi::ResourceType type) {
  const Format format = view.format;
  const std::array<Channel, 4> swizzle = memory_swizzle(view);
  view = as_stored(view);
  view.shape = type.shape;
  ImageDesc desc = desc_of(view);
  abi::ImageWords words;
  words.width = desc.width;
  words.height = std::max(desc.height, 1);
  words.depth = std::max(desc.depth, 1);
  words.layers = std::max(desc.layers, 1);
  words.levels = desc.levels;
  words.samples = desc.samples;
  words.format = abi::u32(format);
  words.address = rules_of(view.surface).handle_address(view);
  words.slice_pitch = view.surface.pitch.slice;
  words.row_pitch = view.surface.pitch.row;
  for (int i = 0; i < 4; ++i) words.swizzle |= abi::u32(swizzle[i]) << 8 * i;
  words.type = abi::pack(type);
  words.device = view.surface.device;

  Descriptor descriptor = rules_of(view.surface).encode(view, type.kind);
  // The short filter would give the border's alpha, where a format without one has 1.
  if (format_info(view.format).channels > format_info(format).channels && type.channels == 4) {
    descriptor[abi::kCommonFormatWord] = 0;
  }
  std::copy(descriptor.begin(), descriptor.end(), words.descriptor);
  return words;
}

abi::ImageWords make_handle(const View& view, abi::ResourceType type, int abi_level) {
  check_level(view.format, abi_level);
  check_fit(view, type);
  return handle_words(view, type);
}

}  // namespace hipimage::detail
