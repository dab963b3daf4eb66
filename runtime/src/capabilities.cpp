#include <hipimage/capabilities.hpp>

#include "device.hpp"
#include "surface/shapes.hpp"
#include "surface/surface.hpp"

namespace hipimage {

Limits limits(int device) {
  using namespace detail;
  return limits_of(generation_of(device == kCurrentDevice ? current_device() : device));
}

FormatCapabilities capabilities(Format format, int device) {
  // The supported generations agree on formats, so the device only has to be one of them.
  limits(device);
  FormatInfo info = detail::checked_format(format);
  bool integer = detail::is_integer(format);
  FormatCapabilities result = {};
  result.load = result.store = result.multisample = true;
  result.filter = !integer;
  result.compare = !integer && info.channels == 1;
  result.atomic = integer && info.channels == 1 && info.bytes == 4;
  result.buffer = detail::is_buffer_format(format);
  return result;
}

}  // namespace hipimage
