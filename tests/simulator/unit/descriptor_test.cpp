// Descriptors that hardware would not take are refused, and formats convert by their rules.

#include <cmath>

#include "test_gpu.hpp"

namespace {

using namespace descriptors;

constexpr const char* kLoad = "image_load v[0:3], v[4:5], s[0:7] dmask:0xf dim:SQ_RSRC_IMG_2D";
constexpr const char* kStore = "image_store v[0:3], v[4:5], s[0:7] dmask:0xf dim:SQ_RSRC_IMG_2D";

class Descriptors : public testing::TestWithParam<const char*> {
 protected:
  void load(const Image& image, uint64_t offset = 0) {
    gpu.bind(image, offset);
    gpu.run(kLoad);
  }

  Image tiled_image(Image image) const {
    image.sw_mode = tiled(gpu.generation());
    return image;
  }

  void bind_texel(Format format, const char* select) {
    Image image{format};
    image.select = swizzle(select);
    gpu.bind(image);
  }

  std::vector<float> decoded(Format format, const char* select, uint32_t texel) {
    bind_texel(format, select);
    gpu.memory<uint32_t>()[0] = texel;
    gpu.run(kLoad);
    return gpu.reals(0, 4);
  }

  uint32_t encoded(Format format, const char* select, const std::vector<float>& values) {
    bind_texel(format, select);
    gpu.memory<uint32_t>()[0] = 0;
    gpu.set_reals(0, values);
    gpu.run(kStore);
    return gpu.memory<uint32_t>()[0];
  }

