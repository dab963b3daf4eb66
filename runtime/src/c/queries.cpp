// The C interface's errors, version, formats and limits.
#include <cstdio>

#include <hipimage/capabilities.hpp>
#include <hipimage/format_numbers.hpp>

#include "c/boundary.hpp"

namespace hipimage::detail::c {
namespace {

// Of fixed size, so that a lack of memory can be reported.
thread_local char last_error[4096];

hipimageStatus_t status_of(const std::exception& exception) {
  if (dynamic_cast<const InvalidHandle*>(&exception)) return hipimageErrorInvalidHandle;
  if (dynamic_cast<const std::bad_alloc*>(&exception)) return hipimageErrorOutOfMemory;
  const auto* error = dynamic_cast<const Error*>(&exception);
  if (error == nullptr) return hipimageErrorInternal;
  switch (error->kind()) {
    case ErrorKind::InvalidArgument:
      return hipimageErrorInvalidArgument;
    case ErrorKind::Unsupported:
      return hipimageErrorUnsupported;
    case ErrorKind::OutOfMemory:
      return hipimageErrorOutOfMemory;
    case ErrorKind::BadCodeObject:
      return hipimageErrorBadCodeObject;
    case ErrorKind::Hip:
      return hipimageErrorHip;
  }
  return hipimageErrorInternal;
}

}  // namespace

hipimageStatus_t report(const char* function, const std::exception& error) noexcept {
  const auto* own = dynamic_cast<const Error*>(&error);
  std::snprintf(last_error, sizeof last_error, "%s: %s", function,
                own ? cause_of(*own) : error.what());
  return status_of(error);
}

}  // namespace hipimage::detail::c

using namespace hipimage;
using namespace detail::c;

const char* hipimageGetErrorName(hipimageStatus_t status) {
  constexpr const char* kNames[] = {
      "hipimageSuccess",          "hipimageErrorInvalidArgument", "hipimageErrorInvalidHandle",
      "hipimageErrorUnsupported", "hipimageErrorOutOfMemory",     "hipimageErrorBadCodeObject",
      "hipimageErrorHip",         "hipimageErrorInternal"};
  return size_t(status) < std::size(kNames) ? kNames[status] : "no hipimage status";
}

const char* hipimageGetLastErrorString() { return last_error; }

hipimageStatus_t hipimageGetVersion(int* version) {
  return guard(__func__, [&] { *required(version, "version") = HIPIMAGE_VERSION_NUMBER; });
}

hipimageStatus_t hipimageGetFormat(hipimageFormat_t* format, const char* name) {
  return guard(__func__, [&] {
    required(format, "format");
    std::string_view wanted = required(name, "name");
    const std::vector<Format> formats = detail::formats_where([](Format) { return true; });
    for (Format known : formats) {
      if (wanted != format_info(known).name) continue;
      *format = hipimageFormat_t(known);
      return;
    }
    detail::fail("there is no format `", name, "`; there are ", detail::comma_list(formats));
  });
}

static void give_format(hipimageFormat_t* result, Format format, const char* kind,
                        uint32_t number) {
  *required(result, "format") = hipimageFormat_t(format);
  if (format == Format::Undefined)
    detail::fail_with(ErrorKind::Unsupported, kind, ' ', number, " is no hipimage format");
}

hipimageStatus_t hipimageGetFormatFromVulkan(hipimageFormat_t* format, uint32_t number) {
  return guard(__func__,
               [&] { give_format(format, format_from_vulkan(number), "VkFormat", number); });
}

hipimageStatus_t hipimageGetFormatFromDxgi(hipimageFormat_t* format, uint32_t number) {
  return guard(__func__,
               [&] { give_format(format, format_from_dxgi(number), "DXGI_FORMAT", number); });
}

hipimageStatus_t hipimageGetFormatNumbers(uint32_t* vulkan, uint32_t* dxgi,
                                          hipimageFormat_t format) {
  return guard(__func__, [&] {
    if (format_info(Format(format)).bytes == 0)
      detail::fail("`format` is ", int(format), ", which names none");
    if (vulkan != nullptr) *vulkan = vulkan_number_of(Format(format));
    if (dxgi != nullptr) *dxgi = dxgi_number_of(Format(format));
  });
}

hipimageStatus_t hipimageGetFormatInfo(hipimageFormatInfo_t* info, hipimageFormat_t format,
                                       int device) {
  return guard(__func__, [&] {
    FormatInfo texel = format_info(Format(format));
    if (texel.bytes == 0) detail::fail("`format` is ", int(format), ", which names no format");
    FormatCapabilities can = capabilities(Format(format), device);
    write_struct(info, "info",
                 {0, texel.bytes, texel.channels, can.load, can.store, can.filter, can.compare,
                  can.atomic, can.multisample, can.buffer});
  });
}

hipimageStatus_t hipimageGetLimits(hipimageLimits_t* limits, int device) {
  return guard(__func__, [&] {
    Limits most = hipimage::limits(device);
    write_struct(limits, "limits",
                 {0, most.size_1d, most.size_2d, most.size_3d, most.layers, most.samples,
                  most.buffer_texels, int(most.address_alignment), int(most.row_pitch_alignment)});
  });
}
