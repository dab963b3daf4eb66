// The rules of Storage::TextureUnit.
#include <algorithm>

#include "fail.hpp"
#include "surface/descriptor.hpp"
#include "surface/storage.hpp"
#include "surface/surface.hpp"

namespace hipimage::detail {
namespace {

[[noreturn]] void refuse_pitch(const char* name, size_t given, const std::string& need) {
  fail("the ", name, " pitch is ", given, " bytes, but this GPU needs ", need,
       ". Allocate the memory so, or use Layout::Plain, which takes any pitch");
}

// The texture unit halves a size in blocks for each level, and so would miss a level's last blocks.
// This describes an uncompressed image that starts at level `first` of the view's, and has the
// view's level in the same place with all of its blocks. The smaller levels lie before it.
ImageDesc around_level(const View& view, int first) {
  ImageDesc desc = view.surface.desc;
  const ImageDesc level = desc_of(view);
  const Elements room = stored_elements(desc, first);
  const auto side = [&](size_t stored, int needed) {
    return std::max(int(stored), needed > 1 ? needed << (view.first_level - first) : 1);
  };
  desc.format = view.format;
  desc.width = side(room.columns, level.width);
  desc.height = side(room.rows, level.height);
  if (desc.depth > 0) desc.depth = size_at_level(desc.depth, first);
  desc.levels -= first;
  return desc;
}

// With `desc` in place of the view's own, if that is given.
Slab slab_of(const View& view, const std::optional<ImageDesc>& desc = {}) {
  const Surface& surface = view.surface;
  return slab_of(surface.generation, choose_tiling(surface.generation, surface.desc),
                 desc.value_or(surface.desc));
}

bool keeps_slabs(const View& view) {
  return slab_of(view, around_level(view, 0)).bytes == slab_of(view).bytes;
}

class TextureUnitRules final : public StorageRules {
 public:
  Alignments alignments(Generation generation) const override {
    return {kLinearAlignment, custom_pitch_alignment(generation)};
  }

  size_t buffer_alignment(Generation /*generation*/, const ImageDesc& desc) const override {
    return std::min<size_t>(elements_of(desc).bytes_each, 4);
  }

  Placement place(Generation generation, const ImageDesc& desc) const override {
    const Tiling tiling = choose_tiling(generation, desc);
    return {swizzle_mode(generation, tiling, desc.format), footprint(generation, tiling, desc)};
  }

  Footprint place_at_pitch(Generation generation, const ImageDesc& desc,
                           Pitch pitch) const override {
    const Elements all = elements_of(desc);
    const size_t row = all.row_bytes(), rows = all.rows;
    const size_t slices = std::max({desc.depth, desc.layers, 1});
    Footprint natural = footprint(generation, Tiling::Linear, desc);
    if (pitch.row == 0) pitch.row = row;

    if (desc.depth > 0 || desc.layers > 0) {
      // With slices, the descriptor has no room for a pitch.
      if (rows > 1 && pitch.row != natural.pitch.row) {
        refuse_pitch("row", pitch.row, text(natural.pitch.row, " for a 3D or layered image"));
      }
      if (pitch.slice == 0) pitch.slice = pitch.row * rows;
      if (slices > 1 && pitch.slice != natural.pitch.slice) {
        refuse_pitch("slice", pitch.slice, text(natural.pitch.slice));
      }
    } else if (rows > 1) {
      size_t step = custom_pitch_alignment(generation);
      size_t most = all.bytes_each << image_fields(generation).pitch_minus_one.width;
      if (pitch.row < row || pitch.row % step != 0 || pitch.row > most) {
        refuse_pitch("row", pitch.row,
                     text("a multiple of ", step, " from ", natural.pitch.row, " to ", most));
      }
      natural.pitch = {pitch.row, pitch.row * rows};
    }
    natural.size_bytes = (slices - 1) * natural.pitch.slice + (rows - 1) * natural.pitch.row + row;
    return natural;
  }

  Descriptor encode(const View& view, abi::Kind access) const override {
    if (access == abi::Kind::ReadImage) return hardware_descriptor(view);
    if (view.is_foreign) {
      fail("an image that is read in place cannot be written; write a result, or an Image");
    }
    // The texture unit stores neither sRGB nor cubes: the kernel encodes, and picks the face.
    View stored = cube_faces(view);
    stored.format = without_srgb(view.format);
    return hardware_descriptor(stored);
  }

  uint64_t handle_address(const View& view) const override { return view.surface.address; }

  Extent extent_of(const abi::ImageWords& handle, Generation generation) const override {
    const Elements first = elements_of(Format(handle.format), 1, handle.width, handle.height);
    if (abi::unpack(handle.type).shape == abi::Shape::ImageBuffer) {
      return extent_of_bytes(handle.address, first.row_bytes());
    }
    Descriptor descriptor;
    std::copy_n(handle.descriptor, descriptor.size(), descriptor.begin());
    const ImageFields& fields = image_fields(generation);
    Extent extent;
    extent.address = handle.address;
    // From the smallest, since a view of blocks may leave the largest out.
    extent.levels = {get(descriptor, fields.max_mip) - get(descriptor, fields.last_level),
                     uint64_t(handle.levels)};
    extent.slices = {get(descriptor, fields.base_array), slices_of(handle)};
    if (handle.row_pitch != 0 && get(descriptor, fields.max_mip) == 0) {
      extent.rows = first.rows;
      extent.row_bytes = first.row_bytes();
      extent.pitch = {handle.row_pitch, handle.slice_pitch};
    }
    return extent;
  }

  std::optional<uint64_t> address_of(const View& view, const Box& box) const override {
    const Surface& surface = view.surface;
    if (surface.pitch.row == 0 || surface.desc.levels > 1) return std::nullopt;
    return surface.address + view.first_slice * surface.pitch.slice + offset_of(surface, box);
  }

  View as_stored(const View& view, std::optional<int> only_slice) const override {
    if (!is_of_blocks(view)) return view;
    View stored = view;
    stored.levels = 1;
    if (keeps_slabs(view)) {
      stored.surface.desc = around_level(view, 0);
      return stored;
    }
    if (!only_slice && !reaches_all_slices(view)) {
      fail_with(ErrorKind::Unsupported, "on this GPU one handle cannot reach all blocks of level ",
                view.first_level, " of ", describe(view.surface.desc),
                "; write one layer() at a time, or write an image of ", view.format,
                " and copy() that");
    }
    // Without the largest levels a slab is shorter, so the address makes up for those before it.
    const Slab own = slab_of(view);
    const int first = std::min(view.first_level - 1, own.first_level_in_tail);
    stored.surface.desc = around_level(view, first);
    stored.first_level -= first;
    const uint64_t slabs = (view.first_slice + only_slice.value_or(0)) / own.slices;
    stored.surface.address += slabs * (own.bytes - slab_of(view, stored.surface.desc).bytes);
    return stored;
  }

  bool reaches_all_slices(const View& view) const override {
    return !is_of_blocks(view) || keeps_slabs(view) ||
           std::max(view.slices, desc_of(view).depth) <= slab_of(view).slices;
  }
};

}  // namespace

const StorageRules& texture_unit_rules() {
  static constexpr TextureUnitRules kRules;
  return kRules;
}

}  // namespace hipimage::detail
