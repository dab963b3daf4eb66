// Copies to, from and between arrays. The pointers tell where memory is, whatever kind is named.
#include <hipimage/detail/drop_in/host_functions.hpp>
#include <hipimage/operations.hpp>

#include "device.hpp"
#include "drop_in/arrays.hpp"
#include "memory.hpp"

namespace hipimage::detail::drop_in {
namespace {

// Here every x and width is in bytes. A copy without a stream waits for its end.
using Stream = std::optional<hipStream_t>;

bool is_empty(hipExtent size) { return size.width == 0 || size.height == 0 || size.depth == 0; }

size_t texel_size(hipArray_const_t array) {
  return format_info(all<Array>().get(array)->view.format()).bytes;
}

// A box of an array.
struct Part {
  Part(hipArray_const_t array, hipPos at, hipExtent size)
      : view(all<Array>().get(array)->view), texel(format_info(view.format()).bytes) {
    if (at.x % texel != 0 || size.width % texel != 0) {
      fail("the copy takes ", size.width, " bytes of a row from byte ", at.x,
           ", but both must be multiples of the array's texels, which have ", texel);
    }
    bool layered = view.desc().layers > 0;
    region.x = checked_int(at.x / texel, "x");
    region.y = checked_int(at.y, "y");
    region.width = checked_int(size.width / texel, "the width");
    region.height = checked_int(size.height, "the height");
    (layered ? region.first_layer : region.z) = checked_int(at.z, "z");
    (layered ? region.layers : region.depth) = checked_int(size.depth, "the depth");
    bytes = view.texel_bytes(region);
  }

  ImageView view;
  size_t texel;
  Region region;
  size_t bytes;
};

// A box of linear memory.
struct Rows {
  Rows(const hipPitchedPtr& memory, hipPos at, hipExtent size) : size(size) {
    if (memory.ptr == nullptr) fail("the pointer to the memory is null");
    // Programs give one row any pitch.
    bool one_row = size.height == 1 && size.depth == 1 && at.y == 0 && at.z == 0;
    pitch.row = one_row ? size.width : memory.pitch;
    if (pitch.row < size.width) {
      throw Refusal(hipErrorInvalidPitchValue, "the pitch is ", memory.pitch,
                    " bytes, but the copy's rows have ", size.width);
    }
    if ((size.depth > 1 || at.z > 0) && memory.ysize < at.y + size.height) {
      fail("the memory's ysize is ", memory.ysize, ", but the copy needs slices of ",
           at.y + size.height, " rows");
    }
    pitch.slice = pitch.row * std::max(memory.ysize, size.height);
    start = static_cast<char*>(memory.ptr) + at.z * pitch.slice + at.y * pitch.row + at.x;
  }

  size_t reach() const {
    return (size.depth - 1) * pitch.slice + (size.height - 1) * pitch.row + size.width;
  }

  // Nothing for the host's memory.
  std::optional<int> device() const {
    std::optional<KnownMemory> known = identify(start, reach());
    return known && !known->on_host ? std::optional(known->device) : std::nullopt;
  }

  // Whether an image's own transfers take this memory.
  bool suits(const Part& part) const {
    std::optional<int> holder = device();
    size_t offsets = reinterpret_cast<uintptr_t>(start) | pitch.row | pitch.slice;
    return !holder ||
           (holder == part.view.device() && offsets % std::min<size_t>(part.texel, 4) == 0);
  }

  hipExtent size;
  Pitch pitch;
  char* start;
};

// The way for what an image's own transfers refuse: another device, or an odd address.
class HostBounce {
 public:
  HostBounce(hipExtent size, Stream stream) : bytes_(size.width * size.height * size.depth) {
    check_hip(hipStreamSynchronize(stream.value_or(nullptr)), "finish the work before a copy");
  }

  template <class To, class From>
  void copy(const To& to, const From& from) {
    read(from);
    write(to);
  }

 private:
  void read(const Part& from) { from.view.download(bytes_.data(), bytes_.size(), from.region); }
  void write(const Part& to) const { to.view.upload(bytes_.data(), bytes_.size(), to.region); }
  void read(const Rows& from) { exchange(from, /*reads=*/true); }
  void write(const Rows& to) { exchange(to, /*reads=*/false); }

