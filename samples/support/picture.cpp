#include "picture.hpp"

#include <cerrno>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <fstream>

#include "picture_codecs.hpp"

namespace samples {
namespace {

template <class Channel>
constexpr float kFullScale = std::is_integral_v<Channel> ? std::numeric_limits<Channel>::max() : 1;

template <class Channel>
Rgba unpack(const unsigned char* pixel) {
  Channel channels[4];
  std::memcpy(channels, pixel, sizeof channels);
  Rgba color;
  for (int c = 0; c < 4; ++c) color[c] = float(channels[c]) / kFullScale<Channel>;
  return color;
}

template <class Channel>
void pack(const Rgba& color, unsigned char* pixel) {
  Channel channels[4];
  for (int c = 0; c < 4; ++c) {
    channels[c] =
        Channel(std::lrint(std::fmin(std::fmax(color[c], 0.0F), 1.0F) * kFullScale<Channel>));
  }
  std::memcpy(pixel, channels, sizeof channels);
}

float encode_srgb(float light) {
  return light <= 0.0031308F ? 12.92F * light : 1.055F * std::pow(light, 1 / 2.4F) - 0.055F;
}

template <class Action>
auto naming_file(const std::filesystem::path& file, Action action) {
  try {
    return action();
  } catch (const std::exception& error) {
    throw std::runtime_error(file.string() + ": " + error.what());
  }
}

}  // namespace

Picture::Picture(Format format, int width, int height)
    : format(format), width(width), height(height) {
  // A damaged header must not claim all of the machine's memory.
  constexpr int kMostSize = 16384;
  if (width < 1 || height < 1 || width > kMostSize || height > kMostSize) {
    throw std::runtime_error("the picture is " + describe() + ", but each side must be from 1 to " +
                             std::to_string(kMostSize));
  }
  bytes.resize(pixel_bytes() * width * height);
}

Rgba Picture::at(int x, int y) const {
  const unsigned char* pixel = &bytes[(size_t(y) * width + x) * pixel_bytes()];
  if (format == Format::Rgba8Unorm) return unpack<uint8_t>(pixel);
  if (format == Format::Rgba16Unorm) return unpack<uint16_t>(pixel);
  if (format == Format::Rgba32Float) return unpack<float>(pixel);
  float grey;
  std::memcpy(&grey, pixel, sizeof grey);
  return {grey, grey, grey, 1};
}

void Picture::set(int x, int y, const Rgba& color) {
  unsigned char* pixel = &bytes[(size_t(y) * width + x) * pixel_bytes()];
  if (is_float()) {
    std::memcpy(pixel, color.data(), pixel_bytes());
  } else if (format == Format::Rgba8Unorm) {
    pack<uint8_t>(color, pixel);
  } else {
    pack<uint16_t>(color, pixel);
  }
}

std::string Picture::describe() const {
  return std::to_string(width) + "x" + std::to_string(height) + " " + format_info(format).name;
}

Picture paint(Format format, int width, int height, const Painter& painter) {
  Picture picture(format, width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) picture.set(x, y, painter(x, y));
  }
  return picture;
}

double largest_difference(const Picture& picture, const Painter& expected) {
  double largest = 0;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      Rgba ours = picture.at(x, y), theirs = expected(x, y);
      for (int c = 0; c < 4; ++c) {
        if (ours[c] == theirs[c] || (std::isnan(ours[c]) && std::isnan(theirs[c]))) continue;
        double difference =
            std::fabs(double(ours[c]) - theirs[c]) / std::fmax(1, std::fabs(theirs[c]));
        largest = std::isnan(difference) ? INFINITY : std::max(largest, difference);
      }
    }
  }
  return largest;
}

Picture convert(const Picture& picture, Format format) {
  if (picture.format == format) return picture;
  return paint(format, picture.width, picture.height,
               [&](int x, int y) { return picture.at(x, y); });
}

Picture for_display(const Picture& picture) {
  if (!picture.is_float()) return convert(picture, Format::Rgba8Unorm);
  return paint(Format::Rgba8Unorm, picture.width, picture.height, [&](int x, int y) {
    Rgba c = picture.at(x, y);
    return Rgba{encode_srgb(c[0]), encode_srgb(c[1]), encode_srgb(c[2]), c[3]};
  });
}

Picture read_picture(const std::filesystem::path& file, Content content) {
  return naming_file(file, [&] {
    std::ifstream in(file, std::ios::binary);
    if (!in) throw std::runtime_error(std::strerror(errno));
    std::string magic(4, '\0');
    in.read(magic.data(), 4);
    if (magic == "\x89PNG") return decode_png(file);
    if (magic == "\x76\x2f\x31\x01") return decode_exr(file, content);
    throw std::runtime_error("this is neither a PNG nor an EXR file");
  });
}

void write_png(const std::filesystem::path& file, const Picture& picture) {
  naming_file(file, [&] { encode_png(file, picture.is_float() ? for_display(picture) : picture); });
}

void write_exr(const std::filesystem::path& file, const Picture& picture) {
  naming_file(file, [&] {
    encode_exr(file, picture.is_float() ? picture : convert(picture, Format::Rgba32Float));
  });
}

}  // namespace samples
