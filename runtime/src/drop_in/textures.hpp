#pragma once

#include <hipimage/detail/drop_in/objects.hpp>

#include "drop_in/objects.hpp"

namespace hipimage::detail::drop_in {

// `stored_as` replaces the resource's own format, if it is given.
hipTextureObject_t make_texture(const hipResourceDesc& resource, const hipTextureDesc& desc,
                                const hipResourceViewDesc* resource_view,
                                Format stored_as = Format::Undefined);

TextureWords words_for(const TextureObject& texture);

// The three settings that the driver-style functions take as HIP_TRSF_ flags.
struct TextureFlags {
  hipTextureReadMode read_mode;
  int normalized, srgb;

  static TextureFlags of(unsigned bits) {
    return {(bits & HIP_TRSF_READ_AS_INTEGER) != 0 ? hipReadModeElementType
                                                   : hipReadModeNormalizedFloat,
            (bits & HIP_TRSF_NORMALIZED_COORDINATES) != 0, (bits & HIP_TRSF_SRGB) != 0};
  }

  unsigned bits() const {
    return (read_mode == hipReadModeElementType ? HIP_TRSF_READ_AS_INTEGER : 0) |
           (normalized != 0 ? HIP_TRSF_NORMALIZED_COORDINATES : 0) |
           (srgb != 0 ? HIP_TRSF_SRGB : 0);
  }
};

}  // namespace hipimage::detail::drop_in
