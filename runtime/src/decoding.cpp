#include "decoding.hpp"

#include <map>
#include <mutex>

#include <hipimage/operations.hpp>

#include "device.hpp"
#include "fail.hpp"
#include "kernels/launch.hpp"
#include "memory.hpp"
#include "surface/storage.hpp"

namespace hipimage {
namespace detail {
namespace {

// For each image, a bit for each level whose blocks a handle may write.
class OpenLevels {
 public:
  static OpenLevels& all() {
    static auto* levels = new OpenLevels;
    return *levels;
  }

  // Counted from the view's first.
  uint32_t of(const View& view) {
    const std::lock_guard lock(mutex_);
    const auto found = levels_.find(view.allocation);
    return found == levels_.end() ? 0 : (found->second & level_mask(view)) >> view.first_level;
  }

  void open_first(const View& view) {
    const std::lock_guard lock(mutex_);
    levels_[view.allocation] |= 1U << view.first_level;
  }

  void close(const View& view) {
    const std::lock_guard lock(mutex_);
    const auto found = levels_.find(view.allocation);
    if (found == levels_.end()) return;
    found->second &= ~level_mask(view);
    if (found->second == 0) levels_.erase(found);
  }

 private:
  std::mutex mutex_;
  std::map<uint64_t, uint32_t> levels_;
};

void decode_levels(const View& view, uint32_t levels, hipStream_t stream) {
  for (int level = 0; level < view.levels; ++level) {
    if ((levels >> level & 1) != 0) decode_first_level(one_level(view, level), stream);
  }
}

}  // namespace

bool has_decoded_copy(const View& view) {
  return is_compressed(view.surface.desc.format) && storage_of(view.surface) == Storage::Software;
}

void decode_into(const View& texels, const Piece& blocks, Format compressed, hipStream_t stream) {
  View codes = texels;
  codes.format = without_srgb(codes.format);
  codes.swizzle = {};
  const ImageDesc level = desc_of(one_level(codes, blocks.box.level));
  const int side = block_side(compressed);
  Box box = blocks.box;
  box.x *= side;
  box.y *= side;
  box.width = std::min(box.width * side, level.width - box.x);
  box.height = std::min(box.height * side, level.height - box.y);
  Job job = copy_job_for(blocks);
  job.source = raw_place_of(blocks.view, blocks.box, abi::Kind::ReadImage);
  job.destination = place_of(codes, box, abi::Kind::WriteImage);
  job.extent = extent_of(box);
  job.compressed = without_srgb(compressed);
  launch(Builtin::Decode, codes.surface.device, job, stream);
}

void decode(const Piece& blocks, hipStream_t stream) {
  if (!has_decoded_copy(blocks.view)) return;
  View texels = blocks.view;
  texels.format = texels.surface.desc.format;
  decode_into(as_stored(texels), blocks, texels.format, stream);
}

void decode_first_level(const View& view, hipStream_t stream) {
  decode(in_elements({view, box_of(view, {})}), stream);
}

void note_handle(const View& view, abi::Kind access) {
  if (!has_decoded_copy(view)) return;
  if (access != abi::Kind::ReadImage) return OpenLevels::all().open_first(view);
  if (is_of_blocks(view) || OpenLevels::all().of(view) == 0) return;
  // Nothing tells in which stream the writer ran, or the reader will.
  if (hipDeviceSynchronize() != hipSuccess) {
    fail_with(ErrorKind::Hip, "cannot wait for the kernels that write the blocks of ",
              describe(view), " (", hipGetErrorName(hipGetLastError()),
              "). In a graph, call decode_blocks(image, stream) after them");
  }
  decode_before_reading(view, nullptr);
  check_hip(hipStreamSynchronize(nullptr), "decode an image's blocks");
}

void decode_before_reading(const View& view, hipStream_t stream) {
  if (has_decoded_copy(view) && !is_of_blocks(view))
    decode_levels(view, OpenLevels::all().of(view), stream);
}

void forget_handles(const View& image) {
  if (has_decoded_copy(image)) OpenLevels::all().close(image);
}

}  // namespace detail

void decode_blocks(const ImageView& image, hipStream_t stream) {
  using namespace detail;
  const View& view = live_view(image);
  if (!is_compressed(view.surface.desc.format)) {
    fail("decode_blocks needs a compressed image, but this is ", describe(view));
  }
  check_stream(stream, view.surface.device);
  const OnDevice on_device(view.surface.device);
  decode_levels(view, ~0U, stream);
  if (view.slices == slices_of(view.surface.desc)) forget_handles(view);
}

}  // namespace hipimage
