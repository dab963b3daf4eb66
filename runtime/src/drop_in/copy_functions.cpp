// The functions that copy texels. Those that name no array are HIP's own.
#include <algorithm>
#include "drop_in/arrays.hpp"
#include "drop_in/copy_descriptions.hpp"
#include "drop_in/hips_own.hpp"

namespace hipimage::detail::drop_in {
namespace {

enum class Direction { ToArray, FromArray };

void copy_rows(Direction direction, hipArray_const_t array, hipPos at, const Side& memory,
               hipExtent size, Stream stream = {}) {
  const Side own = in_array(array, at);
  run(direction == Direction::ToArray ? Copy{own, memory, size} : Copy{memory, own, size}, stream);
}

void copy_2d(Direction direction, hipArray_const_t array, hipPos at, const Side& memory,
             hipExtent size, Stream stream = {}) {
  if (size.width != 0 && size.height != 0) require_handle(array);
  copy_rows(direction, array, at, memory, size, stream);
}

// Bytes that run on from row to row are the rest of one row, whole rows, and the start of another.
void copy_run(Direction direction, hipArray_const_t array, hipPos at, const void* memory,
              size_t bytes, Stream stream = {}) {
  const ImageView view = array_of(array)->view;
  const size_t texel = format_info(view.format()).bytes;
  const size_t row = view.width() * texel, rows = view.height();
  if (at.x >= row || at.y >= rows || bytes > (rows - at.y) * row - at.x || bytes % texel != 0) {
    fail(bytes, " bytes from byte ", at.x, " of row ", at.y, " are not whole texels within ", rows,
         " rows of ", row, " bytes");
  }
  Side rest = in_memory(memory, row);
  for (size_t& done = rest.at.x; done < bytes;) {
    const size_t width = std::min(row - at.x, bytes - done);
    const hipExtent size = {width, width == row ? (bytes - done) / row : 1, 1};
    copy_rows(direction, array, at, rest, size, stream);
    done += width * size.height;
    at = {0, at.y + size.height, 0};
  }
}

// `own` is HIP's function, which also takes `queue`: a stream, or nothing.
template <class... Queue>
hipError_t copy_any(const char* function, HipFunction own, const hipMemcpy3DParms* copy,
                    Queue... queue) {
  if (copy == nullptr || !names_array(*copy)) return own(copy, queue...);
  return status_of(function, [&] { run(copy_of(*copy), queue...); });
}

template <class... Queue>
hipError_t copy_any(const char* function, HipFunction own, const HIP_MEMCPY3D* copy,
                    Queue... queue) {
  if (copy == nullptr) return own(copy, queue...);
  const DriverCopy read = driver_copy_of(*copy);
  if (!names_array(read)) return kHasDriverCopy ? own(&read, queue...) : own(copy, queue...);
  return status_of(function, [&] { run(copy_of(read), queue...); });
}

template <class... Queue>
hipError_t copy_any(const char* function, HipFunction own, const hip_Memcpy2D* copy,
                    Queue... queue) {
  if (copy == nullptr) return own(copy, queue...);
  if (const DriverCopy read = driver_copy_of(*copy); names_array(read)) {
    return status_of(function, [&] { run(copy_of(read), queue...); });
  }
  const hip_Memcpy2D converted = for_hip(*copy);
  return own(&converted, queue...);
}

template <class... Queue>
hipError_t copy_any(const char* function, HipFunction own, const PeerCopy* copy, Queue... queue) {
  if (copy == nullptr || !names_array(parameters_of(*copy))) return own(copy, queue...);
  return status_of(function, [&] { run(copy_of(parameters_of(*copy)), queue...); });
}

constexpr Direction kTo = Direction::ToArray, kFrom = Direction::FromArray;

}  // namespace
}  // namespace hipimage::detail::drop_in

using namespace hipimage::detail;
using namespace hipimage::detail::drop_in;

STAND_IN(hipMemcpy3D)(const hipMemcpy3DParms* copy) {
  return copy_any(__func__, HIPS_OWN(hipMemcpy3D), copy);
}

STAND_IN(hipMemcpy3DAsync_v2)(const hipMemcpy3DParms* copy, hipStream_t stream) {
  return copy_any(__func__, HIPS_OWN(hipMemcpy3DAsync), copy, stream);
}

STAND_IN(hipDrvMemcpy3D)(const HIP_MEMCPY3D* copy) {
  return copy_any(__func__, HIPS_OWN(hipDrvMemcpy3D), copy);
}

STAND_IN(hipDrvMemcpy3DAsync_v2)(const HIP_MEMCPY3D* copy, hipStream_t stream) {
  return copy_any(__func__, HIPS_OWN(hipDrvMemcpy3DAsync), copy, stream);
}

STAND_IN(hipMemcpyParam2D)(const hip_Memcpy2D* copy) {
  return copy_any(__func__, HIPS_OWN(hipMemcpyParam2D), copy);
}

STAND_IN(hipDrvMemcpy2DUnaligned)(const hip_Memcpy2D* copy) {
  return copy_any(__func__, HIPS_OWN(hipDrvMemcpy2DUnaligned), copy);
}

STAND_IN(hipMemcpyParam2DAsync_v2)(const hip_Memcpy2D* copy, hipStream_t stream) {
  return copy_any(__func__, HIPS_OWN(hipMemcpyParam2DAsync), copy, stream);
}

STAND_IN(hipMemcpy3DPeer)(const PeerCopy* copy) {
  return copy_any(__func__, HIPS_OWN(hipMemcpy3DPeer), copy);
}

