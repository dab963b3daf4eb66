// Three packed channels, grey sRGB, and conversion between formats.
#include <cmath>

#include "kernels.hpp"

namespace hipimage {
namespace {

ImageDesc plain(Format format, int width, int height) {
  return {format, width, height, 0, 0, 1, 1, false, Layout::Plain};
}

// The simulator stops at a read past the end of the allocation.
TEST(ThreeChannels, AreFilteredInPlaceAsTheirFourChannelCopyIs) {
  Random random(1);
  for (const Format format : three_channel_formats()) {
    const size_t texel = format_info(format).bytes, row = 7 * texel + texel / 3;
    const DeviceArray<char> memory(texel / 3 + 2 * row + 7 * texel);
    const ImageView image(plain(format, 7, 3), memory.data() + texel / 3, {row});
    const Image floats(plain(Format::Rgba32Float, 7, 3));
    std::vector<float> values(size_t{4} * 7 * 3);
    for (float& value : values) value = random.real(0, 1);
    floats.upload(values);
    convert(image, floats);
    convert(floats, image);
    const std::vector<float> stored = floats.download<float>();
    for (size_t i = 0; i < values.size(); ++i)
      ASSERT_NEAR(stored[i], i % 4 == 3 ? 1 : values[i], 0.005) << i;

    for (const Address address : {Address::ClampToEdge, Address::Repeat, Address::ClampToBorder}) {
      const Sampler sampler({random.pick({Filter::Nearest, Filter::Linear, Filter::Linear}),
                             Filter::Nearest, address});
      const Fours places = random_places(random, -0.2F, 1.2F);
      const Fours wanted = sample(Type::Float3, floats, sampler, places);
      for (const Type type : {Type::Exact, Type::Float3, Type::Float4}) {
        const Fours got = sample(type, image, sampler, places);
        for (size_t i = 0; i < 4 * places.size(); ++i) {
          ASSERT_NEAR(got[i / 4][i % 4], wanted[i / 4][i % 4], 1e-5)
              << format_info(format).name << ", type " << int(type);
        }
      }
    }
  }
}

TEST(ThreeChannels, AStoreChangesThreeBytes) {
  for (const Type type : {Type::Exact, Type::Float3}) {
    const Image image(plain(Format::Bgr8Unorm, 3, 1));
    image.upload(Bytes(9, 7));
    store_colour(type, image, {1, 0.2F, 0});
    EXPECT_EQ(image.download<unsigned char>(), (Bytes{7, 7, 7, 0, 51, 255, 7, 7, 7}));
  }
}

TEST(ThreeChannels, HaveLevels) {
  ImageDesc desc = plain(Format::Rgb8Unorm, 2, 1);
  desc.levels = 2;
  const Image image(desc);
  image.upload(Bytes{10, 20, 30, 30, 40, 90});
  generate_mips(image);
  EXPECT_EQ(image.download<unsigned char>(1), (Bytes{20, 30, 60}));
}

TEST(ThreeChannels, ErrorsLeadToConvert) {
  EXPECT_REFUSED(Image({Format::Rgb8Srgb, 4, 4}), "needs Layout::Plain", "Rgba8Srgb", "convert()");
  const Image image({Format::Rgba8Unorm, 4, 4});
  EXPECT_REFUSED(image.upload(Bytes(48)), "three channels", "convert()");
  EXPECT_REFUSED(copy(image, Image(plain(Format::Rgb8Unorm, 4, 4))), "convert()");
}

TEST(GreySrgb, AFloatIsEncodedAndDecoded) {
  const Image image({Format::R8Srgb, 2, 1});
  image.upload(Bytes{128, 0});
  store_grey(image, 0.5F);
  EXPECT_EQ(image.download<unsigned char>(), (Bytes{128, 188}));
  EXPECT_NEAR(floats_of(image)[0], 0.21586F, 1e-5);
}

TEST(Convert, TakesAPhotoIntoANativeImageWithEveryCodeKept) {
  Bytes codes(size_t{3} * 256), wanted;
  for (size_t i = 0; i < codes.size(); ++i) {
    wanted.push_back(codes[i] = i);
    if (i % 3 == 2) wanted.push_back(255);
  }
  for (const auto& [from, to] :
       {std::pair{Format::Rgb8Unorm, Format::Rgba8Unorm}, {Format::Rgb8Srgb, Format::Rgba8Srgb}}) {
    const DeviceArray<unsigned char> photo(codes);
    const Image image({to, 16, 16});
    convert(image, ImageView(plain(from, 16, 16), photo.data()));
    EXPECT_EQ(image.download<unsigned char>(), wanted);
  }
}

TEST(Convert, KeepsValuesBetweenFloatsAndIntegersAndSaturates) {
  const Image floats({Format::R32Float, 3, 1, 0, 0, 1, 2}),
      bytes({Format::R8Sint, 3, 1, 0, 0, 1, 2}), words({Format::R32Uint, 3, 1, 0, 0, 1, 2});
  floats.upload(std::vector{-1e10F, -2.6F, 2.5F, 300.0F, NAN, 1e10F});
  convert(bytes, floats);
  EXPECT_EQ(bytes.download<signed char>(), (std::vector<signed char>{-128, -3, 2, 127, 0, 127}));
  convert(words, floats);
  EXPECT_EQ(words.download<unsigned>(), (std::vector<unsigned>{0, 0, 2, 300, 0, ~0U}));
  convert(words, bytes);
  convert(floats, words);
  EXPECT_EQ(floats.download<float>(), (std::vector<float>{0, 0, 2, 127, 0, 127}));
  EXPECT_REFUSED(convert(Image({Format::R8Uint, 3, 1}), floats), "sample counts differ");
}

TEST(Convert, TakesRegionsAndTheSourcesSwizzle) {
  const Image grey({Format::R8Unorm, 2, 1}), colour({Format::Bgra8Unorm, 2, 1});
  grey.upload(Bytes{10, 20});
  clear(colour);
  convert(colour, Region{0, 0, 0, 1},
          grey.view({{}, 0, 1, 0, 1, {Channel::R, Channel::R, Channel::Zero}}), Region{1});
  EXPECT_EQ(colour.download<unsigned char>(), (Bytes{0, 20, 20, 255, 0, 0, 0, 0}));
}

}  // namespace
}  // namespace hipimage