  TestGpu gpu{GetParam()};
};

TEST_P(Descriptors, BadOnesAreRefused) {
  EXPECT_FAULT(load({kR32Float, 4, 4, kMsaa, 0, 2}), "cannot have sw_mode 0 (linear)");
  EXPECT_FAULT(load(tiled_image({kR32Float, 4, 4, kMsaa, 0, 2, 0})), "last_level and max_mip");
  EXPECT_FAULT(load(tiled_image({kR32Float, 4, 4, kMsaa, 0, 2})),
               "descriptor is of a multisampled");
  EXPECT_FAULT(load({kR32Float, 4, 4, k2D, 0, 2, 1}), "not in order");
  EXPECT_FAULT(load({kR8Unorm, 11, 11, k2D, 11 - 1}), "pitch of 11 bytes is not a multiple");
  EXPECT_FAULT(load({kR8Unorm, 11, 11, k2D, 320 - 1}), "pitch of 320 bytes is not a multiple");
  EXPECT_FAULT(load({kR8Unorm, 11, 11, k2D, 512 - 1, 1}), "mip levels cannot have a pitch");
  EXPECT_FAULT(load(tiled_image({kR8Unorm, 11, 11, k2D, 512 - 1})),
               "tiled image cannot have a pitch");
  EXPECT_FAULT(load(tiled_image({}), 4096), "not a multiple of 65536");
  EXPECT_FAULT(load({{250, 250}}), "unknown format 250");
  EXPECT_FAULT(load({kR32Float, 4, 4, k2D, 0, 0, 0, 13}), "cannot have sw_mode 13");
  EXPECT_FAULT(load({kR32Float, 4, 4, k1D}), "1D image cannot be 4 x 4");
  EXPECT_FAULT(load({kR32Float, 4, 5, kCube, 5}), "cube image cannot be 4 x 5");
  EXPECT_FAULT(load({kR32Float, 4, 4, Type{0}}), "not that of an image");
  EXPECT_FAULT(load({kR32Float, 4, 4, k2DArray, 1, 0, 0, 0, swizzle("X001"), 0, 2}),
               "after its last");
  EXPECT_FAULT(decoded(kR32Float, "X201", 0), "reserved value 2");
  EXPECT_FAULT(decoded(kR32Float, "XYZW", 0), "picks channel Y, which the format 32_FLOAT lacks");
  EXPECT_FAULT(encoded(kRgba8Srgb, "XYZW", {0, 0, 0, 0}),
               "cannot store to the format 8_8_8_8_SRGB");
}

TEST_P(Descriptors, TheWholeFootprintMustBeAllocated) {
  constexpr uint64_t kBlock = 65536;
  load(tiled_image({kR32Float, 128, 128}), TestGpu::kBytes - kBlock);
  EXPECT_FAULT(load(tiled_image({kR32Float, 129, 128}), TestGpu::kBytes - kBlock), "reach outside");
  EXPECT_FAULT(load(tiled_image({kR32Float, 128, 128, k2D, 0, 1}), TestGpu::kBytes - kBlock),
               "reach outside");
  EXPECT_FAULT(load({}, TestGpu::kBytes), "outside every allocation");
}

TEST_P(Descriptors, ANullOneReadsZerosAndDropsStores) {
  gpu.set_reals(0, {1, 2, 3, 4});
  gpu.run(kStore);
  gpu.run(kLoad);
  EXPECT_THAT(gpu.reals(0, 4), testing::Each(0));
}

TEST_P(Descriptors, OutOfBoundsIsAZeroTexelWithItsConstantsAndAClearStatus) {
  gpu.bind(Image{});
  gpu.memory<float>()[0] = 9;
  gpu.set_reals(0, {7, 7, 7, 7, 7});
  gpu.v(5) = 1;
  gpu.run("image_load v[0:4], v[5:6], s[0:7] dmask:0xf dim:SQ_RSRC_IMG_2D tfe");
  EXPECT_EQ(gpu.reals(0, 5), (std::vector<float>{0, 0, 0, 1, 0}));
}

TEST_P(Descriptors, FormatsDecodeByTheirRules) {
  using Values = std::vector<float>;
  EXPECT_EQ(decoded(kRgba8Unorm, "ZYXW", 0x3300'80ff), (Values{0, 128 / 255.0F, 1, 0.2F}));
  EXPECT_EQ(decoded(kRgba8Snorm, "XYZW", 0x007f'8180), (Values{-1, -1, 1, 0}));
  EXPECT_THAT(decoded(kRgba8Srgb, "XYZW", 0x80ff'0180),
              testing::Pointwise(testing::FloatEq(),
                                 Values{0.2158605F, 1 / 255.0F / 12.92F, 1, 128 / 255.0F}));
  EXPECT_EQ(decoded(kRgb10A2Unorm, "XYZW", 0x4010'03ff), (Values{1, 0, 1 / 1023.0F, 1 / 3.0F}));
  EXPECT_EQ(decoded(kR5G6B5Unorm, "ZYX1", 0xf820), (Values{1, 1 / 63.0F, 0, 1}));
  EXPECT_EQ(decoded(kRg11B10Float, "XYZ1", 0x3e0 << 22 | 1 << 11 | 0x3e0),
            (Values{1.5, 0x1p-20F, INFINITY, 1}));
  decoded(kRgba8Sint, "XY01", 0x80ff);
  EXPECT_EQ(std::tuple(gpu.v(0), gpu.v(1), gpu.v(3)), std::tuple(-1U, -128U, 1U));
}

TEST_P(Descriptors, StoresSaturateAndRoundToEven) {
  const auto integer = [](int32_t value) { return sim::as_float(value); };
  EXPECT_EQ(encoded(kRgba8Unorm, "XYZW", {0.5, 2, NAN, -1}), 0x0000'ff80U);
  EXPECT_EQ(encoded(kRgba8Unorm, "YZWX", {1, 0, 0, 0.2F}), 0x0000'ff33U);
  EXPECT_EQ(encoded(kRgba8Snorm, "XYZW", {-5, 0.5, 1, NAN}), 0x007f'4081U);
  EXPECT_EQ(encoded(kRgba8Uint, "XYZW", {integer(300), integer(7), 0, 0}), 0x07ffU);
  EXPECT_EQ(encoded(kRgba8Sint, "XYZW", {integer(-300), integer(300), 0, 0}), 0x7f80U);
  EXPECT_EQ(encoded(kRgba16Float, "XYZW", {1 + 0x1p-11F, 1 + 0x3p-11F, 0, 0}), 0x3c02'3c00U);
  EXPECT_EQ(encoded(kRg11B10Float, "XYZ1", {-1, 1e9, 1.5, 0}), 0x1f0U << 22 | 0x7bf << 11);
}

TEST_P(Descriptors, EveryCodeSurvivesALoadAndAStore) {
  for (const auto& [format, select] : {std::pair(kRgb10A2Unorm, "XYZW"),
                                       {kR16Unorm, "X001"},
                                       {kR5G6B5Unorm, "ZYX1"},
                                       {kRgba8Unorm, "ZYXW"}}) {
    for (uint32_t code = 0; code <= 0xffff; code += 37) {
      ASSERT_EQ(encoded(format, select, decoded(format, select, code)), code);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, Descriptors, testing::Values("gfx1030", "gfx1100", "gfx1201"),
                         [](const auto& info) { return info.param; });

}  // namespace
