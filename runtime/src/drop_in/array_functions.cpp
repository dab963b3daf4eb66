// The functions that make, describe and free arrays, in both of HIP's styles.
#include "device.hpp"
#include "drop_in/arrays.hpp"
#include "drop_in/hips_own.hpp"
#include "drop_in/sizes.hpp"

namespace hipimage::detail::drop_in {
namespace {

ArrayDesc desc_of(const HIP_ARRAY3D_DESCRIPTOR& desc) {
  return {channels_of({desc.Format, desc.NumChannels}),
          {desc.Width, desc.Height, desc.Depth},
          desc.Flags};
}

ArrayDesc desc_of(hipArray_const_t array) {
  require_handle(array);
  return array_of(array)->desc;
}

void create(hipArray_t* array, const ArrayDesc& desc) {
  hipArray_t& result = required(array, "the array");
  result = make_array(desc);
}

void create(hipMipmappedArray_t* array, const ArrayDesc& desc, unsigned levels) {
  hipMipmappedArray_t& result = required(array, "the array");
  result = make_mipmapped_array(desc, levels);
}

void free_array(hipArray_t array) {
  if (is_hips(array)) return check_hip(HIPS_OWN(hipFreeArray)(array), "free its own array");
  const std::shared_ptr<Array> found = all<Array>().find(array);
  if (!found) throw Refusal(hipErrorContextIsDestroyed, array, " is no array, or it was freed");
  // A level goes with its mipmapped array.
  if (found->is_level) return;
  all<Array>().remove(array);
  // HIP's waits for the device, as freeing the memory does unless an object holds on to it.
  if (found->memory.use_count() > 1) wait_for_device(found->view.device());
}

void free_array(hipMipmappedArray_t array) {
  if (array == nullptr) fail("the array is null");
  const auto whole = all<MipmappedArray>().find(array);
  if (!whole)
    throw Refusal(hipErrorContextIsDestroyed, array, " is no mipmapped array, or it was freed");
  all<MipmappedArray>().remove(array);
  for (hipArray_t level : whole->levels) all<Array>().remove(level);
}

void get_level(hipArray_t* array, hipMipmappedArray_const_t whole, unsigned level) {
  hipArray_t& result = required(array, "the array");
  require_handle(whole);
  const auto found = all<MipmappedArray>().get(whole);
  if (level >= found->levels.size()) {
    fail("the level is ", level, ", but must be from 0 to ", found->levels.size() - 1);
  }
  result = found->levels[level];
}

// hipArrayMemoryRequirements, which HIP has from version 7.
struct MemoryRequirements {
  size_t alignment, size;
};

}  // namespace
}  // namespace hipimage::detail::drop_in

using namespace hipimage;
using namespace hipimage::detail;
using namespace hipimage::detail::drop_in;

STAND_IN(hipMallocArray)(hipArray_t* array, const hipChannelFormatDesc* desc, size_t width,
                         size_t height, unsigned flags) {
  return status_of(__func__, [&] {
    create(array, {required(desc, "the channels"), {width, height, 0}, flags});
  });
}

STAND_IN(hipMalloc3DArray)(hipArray_t* array, const hipChannelFormatDesc* desc, hipExtent extent,
                           unsigned flags) {
  return status_of(__func__,
                   [&] { create(array, {required(desc, "the channels"), extent, flags}); });
}

STAND_IN(hipMallocMipmappedArray)(hipMipmappedArray_t* array, const hipChannelFormatDesc* desc,
                                  hipExtent extent, unsigned levels, unsigned flags) {
  return status_of(__func__,
                   [&] { create(array, {required(desc, "the channels"), extent, flags}, levels); });
}

STAND_IN(hipArrayCreate)(hipArray_t* array, const HIP_ARRAY_DESCRIPTOR* desc) {
  return status_of(__func__, [&] {
    const auto [width, height, type, channels] = required(desc, "the description");
    create(array, {channels_of({type, channels}), {width, height, 0}, 0});
  });
}

