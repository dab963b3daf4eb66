#include "surface/surface.hpp"

#include "fail.hpp"
#include "surface/storage.hpp"

namespace hipimage::detail {
namespace {

void check_range(const char* name, int value, int least, int most, const char* scope = "") {
  if (value < least || value > most) {
    fail(name, " is ", value, ", but must be from ", least, " to ", most, scope);
  }
}

void check_sizes(const ImageDesc& desc, const Limits& limits) {
  int most = desc.depth > 0 ? limits.size_3d : desc.height > 0 ? limits.size_2d : limits.size_1d;
  const char* scope = desc.depth > 0    ? " for a 3D image"
                      : desc.height > 0 ? " for a 2D image"
                                        : " for a 1D image; ImageView::buffer takes more";
  check_range("width", desc.width, 1, most, scope);
  check_range("height", desc.height, desc.depth > 0 ? 1 : 0, most, desc.depth > 0 ? scope : "");
  check_range("depth", desc.depth, 0, limits.size_3d);
  check_range("layers", desc.layers, 0, limits.layers / (desc.cube ? kCubeFaces : 1),
              desc.cube ? " for a cube array" : "");
  if (desc.depth > 0 && desc.layers > 0) {
    fail("depth is ", desc.depth, " and layers is ", desc.layers,
         ", but there are no arrays of 3D images; set one of them to 0");
  }
  if (desc.cube && (desc.width != desc.height || desc.depth > 0)) {
    fail("a cube's faces must be square and 2D, but the size is ", desc.width, 'x', desc.height,
         desc.depth > 0 ? text('x', desc.depth) : "");
  }
}

void check_samples(const ImageDesc& desc) {
  if (desc.samples == 1) return;
  if (desc.samples != 2 && desc.samples != 4 && desc.samples != 8) {
    fail("samples is ", desc.samples, ", but must be 1, 2, 4 or 8");
  }
  if (desc.height == 0 || desc.depth > 0 || desc.cube) {
    fail("samples is ", desc.samples, ", but must be 1 for a 1D, 3D or cube image");
  }
  if (desc.levels != 1) {
    fail("levels is ", desc.levels, ", but must be 1 for a multisampled image");
  }
}

void check_layout(Layout layout) {
  if (layout != Layout::Native && layout != Layout::Plain) {
    fail("layout is ", unsigned(layout), ", but must be Layout::Native or Layout::Plain");
  }
}

void check_format_suits(const ImageDesc& desc) {
  const Format format = desc.format;
  if (is_three_channel(format) && desc.layout != Layout::Plain) {
    fail_with(
        ErrorKind::Unsupported, format,
        " has three channels, and so needs Layout::Plain. For Layout::Native, make an image of ",
        FormatTraits::of(format).family, " and convert() the plain one into it");
  }
  if (is_compressed(format) && (desc.layout != Layout::Native || desc.height == 0)) {
    fail_with(ErrorKind::Unsupported, format,
              " is compressed, and so needs a height and Layout::Native");
  }
  if (desc.samples > 1 && !FormatTraits::of(format).can(FormatTraits::Multisample)) {
    fail_with(ErrorKind::Unsupported, format, " cannot be multisampled; use ",
              FormatTraits::of(format).family);
  }
}

void check(const ImageDesc& desc, const Limits& limits) {
  checked_format(desc.format);
  check_layout(desc.layout);
  check_sizes(desc, limits);
  check_samples(desc);
  check_format_suits(desc);
  check_range("levels", desc.levels, 1, full_mip_levels(desc.width, desc.height, desc.depth),
              " for an image of this size");
}

Plan plan(Generation generation, const ImageDesc& desc, int tiling, const Footprint& footprint) {
  return {{desc, generation, tiling, 0, 0, footprint.size_bytes, footprint.pitch},
          footprint.alignment};
}

}  // namespace

Limits limits_of(Generation generation) {
  const auto [address, row_pitch] = rules_of(generation, Layout::Native).alignments(generation);
  return {16384, 16384, 8192, 8192, 8, 1 << 28, address, row_pitch};
}

FormatInfo checked_format(Format format) {
  FormatInfo info = format_info(format);
  if (info.bytes == 0) {
    fail("format is ", format == Format::Undefined ? "Undefined" : text(unsigned(format)),
         ", but must name a Format, such as Format::Rgba8Unorm");
  }
  return info;
}

Plan plan_image(Generation generation, const ImageDesc& desc, const std::optional<Limits>& limits) {
  check(desc, limits.value_or(limits_of(generation)));
  const auto [tiling, footprint] = rules_of(generation, desc.layout).place(generation, desc);
  return plan(generation, desc, tiling, footprint);
}

Plan plan_pitched(Generation generation, const ImageDesc& desc, Pitch pitch,
                  const std::optional<Limits>& limits) {
  if (is_compressed(desc.format)) {
    fail_with(ErrorKind::Unsupported,
              "an image over your own memory cannot be compressed, but this is ", describe(desc),
              "; upload the memory into an Image");
  }
  check(desc, limits.value_or(limits_of(generation)));
  if (desc.levels != 1) {
    fail("an image over your own memory has one level, but this is ", describe(desc),
         "; upload the memory into an Image");
  }
  if (desc.layout == Layout::Native && (desc.samples != 1 || desc.cube)) {
    fail(
        "with Layout::Native, an image over your own memory has one sample and is no cube, but "
        "this is ",
        describe(desc), "; use Layout::Plain");
  }
  return plan(generation, desc, kLinearTiling,
              rules_of(generation, desc.layout).place_at_pitch(generation, desc, pitch));
}

Plan plan_buffer(Generation generation, Format format, int texels, Layout layout) {
  checked_format(format);
  check_range("the number of texels", texels, 1, limits_of(generation).buffer_texels);
  if (!is_buffer_format(format)) {
    fail_with(ErrorKind::Unsupported, "an ImageBuffer cannot hold ", format, "; use a 1D Image");
  }
  ImageDesc desc = {format, texels};
  desc.layout = layout;
  check_layout(layout);
  const size_t bytes = elements_of(desc).bytes();
  const size_t alignment = rules_of(generation, layout).buffer_alignment(generation, desc);
  return plan(generation, desc, kLinearTiling, {bytes, alignment, {bytes, bytes}});
}

std::string describe(const ImageDesc& desc) {
  std::string words = text(desc.width);
  if (desc.height != 0) words += text('x', desc.height);
  if (desc.depth != 0) words += text('x', desc.depth);
  words += text(' ', desc.format, desc.cube ? " cube" : "");
  if (desc.layers != 0) words += text(", ", desc.layers, desc.layers == 1 ? " layer" : " layers");
  if (desc.levels != 1) words += text(", ", desc.levels, " levels");
  if (desc.samples != 1) words += text(", ", desc.samples, " samples");
  if (desc.layout == Layout::Plain) words += ", plain";
  return words;
}

}  // namespace hipimage::detail