  void exchange(const Rows& rows, bool reads) {
    const std::optional<int> device = rows.device();
    // HIP 6.3 crashes on a 2D copy of another device's memory.
    OnDevice on_device(device.value_or(current_device()));
    size_t width = rows.size.width, height = rows.size.height;
    for (size_t z = 0; z < rows.size.depth; ++z) {
      char *own = &bytes_[z * width * height], *theirs = rows.start + z * rows.pitch.slice;
      if (device) {
        const size_t pitch = rows.pitch.row;
        check_hip(
            reads ? hipMemcpy2D(own, width, theirs, pitch, width, height, hipMemcpyDeviceToHost)
                  : hipMemcpy2D(theirs, pitch, own, width, width, height, hipMemcpyHostToDevice),
            "copy texels");
        continue;
      }
      for (size_t y = 0; y < height; ++y, own += width, theirs += rows.pitch.row) {
        std::memcpy(reads ? own : theirs, reads ? theirs : own, width);
      }
    }
  }

  std::vector<char> bytes_;
};

bool can_queue(const Part& part, Stream stream) {
  return !stream || part.view.device() == current_device();
}

void transfer(const Part& to, const Rows& from, Stream stream) {
  if (!from.suits(to) || !can_queue(to, stream)) {
    HostBounce(from.size, stream).copy(to, from);
  } else if (stream) {
    to.view.upload_async(from.start, from.reach(), *stream, to.region, from.pitch);
  } else {
    to.view.upload(from.start, from.reach(), to.region, from.pitch);
  }
}

void transfer(const Rows& to, const Part& from, Stream stream) {
  if (!to.suits(from) || !can_queue(from, stream)) {
    HostBounce(to.size, stream).copy(to, from);
  } else if (stream) {
    from.view.download_async(to.start, to.reach(), *stream, from.region, to.pitch);
  } else {
    from.view.download(to.start, to.reach(), from.region, to.pitch);
  }
}

void transfer(const Part& to, const Part& from, Stream stream) {
  int device = to.view.device();
  if (to.texel != from.texel || device != from.view.device() || !can_queue(to, stream)) {
    return HostBounce({from.bytes, 1, 1}, stream).copy(to, from);
  }
  copy(to.view, to.region, from.view, from.region, stream.value_or(nullptr));
  if (stream) return;
  OnDevice on_device(device);
  check_hip(hipStreamSynchronize(nullptr), "finish a copy");
}

// Each side is an array or memory, and starts at a position.
template <class To, class From, class Destination, class Source>
void copy_box(const Destination& to, hipPos to_at, const Source& from, hipPos from_at,
              hipExtent size, Stream stream = {}) {
  if (!is_empty(size)) transfer(To(to, to_at, size), From(from, from_at, size), stream);
}

hipPitchedPtr pitched(const void* memory, size_t pitch) {
  return {const_cast<void*>(memory), pitch, 0, 0};
}

void copy_3d(hipMemcpy3DParms copy, Stream stream) {
  if ((copy.srcArray != nullptr) == (copy.srcPtr.ptr != nullptr) ||
      (copy.dstArray != nullptr) == (copy.dstPtr.ptr != nullptr)) {
    fail("the source and the destination must each be an array or a pointer, and not both");
  }
  size_t texel = texel_size(copy.srcArray != nullptr ? copy.srcArray : copy.dstArray);
  auto in_bytes = [&](size_t& texels) { texels = checked_int(texels, "an x or a width") * texel; };
  in_bytes(copy.extent.width);
  if (copy.srcArray != nullptr) in_bytes(copy.srcPos.x);
  if (copy.dstArray != nullptr) in_bytes(copy.dstPos.x);

  if (copy.srcArray == nullptr) {
    copy_box<Part, Rows>(copy.dstArray, copy.dstPos, copy.srcPtr, copy.srcPos, copy.extent, stream);
  } else if (copy.dstArray == nullptr) {
    copy_box<Rows, Part>(copy.dstPtr, copy.dstPos, copy.srcArray, copy.srcPos, copy.extent, stream);
  } else if (size_t other = texel_size(copy.dstArray); other != texel) {
    fail("the arrays' texels have ", texel, " and ", other, " bytes, but must have the same");
  } else {
    copy_box<Part, Part>(copy.dstArray, copy.dstPos, copy.srcArray, copy.srcPos, copy.extent,
                         stream);
  }
}

bool names_no_array(const hipMemcpy3DParms* copy) {
  return copy == nullptr || (copy->srcArray == nullptr && copy->dstArray == nullptr);
}

// Bytes that run on from row to row are the rest of one row, whole rows, and the start of another.
void copy_run(bool uploads, hipArray_const_t array, hipPos at, const void* memory, size_t bytes,
              Stream stream = {}) {
  ImageView view = all<Array>().get(array)->view;
  size_t texel = texel_size(array), row = view.width() * texel, rows = view.height();
  if (at.x >= row || at.y >= rows || bytes > (rows - at.y) * row - at.x || bytes % texel != 0) {
    fail(bytes, " bytes from byte ", at.x, " of row ", at.y, " are not whole texels within ", rows,
         " rows of ", row, " bytes");
  }
  for (size_t done = 0; done < bytes;) {
    size_t width = std::min(row - at.x, bytes - done);
    hipExtent size = {width, width == row ? (bytes - done) / row : 1, 1};
    hipPos in_memory = {done, 0, 0};
    uploads ? copy_box<Part, Rows>(array, at, pitched(memory, row), in_memory, size, stream)
            : copy_box<Rows, Part>(pitched(memory, row), in_memory, array, at, size, stream);
    done += width * size.height;
    at = {0, at.y + size.height, 0};
  }
}

template <class Copy>
hipError_t refuse_arrays(const char* function, const Copy* copy) {
  return status_of(function, [&] {
    if (copy == nullptr ||
        !(all<Array>().find(copy->srcArray) || all<Array>().find(copy->dstArray)))
      return;
    fail_with(ErrorKind::Unsupported,
              "it cannot take the drop-in's arrays; use hipMemcpy3D or "
              "hipMemcpy3DAsync, which a graph can capture");
  });
}

hipStream_t chosen(hipStream_t stream, hipStream_t for_null) {
  return stream != nullptr ? stream : for_null;
}

}  // namespace
}  // namespace hipimage::detail::drop_in

