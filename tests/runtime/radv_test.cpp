// Image and sampler descriptors, against those of Mesa's Vulkan driver for Radeons.
// Every bit must agree, but for the differences named here and in docs/verification.md.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>

#include "radv_row.hpp"
#include "surface/footprint.hpp"
#include "surface/handle.hpp"
#include "surface/radv_export.hpp"
#include "surface/shapes.hpp"
#include "surface/storage.hpp"

namespace hipimage::detail {
namespace {

using Counts = std::map<std::string, int>;

// Our descriptor and RADV's, and the bits in which they differ for no known reason.
class Comparison {
 public:
  Comparison(const Descriptor& ours, const Descriptor& theirs, Counts& counts)
      : ours_(ours), theirs_(theirs), counts_(counts) {
    for (size_t i = 0; i < ours.size(); ++i) unexplained_[i] = ours[i] ^ theirs[i];
  }

  // The field may differ, but only by holding exactly these two values.
  void allow(const char* name, BitField field, uint64_t in_theirs, uint64_t in_ours) {
    if (in_theirs == in_ours || get(theirs_, field) != in_theirs || get(ours_, field) != in_ours) {
      return;
    }
    ++counts_[name];
    for (int bit = field.first_bit; bit < field.first_bit + field.width; ++bit) {
      unexplained_[bit / 32] &= ~(1U << bit % 32);
    }
  }

  // Empty if there are none.
  std::string unexplained_bits() const {
    std::string bits;
    for (int bit = 0; bit < 256; ++bit) {
      if (get(unexplained_, {bit, 1}) != 0) bits += ' ' + std::to_string(bit);
    }
    return bits;
  }

