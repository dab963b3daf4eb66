// The rules of Storage::Software.
#include <algorithm>
#include <cstring>

#include <hipimage/detail/software/common_formats.hpp>

#include "fail.hpp"
#include "surface/storage.hpp"

namespace hipimage::detail {
namespace {

constexpr size_t kCacheLine = 128;

size_t slice_count(const ImageDesc& desc) { return std::max(desc.depth, slices_of(desc)); }

// Counted from level 1, which starts the rows below level 0.
size_t column_of(const ImageDesc& desc, int level) {
  const auto offset = [&](int of) {
    return abi::level_offset(0, of, size_at_level(desc.width, of));
  };
  return offset(level) - offset(1);
}

// In texels. Only images of our own have levels, so the pitch is a whole number of them.
uint32_t level_offset(const Surface& surface, int level) {
  if (level == 0) return 0;
  const ImageDesc& desc = surface.desc;
  const Elements first = elements_of(desc);
  return first.rows * surface.pitch.row / first.bytes_each + column_of(desc, level);
}

Format without_depth(Format format) {
  if (format == Format::D32Float) return Format::R32Float;
  return format == Format::D16Unorm ? Format::R16Unorm : format;
}

Guarantee guarantee_for(Generation generation, const ImageDesc& desc) {
  return guarantee_of(generation == Generation::Nvidia ? GpuMaker::Nvidia : GpuMaker::Amd,
                      abi::Layout(desc.layout), format_info(desc.format).bytes, desc.samples);
}

Footprint place_rows(Generation generation, const ImageDesc& desc) {
  size_t width = desc.width, height = std::max(desc.height, 1);
  if (const int last = desc.levels - 1; last > 0) {
    width = std::max(width, column_of(desc, last) + size_at_level(desc.width, last));
    height += size_at_level(desc.height, 1);
  }
  const Elements all = elements_of(desc, width, height);
  size_t row = all.row_bytes();
  if (desc.layout == Layout::Native && row > kCacheLine) row = round_up(row, kCacheLine);
  const size_t slice = row * all.rows, slack = guarantee_for(generation, desc).slack;
  return {slice * slice_count(desc) + slack, kLinearAlignment, {row, slice}};
}

// A compressed image is its blocks, each level in the rows below the one before, and then its
// texels decoded.
size_t block_rows_before(const ImageDesc& desc, int level) {
  size_t rows = 0;
  while (level-- > 0) rows += elements_of(desc, 1, size_at_level(desc.height, level)).rows;
  return rows;
}

size_t decoded_offset(const ImageDesc& desc, Pitch of_blocks) {
  return round_up(of_blocks.slice * slice_count(desc), kLinearAlignment);
}

ImageDesc decoded(ImageDesc desc) {
  desc.format = decoded_format(desc.format);
  return desc;
}

class SoftwareRules final : public StorageRules {
 public:
  Alignments alignments(Generation generation) const override {
    const size_t most = guarantee_for(generation, {Format::Rgba32Float}).alignment;
    return {most, most};
  }

  size_t buffer_alignment(Generation generation, const ImageDesc& desc) const override {
    return guarantee_for(generation, desc).alignment;
  }

  Placement place(Generation generation, const ImageDesc& desc) const override {
    if (is_compressed(desc.format)) {
      const size_t row = elements_of(desc).row_bytes();
      const Pitch pitch = {row, row * block_rows_before(desc, desc.levels)};
      const size_t texels = place_rows(generation, decoded(desc)).size_bytes;
      return {kLinearTiling, {decoded_offset(desc, pitch) + texels, kLinearAlignment, pitch}};
    }
    return {kLinearTiling, place_rows(generation, desc)};
  }

