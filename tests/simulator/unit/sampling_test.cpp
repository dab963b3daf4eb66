// The filter, against values worked from Vulkan's rules.

#include <algorithm>
#include <cmath>

#include "test_gpu.hpp"

namespace {

using namespace descriptors;
using Values = std::vector<float>;

class Sampling : public testing::TestWithParam<const char*> {
 protected:
  // Fills a tiled image with a function of x, y, z and the level.
  template <class Texel>
  void fill(Image image, Texel texel) {
    image.sw_mode = tiled(gpu.generation());
    gpu.bind(image);
    for (uint32_t level = 0; level <= image.last_level; ++level) {
      const uint32_t width = std::max(image.width >> level, 1U);
      const uint32_t height = std::max(image.height >> level, 1U);
      for (uint32_t i = 0; i < width * height * (image.depth_field + 1); ++i) {
        const uint32_t at[] = {i % width, i / width % height, i / width / height, level};
        for (int k = 0; k < 4; ++k) gpu.v(4 + k) = at[k];
        gpu.set_reals(0, {static_cast<float>(texel(at[0], at[1], at[2], level))});
        gpu.run("image_store_mip v0, v[4:7], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_3D");
      }
    }
  }

  void fill_row() {
    fill({kR32Float, 4}, [](uint32_t x, auto...) { return 10 + 10 * x; });
  }

  Values run(const std::string& operation, const std::string& dimension, const Sampler& sampler,
             const Values& address, const char* dmask = "0xf") {
    gpu.bind(sampler);
    gpu.set_reals(4, address);
    gpu.run("image_" + operation + " v[0:3], v[4:15], s[0:7], s[8:11] dmask:" + dmask +
            " dim:SQ_RSRC_IMG_" + dimension);
    return gpu.reals(0, 4);
  }

  float sample(const Sampler& sampler, float u, float v = 0.5) {
    return run("sample_lz", "2D", sampler, {u, v})[0];
  }

