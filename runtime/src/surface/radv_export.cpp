#include "surface/radv_export.hpp"

#include <algorithm>

#include "fail.hpp"
#include "surface/descriptor.hpp"
#include "surface/storage.hpp"
#include "surface/surface.hpp"

namespace hipimage::detail {
namespace {

template <class... Parts>
[[noreturn]] void refuse_export(const Parts&... parts) {
  fail_with(ErrorKind::Unsupported, "the image cannot be read in place: ", parts...,
            "; have it copied");
}

Descriptor descriptor_in(const RadvExport& exported) {
  constexpr uint32_t kVersion = 1, kAmd = 0x1002;
  const std::vector<uint32_t>& words = exported.metadata;
  Descriptor descriptor = {};
  if (words.size() < 2 + descriptor.size()) {
    refuse_export(
        "its memory has no descriptor, as RADV attaches to the dedicated memory of an image");
  }
  if (words[0] != kVersion || words[1] >> 16 != kAmd) {
    refuse_export("its metadata has version ", words[0], " and vendor 0x", std::hex, words[1] >> 16,
                  ", and RADV's has 1 and 0x1002, so it is AMDVLK's or another driver's");
  }
  if ((words[1] & 0xffff) != exported.device_id) {
    refuse_export("it was made on a GPU with the PCI ID 0x", std::hex, words[1] & 0xffff,
                  ", and this one has 0x", exported.device_id);
  }
  std::copy_n(&words[2], descriptor.size(), descriptor.begin());
  return descriptor;
}

// Zero for a mode that RADV was not seen to give an attachment.
size_t block_bytes(Generation generation, uint64_t mode) {
  constexpr size_t kOnGfx12[] = {0, 256, 4 << 10, 64 << 10, 256 << 10};
  if (generation == Generation::Gfx12) return mode < std::size(kOnGfx12) ? kOnGfx12[mode] : 0;
  if (mode == 24 || mode == 27) return 64 << 10;
  return generation == Generation::Gfx11 && (mode == 28 || mode == 31) ? 256 << 10 : 0;
}

void require_same_image(const Descriptor& theirs, View view) {
  // Vulkan cannot tell an array of one layer from an image without layers.
  if (view.surface.desc.layers == 1) view.surface.desc.layers = 0;
  const Descriptor ours = hardware_descriptor(view);
  const ImageFields& fields = image_fields(view.surface.generation);
  const std::pair<const char*, BitField> shared[] = {{"format", fields.format},
                                                     {"order of channels", fields.dst_sel},
                                                     {"width", fields.width_minus_one},
                                                     {"height", fields.height_minus_one},
                                                     {"number of layers", fields.last_slice},
                                                     {"type", fields.type},
                                                     {"number of samples", fields.last_level},
                                                     {"number of levels", fields.max_mip}};
  for (const auto& [name, field] : shared) {
    if (get(theirs, field) != get(ours, field))
      fail("the exported image has another ", name, " than ", describe(view));
  }
}

}  // namespace

View view_of_export(const RadvExport& exported, const ImageDesc& desc, uint64_t address,
                    size_t bytes) {
  const Generation generation = exported.generation;
  const Descriptor theirs = descriptor_in(exported);
  if (desc.layout != Layout::Native || desc.height == 0 || desc.depth != 0 || desc.cube ||
      desc.levels != 1) {
    fail("an image that is read in place is 2D, with one level and Layout::Native, but this is ",
         describe(desc));
  }
  View view = whole(plan_image(generation, desc).surface);
  Surface& surface = view.surface;
  surface.tiling = int(get(theirs, image_fields(generation).sw_mode));
  surface.size_bytes = bytes;
  surface.pitch = {};
  const size_t block = block_bytes(generation, surface.tiling);
  if (block == 0)
    refuse_export("it has the tiling mode ", surface.tiling, ", which was not checked");
  require_same_image(theirs, view);

  // gfx12 keeps its compression's state beside the memory, and a read that ignores it is wrong.
  // Earlier GPUs would need the address of that state.
  const uint32_t allowed =
      generation == Generation::Gfx12 ? kGfx12BlockSize | kGfx12Compression : 0;
  if ((theirs[6] & ~allowed) != 0 || theirs[7] != 0) {
    refuse_export("it is compressed in a way that was not checked (0x", std::hex, theirs[6], ")");
  }
  if (address % block != 0)
    refuse_export("HIP has put it at an address that is no multiple of ", block);
  if (const size_t least = elements_of(desc).bytes() * slices_of(desc); bytes < least) {
    fail("an image of ", describe(desc), " takes ", least,
         " bytes or more, but the imported memory has ", bytes);
  }
  view.is_foreign = true;
  view.is_compressed = (theirs[6] & kGfx12Compression) != 0;
  return view;
}

}  // namespace hipimage::detail