STAND_IN(hipMemcpy3DPeerAsync)(const PeerCopy* copy, hipStream_t stream) {
  return copy_any(__func__, HIPS_OWN(hipMemcpy3DPeerAsync), copy, stream);
}

STAND_IN(hipMemcpy3DBatchAsync)(size_t count, const BatchCopy* copies, size_t* failed,
                                unsigned long long flags, hipStream_t stream) {
  const HipFunction own = HIPS_OWN(hipMemcpy3DBatchAsync);
  const auto is_ours = [](const BatchCopy& copy) { return names_array(copy); };
  if (copies == nullptr || flags != 0 || std::none_of(copies, copies + count, is_ours)) {
    return own(count, copies, failed, flags, stream);
  }
  size_t unused = 0, &index = failed != nullptr ? *failed : unused;
  for (size_t i = 0; i < count; ++i) {
    const hipError_t status =
        is_ours(copies[i])
            ? status_of(__func__, [&] { run(copy_of(parameters_of(copies[i])), stream); })
            : own(size_t{1}, &copies[i], &unused, flags, stream);
    index = status == hipSuccess ? SIZE_MAX : i;
    if (status != hipSuccess) return status;
  }
  return hipSuccess;
}

STAND_IN(hipMemcpy2DToArray)(hipArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                             size_t width, size_t height, hipMemcpyKind) {
  return status_of(
      __func__, [&] { copy_2d(kTo, to, {x, y, 0}, in_memory(from, pitch), {width, height, 1}); });
}

STAND_IN(hipMemcpy2DToArrayAsync_v2)(hipArray_t to, size_t x, size_t y, const void* from,
                                     size_t pitch, size_t width, size_t height, hipMemcpyKind,
                                     hipStream_t stream) {
  return status_of(__func__, [&] {
    copy_2d(kTo, to, {x, y, 0}, in_memory(from, pitch), {width, height, 1}, stream);
  });
}

STAND_IN(hipMemcpy2DFromArray)(void* to, size_t pitch, hipArray_const_t from, size_t x, size_t y,
                               size_t width, size_t height, hipMemcpyKind) {
  return status_of(
      __func__, [&] { copy_2d(kFrom, from, {x, y, 0}, in_memory(to, pitch), {width, height, 1}); });
}

STAND_IN(hipMemcpy2DFromArrayAsync_v2)(void* to, size_t pitch, hipArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height, hipMemcpyKind,
                                       hipStream_t stream) {
  return status_of(__func__, [&] {
    copy_2d(kFrom, from, {x, y, 0}, in_memory(to, pitch), {width, height, 1}, stream);
  });
}

STAND_IN(hipMemcpy2DArrayToArray)(hipArray_t to, size_t to_x, size_t to_y, hipArray_const_t from,
                                  size_t from_x, size_t from_y, size_t width, size_t height,
                                  hipMemcpyKind) {
  return status_of(__func__, [&] {
    if (width != 0 && height != 0) require_handle(from);
    copy_2d(kTo, to, {to_x, to_y, 0}, in_array(from, {from_x, from_y, 0}), {width, height, 1});
  });
}

STAND_IN(hipMemcpyAtoA)(hipArray_t to, size_t to_x, hipArray_t from, size_t from_x, size_t bytes) {
  return status_of(__func__, [&] {
    if (to == nullptr || from == nullptr) fail("an array is null");
    run({in_array(to, {to_x, 0, 0}), in_array(from, {from_x, 0, 0}), {bytes, 1, 1}});
  });
}

STAND_IN(hipMemcpyToArray)(hipArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                           hipMemcpyKind) {
  return status_of(__func__, [&] { copy_run(kTo, to, {x, y, 0}, from, bytes); });
}

STAND_IN(hipMemcpyFromArray)(void* to, hipArray_const_t from, size_t x, size_t y, size_t bytes,
                             hipMemcpyKind) {
  return status_of(__func__, [&] { copy_run(kFrom, from, {x, y, 0}, to, bytes); });
}

STAND_IN(hipMemcpyHtoA)(hipArray_t to, size_t x, const void* from, size_t bytes) {
  return status_of(__func__, [&] { copy_run(kTo, to, {x, 0, 0}, from, bytes); });
}

STAND_IN(hipMemcpyDtoA)(hipArray_t to, size_t x, hipDeviceptr_t from, size_t bytes) {
  return status_of(__func__, [&] { copy_run(kTo, to, {x, 0, 0}, from, bytes); });
}

STAND_IN(hipMemcpyAtoH)(void* to, hipArray_t from, size_t x, size_t bytes) {
  return status_of(__func__, [&] { copy_run(kFrom, from, {x, 0, 0}, to, bytes); });
}

STAND_IN(hipMemcpyAtoD)(hipDeviceptr_t to, hipArray_t from, size_t x, size_t bytes) {
  return status_of(__func__, [&] { copy_run(kFrom, from, {x, 0, 0}, to, bytes); });
}

STAND_IN(hipMemcpyHtoAAsync_v2)(hipArray_t to, size_t x, const void* from, size_t bytes,
                                hipStream_t stream) {
  return status_of(__func__, [&] { copy_run(kTo, to, {x, 0, 0}, from, bytes, stream); });
}

STAND_IN(hipMemcpyAtoHAsync_v2)(void* to, hipArray_t from, size_t x, size_t bytes,
                                hipStream_t stream) {
  return status_of(__func__, [&] { copy_run(kFrom, from, {x, 0, 0}, to, bytes, stream); });
}
