#include "surface/software.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include <hipimage/capabilities.hpp>

#include "fail.hpp"
#include "surface/shapes.hpp"
#include "surface/views.hpp"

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
  return std::max(desc.height, 1) * surface.pitch.row / pixel_bytes(desc) + column_of(desc, level);
}

// The format whose first channels are encoded as this one's are, and which has the most.
Format family_of(Format format) {
  static constexpr auto kFamilies = [] {
    constexpr Format kAll[] = {
#define HIPIMAGE_FORMAT(name, ...) Format::name,
#include <hipimage/detail/formats.def>
    };
    std::array<Format, 256> families = {};
    for (Format member : kAll) {
      Format& family = families[size_t(member)] = member;
      for (Format other : kAll) {
        const FormatInfo own = format_info(member), info = format_info(other);
        if (info.channels == 4 && info.order == ChannelOrder::Rgba && info.numeric == own.numeric &&
            info.bits[0] == own.bits[0]) {
          family = other;
        }
      }
    }
    return families;
  }();
  return kFamilies.at(size_t(format));
}

Format without_depth(Format format) {
  if (format == Format::D32Float) return Format::R32Float;
  return format == Format::D16Unorm ? Format::R16Unorm : format;
}

}  // namespace

size_t software_alignment(Generation generation, const ImageDesc& desc) {
  // NVIDIA's loads, of up to 16 bytes, fault unless aligned. AMD's do not.
  if (generation == Generation::Nvidia) return std::min<size_t>(pixel_bytes(desc), 16);
  return desc.layout == Layout::Plain ? 1 : std::min(format_info(desc.format).bytes, 4);
}

Footprint software_footprint(const ImageDesc& desc) {
  size_t columns = desc.width, rows = std::max(desc.height, 1);
  if (const int last = desc.levels - 1; last > 0) {
    columns = std::max(columns, column_of(desc, last) + size_at_level(desc.width, last));
    rows += size_at_level(desc.height, 1);
  }
  size_t row = columns * pixel_bytes(desc);
  if (desc.layout == Layout::Native && row > kCacheLine) row = round_up(row, kCacheLine);
  const size_t slack = desc.layout == Layout::Native && desc.samples > 1 ? abi::kSampleSlack : 0;
  return {row * rows * slice_count(desc) + slack, kLinearAlignment, {row, row * rows}};
}

Footprint software_footprint(Generation generation, const ImageDesc& desc, Pitch pitch) {
  constexpr size_t kMostRowPitch = UINT32_MAX, kMostSlicePitch = size_t{1} << 47;
  const size_t step = software_alignment(generation, desc), row = desc.width * pixel_bytes(desc);
  const size_t rows = std::max(desc.height, 1), slices = slice_count(desc);
  const auto check = [&](const char* name, size_t given, size_t least, size_t most) {
    if (given >= least && given <= most && given % step == 0) return;
    fail("the ", name, " pitch is ", given, " bytes, but this GPU needs ",
         step > 1 ? text("a multiple of ", step, ' ') : "one ", "from ", least, " to ", most);
  };
  if (pitch.row == 0) pitch.row = row;
  check("row", pitch.row, row, kMostRowPitch);
  const size_t slice = (rows - 1) * pitch.row + row;
  if (pitch.slice == 0 || slices == 1) pitch.slice = pitch.row * rows;
  check("slice", pitch.slice, slice, kMostSlicePitch);
  return {(slices - 1) * pitch.slice + slice, step, pitch};
}

uint64_t software_address(const View& view) {
  const Surface& surface = view.surface;
  return surface.address + view.first_slice * surface.pitch.slice +
         level_offset(surface, view.first_level) * pixel_bytes(surface.desc);
}

uint64_t software_address(const View& view, const Box& box) {
  const Surface& surface = view.surface;
  return software_address(one_level(view, box.level)) + box.z * surface.pitch.slice +
         box.y * surface.pitch.row + box.x * pixel_bytes(surface.desc);
}

Descriptor software_descriptor(const View& view) {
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
  }
  words[abi::kFamilyWord] = uint32_t(family_of(view.format));
  words[abi::kTexelBytesWord] = format_info(view.format).bytes;
  return words;
}

}  // namespace hipimage::detail
