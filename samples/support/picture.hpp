// Pictures in memory, and as PNG and EXR files.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <hipimage/format.hpp>

namespace samples {

using hipimage::Format;
using Rgba = std::array<float, 4>;

// Its format is Rgba8Unorm, Rgba16Unorm, Rgba32Float or R32Float.
struct Picture {
  Picture(Format format, int width, int height);

  // One channel reads as grey.
  Rgba at(int x, int y) const;
  void set(int x, int y, const Rgba& color);

  bool is_float() const { return format == Format::Rgba32Float || format == Format::R32Float; }
  size_t pixel_bytes() const { return hipimage::format_info(format).bytes; }
  std::string describe() const;

  Format format;
  int width, height;
  std::vector<unsigned char> bytes;
};

// An EXR may hold both, in different layers or parts.
enum class Content { Color, Depth };

// Any PNG or EXR, told apart by its first bytes. Errors name the file.
Picture read_picture(const std::filesystem::path& file, Content content = Content::Color);

// A float picture is taken as linear light, and written as 8-bit sRGB.
void write_png(const std::filesystem::path& file, const Picture& picture);
void write_exr(const std::filesystem::path& file, const Picture& picture);

using Painter = std::function<Rgba(int x, int y)>;
Picture paint(Format format, int width, int height, const Painter& painter);

// In any channel. Above 1 it is relative, and a NaN on one side alone makes it infinite.
double largest_difference(const Picture& picture, const Painter& expected);

Picture convert(const Picture& picture, Format format);
// What a screen should show: Rgba8Unorm, with a float picture encoded as sRGB.
Picture for_display(const Picture& picture);

}  // namespace samples
