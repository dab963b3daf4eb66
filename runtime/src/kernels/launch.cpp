#include "kernels/launch.hpp"

#include <array>
#include <map>
#include <mutex>

#include <hipimage/module.hpp>

#include "code/bytes.hpp"
#include "device.hpp"
#include "surface/handle.hpp"
#include "surface/storage.hpp"

// From embed_builtins.cpp.in.
extern "C" __attribute__((visibility("hidden"))) const char hipimage_builtins_begin[],
    hipimage_builtins_end[];

namespace hipimage::detail {
namespace {

using Builtins = std::array<Kernel, 7>;

Builtins load_builtins(int device) {
  const BesideCaptures beside_captures;
  try {
    Module module(hipimage_builtins_begin, hipimage_builtins_end - hipimage_builtins_begin);
    return {module.kernel("hipimage_copy"),       module.kernel("hipimage_clear"),
            module.kernel("hipimage_downsample"), module.kernel("hipimage_resolve"),
            module.kernel("hipimage_convert"),    module.kernel("hipimage_decode"),
            module.kernel("hipimage_mark")};
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::Unsupported) throw;
    fail_with(ErrorKind::Unsupported, "this build of hipimage has no copy kernels for ",
              gpu_of(device),
              "; build it with that GPU in HIPIMAGE_GPUS, and a compiler that knows it");
  }
}

// Never unloaded, so that images in static variables can outlive main.
const Kernel& builtin(Builtin kernel, int device) {
  static std::mutex mutex;
  static auto* loaded = new std::map<int, Builtins>;
  std::lock_guard lock(mutex);
  auto found = loaded->find(device);
  if (found == loaded->end()) found = loaded->emplace(device, load_builtins(device)).first;
  return found->second[size_t(kernel)];
}

}  // namespace

Place place_of(const View& view, const Box& box, abi::Kind access) {
  View level = cube_faces(one_level(view, box.level));
  if (is_of_blocks(level) && box.depth == 1) level = as_stored(level, box.z);
  abi::ResourceType type = {access,           level.shape, abi::Layout(view.surface.desc.layout),
                            abi::Scalar::Any, 0,           0};
  return {handle_words(level, type), level.shape, {box.x, box.y, box.z}, 0, 0, 0};
}

Place raw_place_of(View view, const Box& box, abi::Kind access) {
  if (storage_of(view.surface) == Storage::Software) {
    view = as_stored(one_level(view, box.level));
    return place_of(software_rules().handle_address(view) + offset_of(view.surface, box),
                    view.surface.pitch);
  }
  view.swizzle = {};
  view.format = raw_format(format_info(view.format).bytes);
  return place_of(view, box, access);
}

bool is_one_place(const Piece& piece) {
  return rules_of(piece.view.surface).reaches_all_slices(one_level(piece.view, piece.box.level));
}

Job copy_job_for(const Piece& piece) {
  // The kernel moves whole words, so it takes three channels as three samples.
  const int words = is_three_channel(piece.view.format) ? 3 : 1;
  Job job = {};
  job.extent = extent_of(piece.box);
  job.samples = piece.view.surface.desc.samples * words;
  job.texel_bytes = format_info(piece.view.format).bytes / words;
  return job;
}

Launch launch_of(Builtin kernel, int device, const Triple& extent) {
  dim3 block = extent.y < 4 ? dim3(256) : dim3(32, 8);
  dim3 grid((extent.x + block.x - 1) / block.x, (extent.y + block.y - 1) / block.y, extent.z);
  return {builtin(kernel, device), grid, block};
}

void launch(Builtin kernel, int device, const Job& job, hipStream_t stream) {
  const auto [loaded, grid, block] = launch_of(kernel, device, job.extent);
  void* arguments[] = {const_cast<Job*>(&job)};
  launch_function(loaded.function(), grid, block, 0, stream, arguments, loaded.name());
}

}  // namespace hipimage::detail
