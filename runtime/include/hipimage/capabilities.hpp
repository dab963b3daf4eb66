// What a device can do with images.
#pragma once

#include <cstddef>
#include <vector>

#include <hipimage/detail/export.hpp>
#include <hipimage/detail/format_traits.hpp>
#include <hipimage/format.hpp>

namespace hipimage {

inline constexpr int kCurrentDevice = -1;

// Each is the largest value that works.
struct Limits {
  int size_1d;
  int size_2d;  // of each axis; also of cubes and multisampled images
  int size_3d;
  int layers;  // a cube takes six
  int samples;
  int buffer_texels;
  // For an ImageView with Layout::Native over the user's memory, in bytes.
  std::size_t address_alignment;
  std::size_t row_pitch_alignment;
};

struct FormatCapabilities {
  bool load;  // and nearest sampling, and gather
  bool store;
  bool filter;   // linear and anisotropic filtering, and generate_mips
  bool compare;  // sample_compare
  bool atomic;
  bool multisample;
  bool buffer;  // as an ImageBuffer
};

// Both throw if the device has no images that hipimage supports.
HIPIMAGE_EXPORT Limits limits(int device = kCurrentDevice);
HIPIMAGE_EXPORT FormatCapabilities capabilities(Format format, int device = kCurrentDevice);

namespace detail {

template <class Test>
std::vector<Format> formats_where(Test test) {
  std::vector<Format> formats;
  for (auto format = Format(1); format_info(format).bytes != 0;
       format = Format(unsigned(format) + 1)) {
    if (test(format)) formats.push_back(format);
  }
  return formats;
}

}  // namespace detail

// Those that an image of any shape and layout can have. The next two functions list the others.
inline std::vector<Format> all_formats() {
  return detail::formats_where(
      [](Format format) { return !is_compressed(format) && !detail::is_three_channel(format); });
}
inline std::vector<Format> compressed_formats() { return detail::formats_where(is_compressed); }
inline std::vector<Format> three_channel_formats() {
  return detail::formats_where(detail::is_three_channel);
}

}  // namespace hipimage
