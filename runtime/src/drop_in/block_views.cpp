#include "drop_in/block_views.hpp"

#include "decoding.hpp"
#include "device.hpp"
#include "drop_in/sizes.hpp"
#include "fail.hpp"
#include "surface/storage.hpp"

namespace hipimage::detail::drop_in {
namespace {

// The whole array in texels of that format.
ImageDesc in_texels(const View& blocks, Format compressed) {
  ImageDesc desc = blocks.surface.desc;
  if (desc.format != block_format(compressed)) {
    fail("a view as ", compressed, " needs an array of ",
         format_info(compressed).bytes == 8 ? "uint2" : "uint4", ", but this is ", describe(desc));
  }
  const int side = block_side(compressed);
  for (int level = blocks.first_level; level < blocks.first_level + blocks.levels; ++level) {
    for (const int size : {desc.width, desc.height}) {
      if (size_at_level(side * size, level) <= side * size_at_level(size, level)) continue;
      fail("level ", level, " of the array (", describe(desc),
           ") has too few blocks for that level of a view; end the view before it");
    }
  }
  desc.format = compressed;
  desc.width *= side;
  desc.height *= side;
  return desc;
}

// The same levels and slices of another image.
View in_place_of(View view, const View& image) {
  view.surface = image.surface;
  view.format = image.format;
  view.allocation = image.allocation;
  return view;
}

}  // namespace

BlockViews::Texture BlockViews::read_as(const View& blocks, Format compressed) {
  ImageDesc desc = in_texels(blocks, compressed);
  const Generation generation = blocks.surface.generation;
  if (storage_of(generation) == Storage::TextureUnit) {
    plan_image(generation, desc);  // checks the sizes
    View view = blocks;
    view.surface.desc = desc;
    view.format = compressed;
    return {view, nullptr};
  }

  const std::lock_guard lock(mutex_);
  if (is_in_graph_ || !surfaces_.expired()) {
    fail_with(ErrorKind::Unsupported,
              "this GPU reads compressed blocks from a decoded copy, which would miss what ",
              is_in_graph_ ? "a graph writes; copy into the array outside any graph"
                           : "a surface writes; destroy the array's surface objects first");
  }
  std::shared_ptr<ImageMemory> decoded = decoded_[compressed].lock();
  if (!decoded) {
    const BesideCaptures beside_captures;
    const OnDevice on_device(blocks.surface.device);
    desc.format = decoded_format(compressed);
    decoded = std::make_shared<ImageMemory>(desc, widest_limits(generation));
    wait_for_device(blocks.surface.device);
    const View array = whole(blocks.surface);
    for (int level = 0; level < array.levels; ++level) {
      decode_into(decoded->view(), {array, box_of(array, {0, 0, 0, kAll, kAll, kAll, level})},
                  compressed, nullptr);
    }
    check_hip(hipStreamSynchronize(nullptr), "decode an array's blocks");
    decoded_[compressed] = decoded;
  }
  return {in_place_of(blocks, decoded->view()), decoded};
}

void BlockViews::renew(const Piece& written, std::optional<hipStream_t> stream) {
  const std::lock_guard lock(mutex_);
  for (const auto& [compressed, copy] : decoded_) {
    const std::shared_ptr<ImageMemory> decoded = copy.lock();
    if (!decoded) continue;
    // A copy to another device's array has ended by now.
    if (written.view.surface.device != current_device()) stream.reset();
    const OnDevice on_device(written.view.surface.device);
    decode_into(in_place_of(written.view, decoded->view()), written, compressed,
                stream.value_or(nullptr));
    if (!stream) check_hip(hipStreamSynchronize(nullptr), "decode an array's blocks");
  }
}

void BlockViews::require_no_copy(const char* writer) const {
  for (const auto& [compressed, copy] : decoded_) {
    if (copy.expired()) continue;
    fail_with(ErrorKind::Unsupported, "a texture reads this array as ", compressed,
              " from a decoded copy, which would miss what ", writer,
              " writes; destroy the texture first");
  }
}

std::shared_ptr<void> BlockViews::allow_surface() {
  const std::lock_guard lock(mutex_);
  require_no_copy("a surface");
  std::shared_ptr<void> count = surfaces_.lock();
  if (!count) surfaces_ = count = std::make_shared<char>();
  return count;
}

void BlockViews::allow_graph() {
  const std::lock_guard lock(mutex_);
  require_no_copy("a graph");
  is_in_graph_ = true;
}

}  // namespace hipimage::detail::drop_in
