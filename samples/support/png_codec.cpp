#include <png.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "picture_codecs.hpp"

namespace samples {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

File open(const std::filesystem::path& path, const char* mode) {
  File file(std::fopen(path.c_str(), mode), std::fclose);
  if (!file) throw std::runtime_error(std::strerror(errno));
  return file;
}

[[noreturn]] void on_read_error(png_structp, png_const_charp message) {
  throw std::runtime_error(std::string("the PNG is truncated or damaged (") + message + ")");
}

[[noreturn]] void on_write_error(png_structp, png_const_charp message) {
  throw std::runtime_error(message);
}

void on_warning(png_structp, png_const_charp) {}

std::vector<png_bytep> rows_of(const Picture& picture) {
  std::vector<png_bytep> rows(picture.height);
  for (int y = 0; y < picture.height; ++y) {
    rows[y] = const_cast<png_bytep>(&picture.bytes[picture.pixel_bytes() * picture.width * y]);
  }
  return rows;
}

}  // namespace

// libpng's simplified interface would apply gamma. We want the stored values.
Picture decode_png(const std::filesystem::path& file) {
  struct Reader {
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, on_read_error, on_warning);
    png_infop info = png_create_info_struct(png);
    ~Reader() { png_destroy_read_struct(&png, &info, nullptr); }
  } reader;
  auto& [png, info] = reader;
  File in = open(file, "rb");
  png_init_io(png, in.get());
  png_read_info(png, info);
  Picture picture(png_get_bit_depth(png, info) == 16 ? Format::Rgba16Unorm : Format::Rgba8Unorm,
                  int(png_get_image_width(png, info)), int(png_get_image_height(png, info)));
  png_set_expand(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
  png_set_swap(png);
  png_set_interlace_handling(png);
  png_read_update_info(png, info);
  png_read_image(png, rows_of(picture).data());
  return picture;
}

void encode_png(const std::filesystem::path& file, const Picture& picture) {
  struct Writer {
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, on_write_error, on_warning);
    png_infop info = png_create_info_struct(png);
    ~Writer() { png_destroy_write_struct(&png, &info); }
  } writer;
  auto& [png, info] = writer;
  File out = open(file, "wb");
  png_init_io(png, out.get());
  png_set_compression_level(png, 3);
  png_set_IHDR(png, info, picture.width, picture.height, format_info(picture.format).bits[0],
               PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
               PNG_FILTER_TYPE_DEFAULT);
  png_write_info(png, info);
  png_set_swap(png);
  png_write_image(png, rows_of(picture).data());
  png_write_end(png, info);
  if (std::fflush(out.get()) != 0) throw std::runtime_error(std::strerror(errno));
}

}  // namespace samples