 private:
  Descriptor ours_, theirs_, unexplained_ = {};
  Counts& counts_;
};

void allow_tilings(Comparison& both, const Surface& surface) {
  const ImageDesc& desc = surface.desc;
  const bool gfx12 = surface.generation == Generation::Gfx12;
  const BitField sw_mode = image_fields(surface.generation).sw_mode;
  // The depth test needs 64KB_Z_X, or large blocks on gfx12. The texture unit reads any mode.
  if (format_info(desc.format).order == ChannelOrder::Depth) {
    both.allow("sw_mode of depth", sw_mode, gfx12 ? 3 : 24, gfx12 ? 2 : 22);
    if (!gfx12) both.allow("sw_mode of depth", sw_mode, 24, 27);
    return;
  }
  both.allow("sw_mode of a thin image, which we leave linear", sw_mode, gfx12 ? 1 : 22, 0);
  // RADV also has blocks of 256 bytes, and weighs padding in its own way.
  const char* blocks = "sw_mode's block size";
  if (desc.depth > 0) {
    if (gfx12 && is_compressed(desc.format))
      both.allow("sw_mode of a compressed volume", sw_mode, 2, 5);
    both.allow(blocks, sw_mode, gfx12 ? 5 : 21, gfx12 ? 6 : 25);
    both.allow(blocks, sw_mode, gfx12 ? 6 : 25, gfx12 ? 5 : 21);
  } else if (gfx12) {
    both.allow(blocks, sw_mode, 1, 2);
    both.allow(blocks, sw_mode, 1, 3);
    both.allow(blocks, sw_mode, 2, 3);
    both.allow(blocks, sw_mode, 3, 2);
  } else if (desc.samples == 1) {
    const int large = is_compressed(desc.format) ? 26 : 27;
    both.allow(blocks, sw_mode, 22, large);
    both.allow(blocks, sw_mode, large, 22);
  }
}

Comparison compare_image(const RadvRow& row, Counts& counts) {
  const View view = row.view();
  const bool writes = row.cell("descriptor_kind") == "storage";
  const abi::ImageWords words =
      make_handle(view, {writes ? abi::Kind::WriteImage : abi::Kind::ReadImage, view.shape,
                         abi::Layout::Native, abi::Scalar::Any, 0, 0});
  Descriptor ours = {};
  std::copy_n(words.descriptor, ours.size(), ours.begin());
  Comparison both(ours, row.descriptor(), counts);

  allow_tilings(both, view.surface);
  // Vulkan cannot tell an array of one layer from an image without layers. The array types are
  // those that RADV gives a view of one layer of a longer array.
  if (view.surface.desc.layers == 1) {
    const BitField type = image_fields(row.generation()).type;
    both.allow("type of an array of one layer", type, 9, 13);
    both.allow("type of an array of one layer", type, 14, 15);
  }
  // RADV asks the kernel for memory that may be compressed. We do not.
  if (row.generation() == Generation::Gfx12) {
    both.allow("compression_en", {213, 1}, 1, 0);
    if (writes) both.allow("write_compress", {212, 1}, 1, 0);
  }
  return both;
}

Comparison compare_sampler(const RadvRow& row, Counts& counts) {
  using sampler_words::Encoding;
  const SamplerDesc desc = row.sampler();
  const bool gfx12 = row.generation() == Generation::Gfx12;
  const sampler_words::Descriptor words = sampler_words::to_hardware(
      Sampler(desc).detail_words(), gfx12 ? Encoding::Gfx12 : Encoding::Gfx10And11);
  Descriptor ours = {};
  std::copy_n(words.dwords, 4, ours.begin());
  Comparison both(ours, row.descriptor(), counts);

  // gfx11 has a mode in which the bit acts on nearest filters alone, and RADV then always sets it.
  if (row.generation() == Generation::Gfx11 && desc.filter == Filter::Linear) {
    both.allow("trunc_coord", {27, 1}, 1, 0);
  }
  // It makes blending between levels cheaper and less exact.
  if (desc.max_anisotropy > 1) {
    both.allow("perf_mip", {gfx12 ? 94 : 56, 4}, 6 + log2_of(desc.max_anisotropy), 0);
  }
  // Both read level 0. Vulkan demands a max_lod of 0 there, and we do not.
  if (!desc.normalized) both.allow("mip_filter when unnormalised", {90, 2}, 1, 0);

  // No image has a level above 14, so all these bounds are the same.
  const BitField min_lod = {32, gfx12 ? 13 : 12}, max_lod = {32 + min_lod.width, min_lod.width};
  if (desc.max_lod >= 17) both.allow("unbounded max_lod", max_lod, gfx12 ? 0x1100 : 0xf00, 0xfff);
  // RADV cuts a level to 256ths, and we round it.
  const auto allow_fraction = [&](BitField field, float lod) {
    const uint64_t mask = (uint64_t{1} << field.width) - 1;
    both.allow("fractions of a level", field, int64_t(lod * 256) & mask,
               std::lround(lod * 256) & mask);
  };
  allow_fraction(min_lod, desc.min_lod);
  allow_fraction(max_lod, desc.max_lod);
  allow_fraction({64, 14}, desc.lod_bias);
  return both;
}

// In RADV's tiling mode, if that is one of ours.
void expect_same_size(const RadvRow& row, Counts& counts) {
  const Surface surface = row.view().surface;
  const uint64_t mode = get(row.descriptor(), image_fields(surface.generation).sw_mode);
  for (Tiling tiling :
       {Tiling::Linear, Tiling::Thin4K, Tiling::Thin64K, Tiling::Thick64K, Tiling::Thick4K}) {
    if (uint64_t(swizzle_mode(surface.generation, tiling, surface.desc.format)) != mode) continue;
    const Footprint ours = footprint(surface.generation, tiling, surface.desc);
    const size_t theirs = std::stoull(row.cell("radv_size_bytes"));
    // RADV pads the end to the alignment. The texture unit never reads that padding.
    EXPECT_EQ(round_up(ours.size_bytes, ours.alignment), theirs) << row.name();
    EXPECT_EQ(ours.alignment, size_t(row.number("radv_alignment_bytes"))) << row.name();
    if (ours.size_bytes != theirs) ++counts["size rounded up"];
    ++counts["sizes"];
  }
}

// Null if we can make the row's descriptor.
const char* reason_to_leave(const RadvRow& row) {
  constexpr int kCustomBorder = 3;
  const std::string& kind = row.cell("descriptor_kind");
  if (kind == "sampler") {
    return row.number("border") == kCustomBorder ? "left out: custom borders" : nullptr;
  }
  return row.format() == Format::Undefined ? "left out: formats that we lack" : nullptr;
}

// What we read an exported image with, beside what RADV attached to it.
Comparison compare_export(const RadvRow& row, Counts& counts) {
  constexpr uint32_t kDevice = 0x1234;
  const Descriptor theirs = row.descriptor();
  RadvExport exported = {row.generation(), kDevice, {1, 0x1002 << 16 | kDevice}};
  exported.metadata.insert(exported.metadata.end(), theirs.begin(), theirs.end());
  const size_t bytes = std::stoull(row.cell("radv_size_bytes"));
  ImageDesc desc = row.view().surface.desc;
  if (desc.layers == 1) desc.layers = 0;
  const View view = view_of_export(exported, desc, 0, bytes);
  EXPECT_THROW(view_of_export(exported, desc, row.number("radv_alignment_bytes") / 2, bytes),
               Error);
  ++desc.height;
  EXPECT_THROW(view_of_export(exported, desc, 0, bytes), Error);
  return {encode(view), theirs, counts};
}

Comparison compare(const RadvRow& row, Counts& counts) {
  if (row.cell("descriptor_kind") == "bo_metadata") return compare_export(row, counts);
  return row.cell("descriptor_kind") == "sampler" ? compare_sampler(row, counts)
                                                  : compare_image(row, counts);
}

void expect_agreement(const std::vector<RadvRow>& rows) {
  Counts counts;
  std::map<Generation, Counts> kinds;
  for (const RadvRow& row : rows) {
    if (const char* reason = reason_to_leave(row)) {
      ++counts[reason];
      continue;
    }
    EXPECT_EQ(compare(row, counts).unexplained_bits(), "") << row.name();
    // The memory of an exported image also holds what the driver keeps beside it.
    const std::string& kind = row.cell("descriptor_kind");
    if (kind != "sampler" && kind != "bo_metadata") expect_same_size(row, counts);
    ++counts["compared: " + row.cell("descriptor_kind")];
    ++kinds[row.generation()][row.cell("descriptor_kind")];
  }
  for (Generation generation : {Generation::Gfx10_3, Generation::Gfx11, Generation::Gfx12}) {
    for (const char* kind : {"sampled", "storage", "sampler", "bo_metadata"}) {
      EXPECT_GT(kinds[generation][kind], 0) << kind << " rows of generation " << int(generation);
    }
  }
  std::cout << std::setw(5) << rows.size() << " rows\n";
  for (const auto& [name, count] : counts)
    std::cout << std::setw(5) << count << ' ' << name << '\n';
}

TEST(Descriptor, EqualsRadvsForKnownImagesAndSamplers) {
  std::ifstream table(FIXTURES "/radv_rows.csv");
  expect_agreement(RadvRow::read(table));
}

// The table is not part of the project. HIPIMAGE_RADV_DESCRIPTORS names it.
TEST(Descriptor, EqualsEveryRowOfRadvsTable) {
  const char* path = std::getenv("HIPIMAGE_RADV_DESCRIPTORS");
  std::ifstream table(path ? path : "");
  if (!table) GTEST_SKIP() << "HIPIMAGE_RADV_DESCRIPTORS names no table of RADV's descriptors";
  expect_agreement(RadvRow::read(table));
}

}  // namespace
}  // namespace hipimage::detail
