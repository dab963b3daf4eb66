// A multisampled frame, read from one picture file for each sample.
#pragma once

#include "picture.hpp"

namespace samples {

struct Frame {
  std::vector<Picture> samples;  // all of one size and format

  // In the order that Image::upload takes: row, pixel, sample, channel.
  std::vector<unsigned char> interleaved() const;
};

// Errors name the files that do not belong together.
Frame read_color_frame(const std::vector<std::string>& files);
// Takes each file's depth, or the first channel of a plain picture.
Frame read_depth_frame(const std::vector<std::string>& files);

}  // namespace samples