using namespace hipimage::detail::drop_in;

hipError_t __hipimage_hipMemcpy3D(const hipMemcpy3DParms* copy) {
  if (names_no_array(copy)) return hipMemcpy3D(copy);
  return status_of(__func__, [&] { copy_3d(*copy, {}); });
}

hipError_t __hipimage_hipMemcpy3DAsync(const hipMemcpy3DParms* copy, hipStream_t stream,
                                       hipStream_t for_null) {
  if (names_no_array(copy)) return hipMemcpy3DAsync(copy, chosen(stream, for_null));
  return status_of(__func__, [&] { copy_3d(*copy, chosen(stream, for_null)); });
}

hipError_t __hipimage_hipMemcpy2DToArray(hipArray_t to, size_t x, size_t y, const void* from,
                                         size_t pitch, size_t width, size_t height, hipMemcpyKind) {
  return status_of(__func__, [&] {
    copy_box<Part, Rows>(to, {x, y, 0}, pitched(from, pitch), {}, {width, height, 1});
  });
}

hipError_t __hipimage_hipMemcpy2DToArrayAsync(hipArray_t to, size_t x, size_t y, const void* from,
                                              size_t pitch, size_t width, size_t height,
                                              hipMemcpyKind, hipStream_t stream,
                                              hipStream_t for_null) {
  return status_of(__func__, [&] {
    copy_box<Part, Rows>(to, {x, y, 0}, pitched(from, pitch), {}, {width, height, 1},
                         chosen(stream, for_null));
  });
}

hipError_t __hipimage_hipMemcpy2DFromArray(void* to, size_t pitch, hipArray_const_t from, size_t x,
                                           size_t y, size_t width, size_t height, hipMemcpyKind) {
  return status_of(__func__, [&] {
    copy_box<Rows, Part>(pitched(to, pitch), {}, from, {x, y, 0}, {width, height, 1});
  });
}

