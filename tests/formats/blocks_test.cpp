// Where compressed blocks lie, and how they get there. tests/differential checks what they decode
// to.
#include "kernels.hpp"

namespace hipimage {
namespace {

constexpr Four kRed = {1, 0, 0, 1}, kBlue = {0, 0, 1, 1}, kBlack = {0, 0, 0, 1};
const uint2 kRedBlock = {0xf800, 0}, kBlueBlock = {0x001f, 0};
const Fours kInSecondBlock = {{0.75F, 0.25F}};

Image black(int levels = 1) {
  Image image({Format::Bc1Unorm, 8, 8, 0, 0, levels});
  clear(image.view({Format::Rg32Uint}));
  return image;
}

Four second_block_of(const ImageView& image) {
  return sample(Type::Float4, image, {}, kInSecondBlock)[0];
}

// Halving a size in blocks loses the last of them in many of these levels.
TEST(Blocks, EveryLevelAndSliceReadsAsAnImageOfItsOwnBlocks) {
  Random random(1);
  std::vector<ImageDesc> images = {
      {Format::Bc7Unorm, 1300, 9, 0, 3}, {Format::Bc3Unorm, 10, 300, 0, 2},
      {Format::Bc1Unorm, 600, 5},        {Format::Bc5Unorm, 76, 6, 11},
      {Format::Bc2Unorm, 257, 250},      {Format::Bc4Unorm, 38, 38, 0, 2, 1, 1, true}};
  for (int i = 0; i < 12; ++i) {
    ImageDesc desc = {random.pick(compressed_formats()), random.between(1, 330),
                      random.between(1, 12)};
    if (random.one_in(2)) std::swap(desc.width, desc.height);
    (random.one_in(2) ? desc.depth : desc.layers) = random.between(0, 6);
    images.push_back(desc);
  }
  for (ImageDesc desc : images) {
    desc.levels = full_mip_levels(desc.width, desc.height, desc.depth);
    const Image uploaded(desc), copied(desc);
    std::vector<Bytes> levels;
    for (int level = 0; level < desc.levels; ++level) {
      uploaded.upload(levels.emplace_back(random.bytes(uploaded.level(level).texel_bytes())),
                      level);
    }
    copy(copied, uploaded);
    for (int level = 0; level < desc.levels; ++level) {
      SCOPED_TRACE(testing::Message() << desc.width << 'x' << desc.height << ", level " << level);
      EXPECT_TRUE(copied.download<unsigned char>(level) == levels[level]);
      const Image alone(copied.level(level).desc());
      alone.upload(levels[level]);
      EXPECT_TRUE(floats_of(copied.level(level)) == floats_of(alone));
    }
  }
}

TEST(Blocks, ARegionTakesWholeBlocksOrEndsAtTheEdge) {
  const Image image({Format::Bc1Unorm, 6, 7});
  EXPECT_EQ(image.texel_bytes(), 32U);
  image.upload(std::vector<uint2>(4, kBlueBlock));
  image.upload(std::vector{kRedBlock}, Region{4, 0, 0, 2, 4});
  EXPECT_EQ(sample(Type::Float4, image, {}, {{0.9F, 0.1F}, {0.9F, 0.9F}, {0.1F, 0.1F}}),
            (Fours{kRed, kBlue, kBlue}));
  EXPECT_REFUSED(image.download<char>(Region{2}), "x is 2", "splits a block", "multiples of 4");
  EXPECT_REFUSED(image.download<char>(Region{0, 0, 0, 4, 6}), "height is 6", "edge, 7");
  EXPECT_REFUSED(image.upload(Bytes(42)), "2x2x1 blocks", "take 32");

  const Image blocks = Image({Format::Rg32Uint, 2, 2});
  copy(blocks, image);
  EXPECT_EQ(blocks.download<unsigned>()[2], kRedBlock.x);
  copy(image, Region{0, 4, 0, 4}, blocks, Region{1, 0, 0, 1, 1});
  EXPECT_EQ(sample(Type::Float4, image, {}, {{0.1F, 0.9F}})[0], kRed);
}

TEST(Blocks, AKernelWritesThemThroughAView) {
  const Image image = black(2);
  const ImageView blocks = image.view({Format::Rg32Uint});
  EXPECT_EQ(blocks.width(), 2);
  EXPECT_EQ(blocks.height(1), 1);
  const Image2D<float4> kept = image;
  EXPECT_EQ(second_block_of(image), kBlack);
  store_block(blocks, kRedBlock);
  EXPECT_EQ(second_block_of(image), kRed);
  store_block(blocks, kBlueBlock);
  EXPECT_EQ(floats_of(image.level(0))[4 * 4 + 2], 1);
  store_block(blocks, kRedBlock);
  decode_blocks(image);
  EXPECT_EQ(sample(kept, {}, kInSecondBlock)[0], kRed);
}

TEST(Blocks, EveryTypeOfHandleReadsTheSame) {
  Random random(2);
  for (const Format format : {Format::Bc1RgbUnorm, Format::Bc5Snorm, Format::Bc7Srgb}) {
    const Image image({format, 13, 6});
    image.upload(random.bytes(image.texel_bytes()));
    const Sampler sampler(
        {Filter::Linear, Filter::Nearest, {Address::ClampToBorder, Address::Repeat}});
    const Fours places = random_places(random, -0.2F, 1.2F);
    const Fours exact = sample(Type::Exact, image, sampler, places),
                three = sample(Type::Float3, image, sampler, places),
                four = sample(Type::Float4, image, sampler, places);
    for (size_t i = 0; i < 4 * places.size(); ++i) {
      EXPECT_NEAR(four[i / 4][i % 4], exact[i / 4][i % 4], 1e-5) << format_info(format).name;
      EXPECT_NEAR(three[i / 4][i % 3], exact[i / 4][i % 3], 1e-5) << format_info(format).name;
    }
  }
}

TEST(Blocks, WhatCannotBeDoneIsRefusedWithTheRemedy) {
  const Image image = black(2);
  using Writer = Image2D<float4, Access::Write>;
  EXPECT_REFUSED(Writer(image), "can only be read", "view in Rg32Uint");
  EXPECT_REFUSED(clear(image), "no encoder", "view in Rg32Uint");
  EXPECT_REFUSED(generate_mips(image), "no encoder");
  EXPECT_REFUSED(convert(image.level(0), Image({Format::Rgba8Unorm, 8, 8})), "no encoder");
  EXPECT_REFUSED(Image2D<uint2>(image.view({Format::Rg32Uint})), "pass a level()");
  EXPECT_REFUSED(image.view({Format::Bc4Unorm}), "Rg32Uint for its blocks");
  EXPECT_REFUSED(Image({Format::Rg32Uint, 2, 2}).view({Format::Bc1Unorm}), "copy() it");
  EXPECT_REFUSED(Image({Format::Bc1Unorm, 8}), "needs a height");
  EXPECT_REFUSED(Image({Format::Bc1Unorm, 8, 8, 0, 0, 1, 4}), "cannot be multisampled");
  const DeviceArray<char> memory(4096);
  EXPECT_REFUSED(ImageView({Format::Bc1Unorm, 8, 8}, memory.data()), "upload the memory");
  EXPECT_EQ(second_block_of(image.view({Format::Bc1Srgb})), kBlack);
}

}  // namespace
}  // namespace hipimage
