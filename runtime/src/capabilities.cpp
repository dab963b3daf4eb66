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
  detail::checked_format(format);
  using Traits = detail::FormatTraits;
  const Traits traits = Traits::of(format);
  return {true,
          traits.can(Traits::Store),
          traits.can(Traits::Filter),
          traits.can(Traits::Compare),
          traits.can(Traits::Atomic),
          traits.can(Traits::Multisample),
          traits.can(Traits::Buffer)};
}

}  // namespace hipimage
