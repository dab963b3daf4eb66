#include "frame.hpp"

#include <algorithm>
#include <cstring>

namespace samples {
namespace {

Frame read_frame(const std::vector<std::string>& files, Content content) {
  if (files.size() != 2 && files.size() != 4 && files.size() != 8) {
    throw std::runtime_error("a frame takes 2, 4 or 8 files, one for each sample, but got " +
                             std::to_string(files.size()));
  }
  Frame frame;
  for (const std::string& file : files) {
    frame.samples.push_back(read_picture(file, content));
    const Picture &first = frame.samples.front(), &picture = frame.samples.back();
    // A PNG's values are usually sRGB and an EXR's linear, so they cannot be averaged together.
    if (picture.width != first.width || picture.height != first.height ||
        picture.is_float() != first.is_float()) {
      throw std::runtime_error(file + " is " + picture.describe() + ", but " + files[0] + " is " +
                               first.describe() +
                               "; a frame's files need one size and one file type");
    }
  }
  return frame;
}

Frame converted(Frame frame, Format format) {
  for (Picture& picture : frame.samples) picture = convert(picture, format);
  return frame;
}

}  // namespace

std::vector<unsigned char> Frame::interleaved() const {
  size_t pixel_bytes = samples[0].pixel_bytes(), plane_bytes = samples[0].bytes.size();
  std::vector<unsigned char> texels(plane_bytes * samples.size());
  unsigned char* next = texels.data();
  for (size_t offset = 0; offset < plane_bytes; offset += pixel_bytes) {
    for (const Picture& picture : samples) {
      std::memcpy(next, &picture.bytes[offset], pixel_bytes);
      next += pixel_bytes;
    }
  }
  return texels;
}

Frame read_color_frame(const std::vector<std::string>& files) {
  Frame frame = read_frame(files, Content::Color);
  auto deep = [](const Picture& picture) { return picture.format == Format::Rgba16Unorm; };
  Format format = frame.samples[0].is_float() ? Format::Rgba32Float
                  : std::any_of(frame.samples.begin(), frame.samples.end(), deep)
                      ? Format::Rgba16Unorm
                      : Format::Rgba8Unorm;
  return converted(std::move(frame), format);
}

Frame read_depth_frame(const std::vector<std::string>& files) {
  return converted(read_frame(files, Content::Depth), Format::R32Float);
}

}  // namespace samples
