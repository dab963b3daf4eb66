// Where texels lie: inside the footprints that AMD's address library gives, and each in its own
// place.

#include <algorithm>
#include <fstream>
#include <random>
#include <set>

#include "common/text.hpp"
#include "test_gpu.hpp"

namespace {

using sim::Generation;
using sim::SurfaceLayout;
using sim::SurfaceShape;

// Generation, sw_mode, dimension, texel bytes, samples, width, height, depth or layers, levels;
// then addrlib's size, alignment and block shape.
constexpr const char* kAddrlibRows[] = {
    "gfx10.3,0,3d,1,1,233,512,52,10,13618176,256,256,1,1",
    "gfx10.3,22,2d,2,1,13,7,1,4,4096,4096,64,32,1",
    "gfx10.3,27,2d,8,1,129,65,1,1,262144,65536,128,64,1",
    "gfx10.3,27,2d,16,1,233,938,1,10,5439488,65536,64,64,1",
    "gfx11,0,2d,1,1,13,7,1,4,3584,256,256,1,1",
    "gfx11,22,2d,4,1,129,65,1,1,61440,4096,32,32,1",
    "gfx11,22,2d,8,1,233,938,1,10,2609152,4096,32,16,1",
    "gfx11,27,2d,16,8,13,7,1,1,65536,65536,16,32,1",
    "gfx12,0,2d,2,1,129,65,1,1,24960,256,128,1,1",
    "gfx12,0,2d,4,1,233,938,1,10,1321216,256,64,1,1",
    "gfx12,3,2d,8,2,13,7,3,1,196608,65536,64,64,1",
    "gfx11,27,2d,4,8,233,938,1,1,7864320,65536,32,64,1",
    "gfx12,0,2d,4,1,13,7,1,4,2688,256,64,1,1",
    "gfx12,3,2d,4,2,233,938,1,1,1966080,65536,128,64,1",
    "gfx12,3,2d,4,8,233,938,1,1,7864320,65536,64,32,1",
    // 3D images in the modes of 2D ones, which newer versions of ROCr prefer.
    "gfx10.3,27,3d,8,1,233,130,52,8,30670848,65536,128,64,1",
    "gfx11,27,3d,4,1,33,20,9,1,589824,65536,128,128,1",
    "gfx11,31,3d,8,1,233,130,52,8,40894464,262144,256,128,1",
    "gfx12,2,3d,4,1,33,20,9,1,73728,4096,32,32,1",
    "gfx12,2,3d,8,1,233,130,52,8,21512192,4096,32,16,1",
    "gfx12,2,3d,1,1,5,3,600,10,7372800,4096,64,64,1",
    "gfx12,3,3d,8,1,233,130,52,8,30670848,65536,128,64,1",
    "gfx12,4,3d,8,1,233,130,52,8,40894464,262144,256,128,1",
    // Small texels in Z order.
    "gfx10.3,24,3d,1,1,1,597,3,10,1376256,65536,256,256,1",
    "gfx10.3,24,3d,2,1,206,53,7,4,1376256,65536,256,128,1",
    "gfx10.3,24,3d,2,1,9,419,8,9,3670016,65536,256,128,1",
    "gfx11,28,3d,2,1,112,305,2,5,2097152,262144,512,256,1",
};

void expect_row(const std::string& line) {
  const std::vector<std::string_view> cells = sim::split(line, ',');
  const auto number = [&](int column) {
    return static_cast<uint32_t>(*sim::parse_integer(cells[column]));
  };
  const Generation generation = cells[0] == "gfx12"   ? Generation::Gfx12
                                : cells[0] == "gfx11" ? Generation::Gfx11
                                                      : Generation::Gfx10;
  const SurfaceLayout layout({generation,
                              number(1),
                              cells[2] == "3d" ? 3 : 2,
                              number(3),
                              number(4),
                              {number(5), number(6), number(7)},
                              number(8)});
  ASSERT_EQ(layout.size_bytes, static_cast<uint64_t>(*sim::parse_integer(cells[9]))) << line;
  ASSERT_LE(layout.reached_bytes, layout.size_bytes) << line;
  ASSERT_EQ(layout.alignment, number(10)) << line;
  for (int axis = 0; number(1) != 0 && axis < 3; ++axis) {
    ASSERT_EQ(1U << layout.log2_block[axis], number(11 + axis)) << line;
  }
}

TEST(Layout, AgreesWithAddrlibOnKnownSurfaces) {
  for (const char* row : kAddrlibRows) expect_row(row);
}

TEST(Layout, A3DImageHasEveryModeOfGfx12ButThatOfTheSmallestBlocks) {
  for (uint32_t mode = 0; mode < 8; ++mode) {
    const SurfaceShape shape{Generation::Gfx12, mode, 3, 4, 1, {33, 20, 9}};
    if (mode == 1) {
      EXPECT_FAULT(SurfaceLayout{shape}, "a 3D image cannot have sw_mode 1");
    } else {
      EXPECT_EQ(SurfaceLayout(shape).log2_block[2] > 0, mode >= 5) << mode;
    }
  }
}

// The table is not part of the project. HIPIMAGE_FOOTPRINTS names it.
TEST(AddrlibTable, EveryRowAgrees) {
  const char* path = std::getenv("HIPIMAGE_FOOTPRINTS");
  std::ifstream table(path ? path : "");
  std::string line;
  if (!std::getline(table, line)) GTEST_SKIP() << "HIPIMAGE_FOOTPRINTS names no table";
  int rows = 0;
  for (; std::getline(table, line) && !HasFailure(); ++rows) expect_row(line);
  EXPECT_GT(rows, 0);
}

uint64_t offset_of(const SurfaceLayout& layout, uint32_t level, uint32_t x, uint32_t y, uint32_t z,
                   uint32_t sample) {
  return (uint64_t{layout.block_of(layout.levels[level], x, y, z)} << layout.log2_block_bytes) +
         layout.byte_in_block(layout.levels[level], x, y, z, sample);
}

// Of any tiling mode, so that most are refused.
SurfaceShape random_shape(uint32_t seed) {
  std::mt19937 random(seed);
  const auto below = [&](uint32_t limit) { return static_cast<uint32_t>(random() % limit); };
  SurfaceShape shape{static_cast<Generation>(below(3))};
  shape.sw_mode = below(shape.generation == Generation::Gfx12 ? 8 : 32);
  shape.axes = 1 + static_cast<int>(below(3));
  shape.element_bytes = 1U << below(5);
  shape.samples = shape.axes == 2 && below(2) == 0 ? 2U << below(3) : 1;
  // One axis is long, so that there are many levels but few texels.
  shape.extent = {1 + below(20), 1 + below(20), 1 + below(6)};
  shape.extent[below(shape.axes)] = 1 + below(2U << below(10));
  if (shape.axes == 1) shape.extent[1] = 1;
  const uint32_t longest =
      *std::max_element(shape.extent.begin(), shape.extent.begin() + shape.axes);
  if (shape.samples == 1 && below(4) != 0) shape.levels = 1 + sim::floor_log2(longest);
  return shape;
}

void expect_distinct_places(const SurfaceShape& shape, const SurfaceLayout& layout) {
  std::vector<bool> taken(layout.size_bytes / shape.element_bytes);
  for (uint32_t level = 0; level < shape.levels; ++level) {
    const auto size = [&](int axis) {
      return axis < shape.axes ? std::max(shape.extent[axis] >> level, 1U) : shape.extent[axis];
    };
    const uint32_t width = size(0), height = size(1);
    for (uint32_t i = 0, count = width * height * size(2) * shape.samples; i < count; ++i) {
      const uint32_t pixel = i / shape.samples;
      const uint64_t offset = offset_of(layout, level, pixel % width, pixel / width % height,
                                        pixel / width / height, i % shape.samples);
      ASSERT_TRUE(offset < layout.reached_bytes && !taken[offset / shape.element_bytes])
          << "level " << level << " of sw_mode " << shape.sw_mode;
      taken[offset / shape.element_bytes] = true;
    }
  }
}

TEST(Layout, EveryTexelHasItsOwnPlaceInTheFootprint) {
  std::set<std::pair<Generation, uint32_t>> modes;
  for (uint32_t seed = 0; seed < 2000 && !HasFailure(); ++seed) {
    const SurfaceShape shape = random_shape(seed);
    try {
      expect_distinct_places(shape, SurfaceLayout(shape));
      modes.emplace(shape.generation, shape.sw_mode);
    } catch (const sim::Fault& fault) {
      EXPECT_THAT(fault.what(), testing::HasSubstr("cannot have sw_mode"));
    }
  }
  EXPECT_EQ(modes.size(), 15 + 18 + 8U) << "the modes of gfx10.3, gfx11 and gfx12";
}

TEST(Layout, LinearRowsFollowThePitchAndTiledOnesDoNot) {
  SurfaceShape shape{Generation::Gfx11, 0, 2, 1, 1, {11, 11, 1}};
  EXPECT_EQ(offset_of(SurfaceLayout(shape), 0, 3, 2, 0, 0), 2 * 256 + 3U);
  shape.generation = Generation::Gfx12;
  EXPECT_EQ(offset_of(SurfaceLayout(shape), 0, 3, 2, 0, 0), 2 * 128 + 3U);
  shape.pitch = 384;
  EXPECT_EQ(offset_of(SurfaceLayout(shape), 0, 3, 2, 0, 0), 2 * 384 + 3U);
  shape.pitch = 0;
  shape.sw_mode = 3;
  EXPECT_NE(offset_of(SurfaceLayout(shape), 0, 5, 0, 0, 0), 5U);
}

}  // namespace