STAND_IN(hipArray3DCreate)(hipArray_t* array, const HIP_ARRAY3D_DESCRIPTOR* desc) {
  return status_of(__func__, [&] { create(array, desc_of(required(desc, "the description"))); });
}

STAND_IN(hipMipmappedArrayCreate)(hipMipmappedArray_t* array, const HIP_ARRAY3D_DESCRIPTOR* desc,
                                  unsigned levels) {
  return status_of(__func__,
                   [&] { create(array, desc_of(required(desc, "the description")), levels); });
}

STAND_IN(hipGetMipmappedArrayLevel)(hipArray_t* array, hipMipmappedArray_const_t whole,
                                    unsigned level) {
  return status_of(__func__, [&] { get_level(array, whole, level); });
}

STAND_IN(hipMipmappedArrayGetLevel)(hipArray_t* array, hipMipmappedArray_t whole, unsigned level) {
  return status_of(__func__, [&] { get_level(array, whole, level); });
}

STAND_IN(hipFreeArray)(hipArray_t array) {
  return array == nullptr ? hipSuccess : status_of(__func__, [&] { free_array(array); });
}

STAND_IN(hipArrayDestroy)(hipArray_t array) {
  return status_of(__func__,
                   [&] { array == nullptr ? fail("the array is null") : free_array(array); });
}

STAND_IN(hipFreeMipmappedArray)(hipMipmappedArray_t array) {
  return array == nullptr ? hipSuccess : status_of(__func__, [&] { free_array(array); });
}

STAND_IN(hipMipmappedArrayDestroy)(hipMipmappedArray_t array) {
  return status_of(__func__, [&] { free_array(array); });
}

STAND_IN(hipArrayGetInfo)(hipChannelFormatDesc* channels, hipExtent* extent, unsigned* flags,
                          hipArray_t array) {
  return status_of(__func__, [&] {
    const ArrayDesc desc = desc_of(array);
    if (channels != nullptr) *channels = desc.channels;
    if (extent != nullptr) *extent = desc.extent;
    if (flags != nullptr) *flags = desc.flags;
  });
}

STAND_IN(hipGetChannelDesc)(hipChannelFormatDesc* channels, hipArray_const_t array) {
  return status_of(__func__, [&] {
    hipChannelFormatDesc& result = required(channels, "the channels");
    result = desc_of(array).channels;
  });
}

STAND_IN(hipArrayGetDescriptor)(HIP_ARRAY_DESCRIPTOR* result, hipArray_t array) {
  return status_of(__func__, [&] {
    const ArrayDesc desc = desc_of(array);
    const auto [type, channels] = driver_format_of(desc.channels);
    required(result, "the description") = {desc.extent.width, desc.extent.height, type, channels};
  });
}

STAND_IN(hipArray3DGetDescriptor)(HIP_ARRAY3D_DESCRIPTOR* result, hipArray_t array) {
  return status_of(__func__, [&] {
    const ArrayDesc desc = desc_of(array);
    const auto [width, height, depth] = desc.extent;
    const auto [type, channels] = driver_format_of(desc.channels);
    required(result, "the description") = {width, height, depth, type, channels, desc.flags};
  });
}

STAND_IN(hipMipmappedArrayGetMemoryRequirements)(MemoryRequirements* result,
                                                 hipMipmappedArray_t array, int /*device*/) {
  return status_of(__func__, [&] {
    MemoryRequirements& needs = required(result, "the requirements");
    require_handle(array);
    const Surface surface = all<MipmappedArray>().get(array)->view.detail_view().surface;
    const Plan plan =
        plan_image(surface.generation, surface.desc, widest_limits(surface.generation));
    needs = {plan.alignment, plan.surface.size_bytes};
  });
}

STAND_IN(hipMemMapArrayAsync)(void* /*mappings*/, unsigned /*count*/, hipStream_t /*stream*/) {
  return status_of(__func__, [] {
    fail_with(ErrorKind::Unsupported,
              "there are no sparse arrays; an array has its memory from the start");
  });
}