  Footprint place_at_pitch(Generation generation, const ImageDesc& desc,
                           Pitch pitch) const override {
    constexpr size_t kMostRowPitch = UINT32_MAX, kMostSlicePitch = size_t{1} << 47;
    const Guarantee guarantee = guarantee_for(generation, desc);
    const Elements all = elements_of(desc);
    const size_t step = guarantee.alignment, row = all.row_bytes(), slices = slice_count(desc);
    const auto check = [&](const char* name, size_t given, size_t least, size_t most) {
      if (given >= least && given <= most && given % step == 0) return;
      fail("the ", name, " pitch is ", given, " bytes, but this GPU needs ",
           step > 1 ? text("a multiple of ", step, ' ') : "one ", "from ", least, " to ", most);
    };
    if (pitch.row == 0) pitch.row = row;
    check("row", pitch.row, row, kMostRowPitch);
    const size_t slice = (all.rows - 1) * pitch.row + row;
    if (pitch.slice == 0 || slices == 1) pitch.slice = pitch.row * all.rows;
    check("slice", pitch.slice, slice, kMostSlicePitch);
    return {(slices - 1) * pitch.slice + slice + guarantee.slack, step, pitch};
  }

  // The words that abi::SoftwareWord names.
  Descriptor encode(const View& view, abi::Kind /*access*/) const override {
    const Surface& surface = view.surface;
    const ImageDesc& desc = surface.desc;
    Descriptor words = {};
    const int first = view.first_level, sizes[] = {desc.width, desc.height, desc.depth};
    for (int axis = 0; axis < 3; ++axis) {
      const auto last = float(size_at_level(sizes[axis], first) - 1);
      std::memcpy(&words[abi::kLastIndexWord + axis], &last, sizeof last);
    }
    if (view.levels > 1) {
      words[abi::kLevelBaseWord] = level_offset(surface, first + 1) - level_offset(surface, first) -
                                   abi::level_offset(0, 1, size_at_level(desc.width, first + 1));
    }
    if (is_identity(view.swizzle)) {
      words[abi::kUnswizzledFormatWord] = uint32_t(without_depth(view.format));
      words[abi::kCommonFormatWord] = software::common_format_bit(without_depth(view.format));
    }
    words[abi::kFamilyWord] = uint32_t(FormatTraits::of(view.format).family);
    words[abi::kTexelBytesWord] = format_info(view.format).bytes;
    return words;
  }

  // Of the view's first level and slice.
  uint64_t handle_address(const View& view) const override {
    const Surface& surface = view.surface;
    return surface.address + view.first_slice * surface.pitch.slice +
           level_offset(surface, view.first_level) * elements_of(surface.desc).bytes_each;
  }

  Extent extent_of(const abi::ImageWords& handle, Generation /*generation*/) const override {
    const Elements first =
        elements_of(Format(handle.format), handle.samples, handle.width, handle.height);
    Extent extent;
    extent.address = handle.address;
    extent.slices = {0, slices_of(handle)};
    extent.rows = first.rows;
    extent.row_bytes = first.row_bytes();
    extent.pitch = {handle.row_pitch, handle.slice_pitch};
    extent.later = {handle.levels - 1, handle.descriptor[abi::kTexelBytesWord],
                    handle.descriptor[abi::kLevelBaseWord],
                    abi::unpack(handle.type).shape == abi::Shape::Image3D};
    return extent;
  }

  std::optional<uint64_t> address_of(const View& view, const Box& box) const override {
    return handle_address(one_level(view, box.level)) + offset_of(view.surface, box);
  }

  View as_stored(const View& view, std::optional<int> /*only_slice*/) const override {
    const ImageDesc& desc = view.surface.desc;
    View stored = view;
    Surface& surface = stored.surface;
    if (is_of_blocks(view)) {
      const ImageDesc level = desc_of(view);
      surface.desc = {view.format, level.width, level.height, level.depth, desc.layers,
                      1,           1,           desc.cube};
      surface.address += block_rows_before(desc, view.first_level) * surface.pitch.row;
      stored.first_level = 0;
      stored.levels = 1;
    } else {
      stored.format = decoded_format(view.format);
      surface.desc = decoded(desc);
      surface.address += decoded_offset(desc, surface.pitch);
      surface.pitch = place_rows(surface.generation, surface.desc).pitch;
    }
    return stored;
  }

  bool reaches_all_slices(const View& /*view*/) const override { return true; }
};

}  // namespace

const StorageRules& software_rules() {
  static constexpr SoftwareRules kRules;
  return kRules;
}

}  // namespace hipimage::detail
