// What is behind a hipArray_t and a hipMipmappedArray_t.
#pragma once

#include <mutex>
#include <vector>

#include "drop_in/block_views.hpp"
#include "drop_in/formats.hpp"
#include "drop_in/registry.hpp"
#include "image_memory.hpp"

namespace hipimage::detail::drop_in {

// As the program gave it.
struct ArrayDesc {
  hipChannelFormatDesc channels;
  hipExtent extent;
  unsigned flags;
};

// A handle points to one of HIP's structs, whose members programs may read. Both start so.
struct [[gnu::packed, gnu::aligned(4)]] PublicStart {
  void* data;
  hipChannelFormatDesc channels;
  unsigned type, width, height, depth;
};

struct ArrayParts {
  // Shared with levels and objects. Null in an array that HIP made.
  std::shared_ptr<ImageMemory> memory;
  // 2D, layered 2D or 3D, for the reasons in hipimage/detail/drop_in/objects.hpp.
  ImageView view;
  ArrayDesc desc = {};
  std::shared_ptr<BlockViews> block_views = std::make_shared<BlockViews>();
};

class Array : public ArrayParts {
 public:
  static constexpr const char* kName = "array";

  // Rows of the array's size in device memory, made on first use. A graph's copies of memory that
  // kernels cannot reach go through them.
  hipPitchedPtr mirror();

  struct {
    PublicStart start;
    DriverFormat format;
    bool is_driver_style;
    unsigned texture_type;
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
  } as_hips = {};
  bool is_level = false;

 private:
  std::mutex mirror_mutex_;
  std::optional<DeviceMemory> mirror_;
};

struct MipmappedArray : ArrayParts {
  static constexpr const char* kName = "mipmapped array";

  struct {
    PublicStart start;
    unsigned first_level, last_level, flags;
    DriverFormat format;
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
  } as_hips = {};
  std::vector<hipArray_t> levels;
};

hipArray_t make_array(const ArrayDesc& desc);
hipMipmappedArray_t make_mipmapped_array(const ArrayDesc& desc, unsigned levels);

// Whether HIP knows the array as its own: from graphics interop, or from code without the drop-in.
bool is_hips(hipArray_const_t array);

// One of ours or, on a Radeon, of HIP's.
std::shared_ptr<Array> array_of(hipArray_const_t array);

// For the functions to which HIP gives another status for a null array.
void require_handle(const void* array);

}  // namespace hipimage::detail::drop_in
