// HIP's descriptions of texels, as Formats.
#pragma once

#include <hip/hip_runtime_api.h>

#include <hipimage/format.hpp>

namespace hipimage::detail::drop_in {

// These throw for what hipimage has no Format for.
Format format_of(const hipChannelFormatDesc& channels);
Format format_of(hipResourceViewFormat format);
// The driver-style functions name a channel's type, and count the channels.
struct DriverFormat {
  hipArray_Format type;
  unsigned channels;
};
hipChannelFormatDesc channels_of(DriverFormat format);
DriverFormat driver_format_of(const hipChannelFormatDesc& channels);

// The format in which a texture reads texels of the `stored` one.
Format read_format(Format stored, const hipTextureDesc& desc);
// The same channels, as unsigned integers.
Format unsigned_format(Format format);

}  // namespace hipimage::detail::drop_in
