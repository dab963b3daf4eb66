// Sizes and alignments, against AMD's addrlib.
#include "surface/footprint.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>

#include "support/random.hpp"
#include "surface/surface.hpp"

namespace hipimage::detail {
namespace {

constexpr Generation kGenerations[] = {Generation::Gfx10_3, Generation::Gfx11, Generation::Gfx12};
constexpr Tiling kTilings[] = {Tiling::Linear, Tiling::Thin4K, Tiling::Thin64K, Tiling::Thick64K};

const std::map<int, Format> kFormatOfSize = {{1, Format::R8Uint},
                                             {2, Format::R16Uint},
                                             {4, Format::R32Uint},
                                             {8, Format::Rg32Uint},
                                             {16, Format::Rgba32Uint}};

TEST(Footprint, EqualsAddrlibsForKnownSurfaces) {
  auto size = [](Generation generation, Tiling tiling, ImageDesc desc) {
    return footprint(generation, tiling, desc).size_bytes;
  };
  const Format f = Format::Rgba8Unorm;
  for (Generation g : kGenerations) {
    EXPECT_EQ(size(g, Tiling::Thin64K, {f, 1920, 1080}), 8847360U);
    EXPECT_EQ(size(g, Tiling::Thin64K, {f, 1920, 1080, 0, 3, 1, 4}), 100270080U);
    EXPECT_EQ(size(g, Tiling::Thin64K, {f, 1920, 1080, 0, 0, 11}), 12648448U);
    EXPECT_EQ(size(g, Tiling::Thin4K, {f, 1920, 1080, 0, 0, 11}), 11235328U);
    EXPECT_EQ(size(g, Tiling::Linear, {f, 13, 7, 0, 6, 3}), 19968U);
    EXPECT_EQ(size(g, Tiling::Linear, {f, 13, 7, 0, 0, 4}), g == Generation::Gfx12 ? 2688U : 3584U);
  }
}

// The table is not part of the project. HIPIMAGE_FOOTPRINTS names it.
TEST(Footprint, EqualsEveryRowOfAddrlibsTable) {
  const char* path = std::getenv("HIPIMAGE_FOOTPRINTS");
  std::ifstream table(path ? path : "");
  if (!table) GTEST_SKIP() << "HIPIMAGE_FOOTPRINTS names no table of addrlib's results";
  const std::map<std::string, Generation> generations = {
      {"gfx10.3", Generation::Gfx10_3}, {"gfx11", Generation::Gfx11}, {"gfx12", Generation::Gfx12}};
  std::string row;
  std::getline(table, row);
  int rows = 0;
  for (; std::getline(table, row); ++rows) {
    std::replace(row.begin(), row.end(), ',', ' ');
    std::istringstream columns(row);
    std::string generation_name, dimension;
    int mode = 0, bytes = 0, slices = 0;
    size_t size = 0, alignment = 0;
    ImageDesc desc;
    ASSERT_TRUE(columns >> generation_name >> mode >> dimension >> bytes >> desc.samples >>
                desc.width >> desc.height >> slices >> desc.levels >> size >> alignment)
        << row;
    desc.format = kFormatOfSize.at(bytes);
    (dimension == "3d" ? desc.depth : desc.layers) = slices;
    Generation generation = generations.at(generation_name);
    auto tiling = std::find_if(std::begin(kTilings), std::end(kTilings),
                               [&](Tiling t) { return swizzle_mode(generation, t) == mode; });
    ASSERT_NE(tiling, std::end(kTilings)) << row;
    Footprint ours = footprint(generation, *tiling, desc);
    EXPECT_EQ(ours.size_bytes, size) << row;
    EXPECT_EQ(ours.alignment, alignment) << row;
  }
  EXPECT_GT(rows, 0);
  std::cout << rows << " rows\n";
}

TEST(Footprint, HoldsAllTexelsAndMultisampledImagesAreNeverLinear) {
  testing_support::Random random(1);
  for (int i = 0; i < 3000; ++i) {
    ImageDesc desc = {kFormatOfSize.at(1 << random.between(0, 4)), random.between(1, 3000),
                      random.between(0, 3000)};
    if (desc.height > 0 && random.one_in(3)) {
      desc.samples = random.pick({2, 4, 8});
    } else {
      (desc.height > 0 && random.one_in(2) ? desc.depth : desc.layers) = random.between(0, 70);
      desc.levels = random.between(1, full_mip_levels(desc.width, desc.height, desc.depth));
    }
    size_t bytes = 0;
    for (int level = 0; level < desc.levels; ++level) {
      bytes += size_t(std::max(desc.width >> level, 1)) * std::max(desc.height >> level, 1) *
               std::max(desc.depth >> level, 1);
    }
    bytes *= size_t(std::max(desc.layers, 1)) * desc.samples * format_info(desc.format).bytes;
    Plan plan = plan_image(kGenerations[i % 3], desc);
    ASSERT_GE(plan.surface.size_bytes, bytes) << describe(desc);
    ASSERT_TRUE(desc.samples == 1 || plan.surface.tiling != kLinearTiling) << describe(desc);
  }
}

TEST(Footprint, SmallImagesTakeSmallBlocks) {
  EXPECT_EQ(plan_image(Generation::Gfx12, {Format::Rgba8Unorm, 16, 16}).surface.size_bytes, 4096U);
  EXPECT_EQ(plan_image(Generation::Gfx12, {Format::Rgba8Unorm, 1920, 1080}).alignment, 65536U);
}

}  // namespace
}  // namespace hipimage::detail
