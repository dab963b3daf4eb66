// Picture files as people have them, written here with the libraries' own interfaces.
#include "picture.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfTiledOutputFile.h>
#include <gtest/gtest.h>
#include <png.h>
#include <unistd.h>

#include <cfloat>
#include <cmath>
#include <deque>
#include <fstream>

namespace samples {
namespace {

class PictureFile : public testing::Test {
 protected:
  ~PictureFile() override { remove(file); }

  // Two rows of two pixels; the second row is given.
  Picture through_png(int color_type, int depth, std::vector<png_byte> row,
                      int interlace = PNG_INTERLACE_NONE, png_color_16* transparent = nullptr) {
    std::FILE* out = std::fopen(file.c_str(), "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, out);
    png_set_IHDR(png, info, 2, 2, depth, color_type, interlace, 0, 0);
    png_set_gAMA(png, info, 1.0);
    if (color_type == PNG_COLOR_TYPE_PALETTE) {
      png_color palette[] = {{0, 0, 0}, {255, 51, 0}};
      png_byte alphas[] = {255, 102};
      png_set_PLTE(png, info, palette, 2);
      png_set_tRNS(png, info, alphas, 2, nullptr);
    }
    if (transparent != nullptr) png_set_tRNS(png, info, nullptr, 0, transparent);
    std::vector<png_byte> zeros(row.size());
    png_bytep rows[] = {zeros.data(), row.data()};
    png_write_info(png, info);
    png_write_image(png, rows);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    std::fclose(out);
    return read_picture(file);
  }

  // One half-float pixel with these channels, which hold 1, 2, 3 and so on.
  Picture through_tiled_exr(const std::vector<std::string>& names,
                            Content content = Content::Color) {
    Imath::Box2i window({5, -3}, {5, -3});
    Imf::Header header(window, window);
    header.setTileDescription(Imf::TileDescription(16, 16));
    std::vector<half> values = {1, 2, 3, 4, 5};
    Imf::FrameBuffer buffer;
    for (size_t i = 0; i < names.size(); ++i) {
      header.channels().insert(names[i], Imf::Channel(Imf::HALF));
      buffer.insert(names[i], Imf::Slice::Make(Imf::HALF, &values[i], window));
    }
    {
      Imf::TiledOutputFile out(file.c_str(), header);
      out.setFrameBuffer(buffer);
      out.writeTile(0, 0);
    }
    return read_picture(file, content);
  }

  // Parts of one pixel, by name. Their channels hold 1, 2, 3 and so on through the file.
  void write_parts(const std::vector<std::pair<std::string, std::vector<std::string>>>& parts) {
    std::vector<Imf::Header> headers;
    std::vector<Imf::FrameBuffer> buffers;
    std::deque<float> values;
    for (const auto& [name, channels] : parts) {
      Imf::Header& header = headers.emplace_back(1, 1);
      header.setName(name);
      header.setType(Imf::SCANLINEIMAGE);
      Imf::FrameBuffer& buffer = buffers.emplace_back();
      for (const std::string& channel : channels) {
        header.channels().insert(channel, Imf::Channel(Imf::FLOAT));
        values.push_back(float(values.size() + 1));
        buffer.insert(channel, Imf::Slice::Make(Imf::FLOAT, &values.back(), header.dataWindow()));
      }
    }
    Imf::MultiPartOutputFile out(file.c_str(), headers.data(), int(headers.size()));
    for (int i = 0; i < out.parts(); ++i) {
      Imf::OutputPart part(out, i);
      part.setFrameBuffer(buffers[i]);
      part.writePixels(1);
    }
  }

  std::string error_of_reading(Content content = Content::Color) const {
    try {
      read_picture(file, content);
    } catch (const std::exception& error) {
      return error.what();
    }
    return "";
  }

  std::filesystem::path file = testing::TempDir() + "a picture " + std::to_string(getpid());
};

TEST_F(PictureFile, EveryKindOfPngGivesItsStoredValues) {
  EXPECT_EQ(through_png(PNG_COLOR_TYPE_GRAY, 1, {0x40}).at(1, 1), (Rgba{1, 1, 1, 1}));
  EXPECT_EQ(through_png(PNG_COLOR_TYPE_GRAY_ALPHA, 8, {0, 0, 51, 102}).at(1, 1),
            (Rgba{0.2F, 0.2F, 0.2F, 0.4F}));
  EXPECT_EQ(through_png(PNG_COLOR_TYPE_PALETTE, 8, {0, 1}).at(1, 1), (Rgba{1, 0.2F, 0, 0.4F}));
  EXPECT_EQ(
      through_png(PNG_COLOR_TYPE_RGB, 8, {0, 0, 0, 51, 102, 255}, PNG_INTERLACE_ADAM7).at(1, 1),
      (Rgba{0.2F, 0.4F, 1, 1}));
  Picture deep = through_png(PNG_COLOR_TYPE_GRAY, 16, {0, 0, 0x12, 0x34});
  EXPECT_EQ(deep.at(1, 1)[2], 0x1234 / 65535.0F);
  write_png(file, deep);
  EXPECT_EQ(read_picture(file).bytes, deep.bytes);
}

TEST_F(PictureFile, APngMayNameOneColourAsTransparent) {
  png_color_16 key = {0, 51, 102, 255, 0x1234};
  Picture color = through_png(PNG_COLOR_TYPE_RGB, 8, {51, 102, 0, 51, 102, 255}, 0, &key);
  EXPECT_EQ(color.at(0, 1), (Rgba{0.2F, 0.4F, 0, 1}));
  EXPECT_EQ(color.at(1, 1), (Rgba{0.2F, 0.4F, 1, 0}));
  Picture grey =
      through_png(PNG_COLOR_TYPE_GRAY, 16, {0x12, 0x35, 0x12, 0x34}, PNG_INTERLACE_ADAM7, &key);
  EXPECT_EQ(grey.at(0, 1)[3], 1);
  EXPECT_EQ(grey.at(1, 1)[3], 0);
  EXPECT_EQ(through_png(PNG_COLOR_TYPE_PALETTE, 2, {0x10}).at(1, 1), (Rgba{1, 0.2F, 0, 0.4F}));
}

TEST_F(PictureFile, AnExrIsItsDisplayWindow) {
  const Imath::Box2i shown({-2, 0}, {5, 3}), data({2, -2}, {7, 1});
  for (Imf::RgbaChannels channels : {Imf::WRITE_RGB, Imf::WRITE_YC, Imf::WRITE_Y}) {
    std::vector<Imf::Rgba> row(8, {0.5F, 0.25F, 1, 1});
    {
      Imf::RgbaOutputFile out(file.c_str(), shown, data, channels);
      out.setFrameBuffer(row.data(), 1, 0);
      out.writePixels(4);
    }
    Picture picture = read_picture(file);
    ASSERT_EQ(picture.width, 8);
    ASSERT_EQ(picture.height, 4);
    Rgba wanted = channels == Imf::WRITE_Y ? Rgba{0.357F, 0.357F, 0.357F} : Rgba{0.5F, 0.25F, 1};
    for (int c = 0; c < 3; ++c) EXPECT_NEAR(picture.at(4, 1)[c], wanted[c], 0.02) << channels;
    EXPECT_EQ(picture.at(3, 1)[0], 0);
    EXPECT_EQ(picture.at(4, 2)[0], 0);
  }
}

TEST_F(PictureFile, FloatsKeepTheirBitsInAnExr) {
  Picture picture(Format::Rgba32Float, 3, 2);
  picture.set(2, 1, {1e-9F, 1.0000001F, -1e9F, 0.5F});
  write_exr(file, picture);
  EXPECT_EQ(read_picture(file).bytes, picture.bytes);
}

TEST_F(PictureFile, ExrChannelsAreFoundByName) {
  EXPECT_EQ(through_tiled_exr({"R", "G", "B"}).at(0, 0), (Rgba{1, 2, 3, 1}));
  EXPECT_EQ(through_tiled_exr({"Z", "beauty.R", "beauty.G", "beauty.B", "beauty.A"}).at(0, 0),
            (Rgba{2, 3, 4, 5}));
  EXPECT_EQ(through_tiled_exr({"A", "Y"}).at(0, 0), (Rgba{2, 2, 2, 1}));
  EXPECT_EQ(through_tiled_exr({"Z"}).format, Format::R32Float);
  EXPECT_EQ(through_tiled_exr({"View.Diffuse.R", "View.Combined.R"}).at(0, 0), (Rgba{2, 0, 0, 1}));
  EXPECT_THROW(through_tiled_exr({"U", "V"}), std::runtime_error);
}

TEST_F(PictureFile, AnExrsDepthIsItsZ) {
  auto depth_of = [&](const std::vector<std::string>& names) {
    return through_tiled_exr(names, Content::Depth).at(0, 0)[0];
  };
  EXPECT_EQ(depth_of({"R", "G", "B", "A", "Z"}), 5);
  EXPECT_EQ(depth_of({"View.Combined.R", "View.Mist.Z", "View.Depth.Z"}), 3);
  EXPECT_EQ(depth_of({"R", "depth.Z"}), 2);
  EXPECT_EQ(depth_of({"R", "N.X", "N.Y", "N.Z", "depth.Z"}), 5);
  EXPECT_EQ(depth_of({"R", "P.x", "P.z", "depth.z"}), 4);
  EXPECT_EQ(depth_of({"View.Denoising Depth.Z", "View.Depth.Z", "View.Normal.Z"}), 2);
  EXPECT_EQ(depth_of({"Image.R", "Depth.V"}), 2);
  EXPECT_EQ(depth_of({"G", "R", "B"}), 2);
}

TEST_F(PictureFile, AnExrsPartsAreSearched) {
  write_parts({{"N.main", {"X", "Y", "Z"}},
               {"diffuse.main", {"R", "G", "B"}},
               {"rgba.main", {"R", "G", "B", "A"}},
               {"depth.main", {"Z"}}});
  EXPECT_EQ(read_picture(file).at(0, 0), (Rgba{7, 8, 9, 10}));
  EXPECT_EQ(read_picture(file, Content::Depth).at(0, 0)[0], 11);
  write_parts({{"ViewLayer.Combined", {"ViewLayer.Combined.R"}},
               {"ViewLayer.Mist", {"ViewLayer.Mist.Z"}},
               {"ViewLayer.Depth", {"ViewLayer.Depth.Z"}}});
  EXPECT_EQ(read_picture(file, Content::Depth).at(0, 0)[0], 3);
}

TEST_F(PictureFile, AnUnclearDepthIsAnErrorThatNamesTheCandidates) {
  auto end_of_error = [&] {
    const std::string error = error_of_reading(Content::Depth);
    return error.substr(error.rfind(". ") + 1);
  };
  write_parts({{"all", {"R", "Back.Depth.Z", "Front.Depth.Z", "Front.Mist.Z"}}});
  EXPECT_EQ(end_of_error(), " The candidates are Back.Depth.Z Front.Depth.Z");
  write_parts({{"depth.left", {"Z"}}, {"depth.right", {"Z"}}});
  EXPECT_EQ(end_of_error(), " The candidates are Z (part depth.left) Z (part depth.right)");
  write_parts({{"all", {"R", "N.X", "N.Z", "View.Mist.Z"}}});
  EXPECT_EQ(end_of_error(), " It has N.X N.Z R View.Mist.Z");
}

TEST(Pictures, HugeValuesSaturate) {
  Picture picture(Format::Rgba32Float, 2, 1);
  picture.set(0, 0, {FLT_MAX, INFINITY, NAN, 1e10F});
  picture.set(1, 0, {-FLT_MAX, -INFINITY, 0, NAN});
  for (const Picture& shown : {for_display(picture), convert(picture, Format::Rgba16Unorm)}) {
    EXPECT_EQ(shown.at(0, 0), (Rgba{1, 1, 0, 1}));
    EXPECT_EQ(shown.at(1, 0), (Rgba{0, 0, 0, 0}));
  }
  auto all = [](float value) { return [=](int, int) { return Rgba{value}; }; };
  EXPECT_EQ(largest_difference(paint(Format::Rgba32Float, 1, 1, all(FLT_MAX)), all(-FLT_MAX)), 2);
}

TEST(Pictures, ANanIsNoMatch) {
  const Picture zero(Format::Rgba32Float, 2, 1);
  EXPECT_EQ(largest_difference(zero, [](int x, int) { return Rgba{0, x == 0 ? NAN : 0.5F}; }),
            INFINITY);
  EXPECT_EQ(largest_difference(zero, [](int x, int) { return Rgba{0, 0, 0, 0.5F * float(x)}; }),
            0.5);
}

TEST_F(PictureFile, BadFilesAreNamed) {
  EXPECT_EQ(error_of_reading(), file.string() + ": No such file or directory");
  write_png(file, Picture(Format::Rgba8Unorm, 40, 40));
  resize_file(file, 50);
  EXPECT_EQ(error_of_reading().find(file.string() + ": the PNG is truncated"), 0U);
  write_exr(file, Picture(Format::Rgba32Float, 40, 40));
  resize_file(file, file_size(file) - 20);
  EXPECT_EQ(error_of_reading().find(file.string()), 0U);
}

}  // namespace
}  // namespace samples