  TestGpu gpu{GetParam()};
};

TEST_P(Sampling, AddressModes) {
  fill_row();
  const std::pair<Address, Values> wanted[] = {
      {kEdge, {10, 10, 40}},   {kBorder, {5, 0, 0}},        {kRepeat, {25, 30, 20}},
      {kMirror, {10, 20, 30}}, {kMirrorOnce, {10, 20, 40}}, {kHalfBorder, {5, 5, 20}}};
  for (const auto& [mode, values] : wanted) {
    const Sampler sampler{kLinear, mode};
    EXPECT_EQ((Values{sample(sampler, 0), sample(sampler, -0.375), sample(sampler, 1.375)}), values)
        << "mode " << mode;
    EXPECT_FALSE(
        std::isnan(sample(sampler, NAN) + sample(sampler, INFINITY) + sample(sampler, -1e30F)));
  }
}

TEST_P(Sampling, WeightsHaveEightBits) {
  fill_row();
  const Sampler in_texels{kLinear, kEdge, true};
  for (int k = 0; k < 256; ++k) {
    ASSERT_EQ(sample(in_texels, 1.5F + (k + 0.3F) / 256), 20 + 10 * k / 256.0F) << k;
  }
}

TEST_P(Sampling, NearestIsExactOnlyWithTruncation) {
  fill({kR32Float, 4, 1, k2DArray, 2},
       [](uint32_t x, auto, uint32_t z, auto) { return 10 * z + x; });
  Sampler sampler{kNearest, kEdge, true};
  EXPECT_EQ(run("sample_lz", "2D_ARRAY", sampler, {0.999F, 0, 1.5})[0], 21);
  EXPECT_EQ(run("sample_lz", "2D_ARRAY", sampler, {0, 0, 0.5})[0], 0);
  EXPECT_EQ(run("sample_lz", "2D_ARRAY", sampler, {0, 0, 9})[0], 20);
  sampler.truncates = true;
  EXPECT_EQ(run("sample_lz", "2D_ARRAY", sampler, {0.999F, 0, 1.5})[0], 10);
  EXPECT_FAULT(run("gather4_lz", "2D_ARRAY", sampler, {0, 0, 0}, "0x1"),
               "trunc_coord must be clear");
}

TEST_P(Sampling, GatherReductionAndComparison) {
  fill({kR32Float, 2, 2}, [](uint32_t x, uint32_t y, auto...) { return x + 2 * y; });
  Sampler sampler;
  EXPECT_EQ(sample(sampler, 0.5), 1.5);
  EXPECT_EQ(run("gather4_lz", "2D", sampler, {0.5, 0.5}, "0x1"), (Values{2, 3, 1, 0}));
  EXPECT_EQ(run("gather4_lz", "2D", sampler, {0.5, 0.5}, "0x8"), (Values{1, 1, 1, 1}));
  for (uint32_t function = 0; function < 8; ++function) {
    sampler.comparison = function;
    const auto bit = [&](int index) { return static_cast<float>(function >> index & 1); };
    EXPECT_EQ(run("gather4_c_lz", "2D", sampler, {2, 0.5, 0.5}, "0x1"),
              (Values{bit(1), bit(0), bit(2), bit(2)}));
  }
  sampler.reduction = 2;
  EXPECT_EQ(sample(sampler, 0.3F, 0.3F), 3);
  EXPECT_EQ(sample(sampler, 0.3F, 0.25), 1) << "texels without weight do not count";
  sampler.reduction = 1;
  EXPECT_EQ(sample(sampler, 0.75, 0.7F), 1);
}

TEST_P(Sampling, VolumesBlendInDepth) {
  fill({kR32Float, 2, 2, k3D, 1},
       [](uint32_t x, uint32_t y, uint32_t z, auto) { return x + 2 * y + 4 * z; });
  EXPECT_EQ(run("sample_lz", "3D", {}, {0.5, 0.5, 0.5})[0], 3.5);
  EXPECT_FAULT(run("sample_lz", "2D_ARRAY", {}, {0, 0, 0}), "descriptor is of a 3D one");
}

TEST_P(Sampling, LevelsBiasClampsAndAnisotropy) {
  fill({kR32Float, 16, 16, k2D, 0, 4}, [](auto, auto, auto, uint32_t level) { return level; });
  const auto at_level = [&](const Sampler& sampler, float lod) {
    return run("sample_l", "2D", sampler, {0.5, 0.5, lod})[0];
  };
  Sampler sampler;
  EXPECT_EQ((Values{at_level(sampler, 1.5), at_level(sampler, -3), at_level(sampler, 99)}),
            (Values{1.5, 0, 4}));
  sampler.bias = -128;
  sampler.min_lod = 64;
  sampler.max_lod = 640;
  EXPECT_EQ((Values{at_level(sampler, 1.5), at_level(sampler, 0), at_level(sampler, 4)}),
            (Values{1, 0.25, 2.5}));
  EXPECT_EQ(at_level({kLinear, kEdge, false, 1}, 1.6F), 2);
  EXPECT_EQ(at_level({kLinear, kEdge, false, 0}, 1.6F), 0);

  const Values stretched = {0.5, 0, 0, 1 / 16.0F, 0.5, 0.5};
  sampler = {kAnisotropic};
  for (uint32_t log2 = 0; log2 <= 4; ++log2) {
    sampler.log2_anisotropy = log2;
    EXPECT_EQ(run("sample_d", "2D", sampler, stretched)[0], 3 - std::min(log2, 3U));
  }
}

TEST_P(Sampling, TheLevelOfDetailOfOnePointIsZero) {
  fill({kR32Float, 16, 16, k2D, 0, 4}, [](auto...) { return 0; });
  for (int lane = 1; lane < 4; ++lane) gpu.set_reals(4, {0.5, 0.5}, lane);
  EXPECT_EQ(run("get_lod", "2D", {}, {0.5, 0.5})[1], 0);
  gpu.set_reals(4, {0.5, 0.5 + 1 / 64.0}, 2);
  EXPECT_EQ(run("get_lod", "2D", {}, {0.5, 0.5})[1], -2);
}

TEST_P(Sampling, TheBorderGoesThroughBothSwizzles) {
  Image image{kRgba8Unorm};
  image.select = swizzle("WZYX");
  gpu.bind(image);
  Sampler sampler{kNearest, kBorder};
  sampler.border = 1;
  EXPECT_EQ(run("sample_lz", "2D", sampler, {2, 2}), (Values{1, 0, 0, 0}))
      << "bc_swizzle forgotten";
  image.bc_swizzle = 2;
  gpu.bind(image);
  EXPECT_EQ(run("sample_lz", "2D", sampler, {2, 2}), (Values{0, 0, 0, 1}));
  sampler.border = 3;
  EXPECT_FAULT(sample(sampler, 2), "border_color_type");
}

TEST_P(Sampling, SrgbIsDecodedBeforeFilteringAndIntegersAreNotFiltered) {
  gpu.memory<uint32_t>()[1] = 0xff;
  gpu.bind(Image{kRgba8Srgb, 2});
  EXPECT_EQ(sample({}, 0.5), 0.5);
  gpu.bind(Image{kR32Uint, 2});
  EXPECT_EQ(sim::as_bits(sample({kNearest}, 0.5)), 0xffU);
  EXPECT_FAULT(sample({}, 0.5), "32_UINT cannot be filtered");
}

// The point at (s, t) of a face of the cube from -1 to 1.
std::array<float, 3> on_cube(uint32_t face, float s, float t) {
  const std::array<float, 3> points[] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t},
                                         {s, -1, -t}, {s, -t, 1},  {-s, -t, -1}};
  return points[face];
}

// If texels hold a linear function of their position, so does the blend across any edge.
TEST_P(Sampling, CubeEdgesAndCornersAreSeamless) {
  const auto weigh = [](const std::array<float, 3>& p) { return p[0] + 8 * p[1] + 64 * p[2]; };
  fill({kR32Float, 4, 4, kCube, 5}, [&](uint32_t x, uint32_t y, uint32_t face, auto) {
    return weigh(on_cube(face, (x - 1.5F) / 2, (y - 1.5F) / 2));
  });
  Sampler with_seams;
  with_seams.seams = true;
  const std::pair<float, float> places[] = {{-1, 0.25}, {1, -0.25}, {0.75, -1},
                                            {-0.75, 1}, {1, 1},     {-1, 1}};
  for (uint32_t face = 0; face < 6; ++face) {
    for (const auto& [s, t] : places) {
      const Values address = {s / 2 + 1.5F, t / 2 + 1.5F, static_cast<float>(face)};
      std::array<float, 3> mean = on_cube(face, s, t);
      const bool at_corner = std::abs(s) == std::abs(t);
      for (float& p : mean) p *= std::abs(p) < 1 ? 1 : at_corner ? 2.5F / 3 : 1.75F / 2;
      EXPECT_NEAR(run("sample_lz", "CUBE", {}, address)[0], weigh(mean), 1e-4) << face;
      EXPECT_EQ(run("sample_lz", "CUBE", with_seams, address)[0],
                weigh(on_cube(face, std::clamp(s, -0.75F, 0.75F), std::clamp(t, -0.75F, 0.75F))));
    }
  }
  EXPECT_FAULT(run("sample_lz", "CUBE", {}, {1.5, 1.5, 6}), "8 * cube + face");
}

INSTANTIATE_TEST_SUITE_P(, Sampling, testing::Values("gfx1030", "gfx1201"),
                         [](const auto& info) { return info.param; });

}  // namespace