hipError_t __hipimage_hipMemcpy2DFromArrayAsync(void* to, size_t pitch, hipArray_const_t from,
                                                size_t x, size_t y, size_t width, size_t height,
                                                hipMemcpyKind, hipStream_t stream,
                                                hipStream_t for_null) {
  return status_of(__func__, [&] {
    copy_box<Rows, Part>(pitched(to, pitch), {}, from, {x, y, 0}, {width, height, 1},
                         chosen(stream, for_null));
  });
}

hipError_t __hipimage_hipMemcpy2DArrayToArray(hipArray_t to, size_t to_x, size_t to_y,
                                              hipArray_const_t from, size_t from_x, size_t from_y,
                                              size_t width, size_t height, hipMemcpyKind) {
  return status_of(__func__, [&] {
    copy_box<Part, Part>(to, {to_x, to_y, 0}, from, {from_x, from_y, 0}, {width, height, 1});
  });
}

hipError_t __hipimage_hipMemcpyToArray(hipArray_t to, size_t x, size_t y, const void* from,
                                       size_t bytes, hipMemcpyKind) {
  return status_of(__func__, [&] { copy_run(true, to, {x, y, 0}, from, bytes); });
}

hipError_t __hipimage_hipMemcpyFromArray(void* to, hipArray_const_t from, size_t x, size_t y,
                                         size_t bytes, hipMemcpyKind) {
  return status_of(__func__, [&] { copy_run(false, from, {x, y, 0}, to, bytes); });
}

hipError_t __hipimage_hipMemcpyHtoA(hipArray_t to, size_t x, const void* from, size_t bytes) {
  return status_of(__func__, [&] { copy_run(true, to, {x, 0, 0}, from, bytes); });
}

hipError_t __hipimage_hipMemcpyAtoH(void* to, hipArray_const_t from, size_t x, size_t bytes) {
  return status_of(__func__, [&] { copy_run(false, from, {x, 0, 0}, to, bytes); });
}

hipError_t __hipimage_hipMemcpyHtoAAsync(hipArray_t to, size_t x, const void* from, size_t bytes,
                                         hipStream_t stream, hipStream_t for_null) {
  return status_of(__func__,
                   [&] { copy_run(true, to, {x, 0, 0}, from, bytes, chosen(stream, for_null)); });
}

hipError_t __hipimage_hipMemcpyAtoHAsync(void* to, hipArray_const_t from, size_t x, size_t bytes,
                                         hipStream_t stream, hipStream_t for_null) {
  return status_of(__func__,
                   [&] { copy_run(false, from, {x, 0, 0}, to, bytes, chosen(stream, for_null)); });
}

hipError_t __hipimage_hipMemcpyParam2D(const hip_Memcpy2D* copy) {
  if (hipError_t status = refuse_arrays(__func__, copy)) return status;
  return hipMemcpyParam2D(copy);
}

hipError_t __hipimage_hipMemcpyParam2DAsync(const hip_Memcpy2D* copy, hipStream_t stream,
                                            hipStream_t for_null) {
  if (hipError_t status = refuse_arrays(__func__, copy)) return status;
  return hipMemcpyParam2DAsync(copy, chosen(stream, for_null));
}

hipError_t __hipimage_hipDrvMemcpy3D(const HIP_MEMCPY3D* copy) {
  if (hipError_t status = refuse_arrays(__func__, copy)) return status;
  return hipDrvMemcpy3D(copy);
}

hipError_t __hipimage_hipDrvMemcpy3DAsync(const HIP_MEMCPY3D* copy, hipStream_t stream,
                                          hipStream_t for_null) {
  if (hipError_t status = refuse_arrays(__func__, copy)) return status;
  return hipDrvMemcpy3DAsync(copy, chosen(stream, for_null));
}

hipError_t __hipimage_hipGraphAddMemcpyNode(hipGraphNode_t* node, hipGraph_t graph,
                                            const hipGraphNode_t* earlier, size_t earlier_count,
                                            const hipMemcpy3DParms* copy) {
  if (hipError_t status = refuse_arrays(__func__, copy)) return status;
  return hipGraphAddMemcpyNode(node, graph, earlier, earlier_count, copy);
}
