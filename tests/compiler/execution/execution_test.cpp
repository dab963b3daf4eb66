// Runs kernels.hip as built by the plugin at -O0 and -O3, and by hiprtc in wave64.

#include <gtest/gtest.h>

#include <cmath>
#include <hipimage/hipimage.hpp>
#include <map>
#include <numeric>

#include "harness.hpp"
#include "support/checked.hpp"
#include "support/device_array.hpp"
#include "test_images.hpp"

namespace {

using namespace hipimage;
using harness::image_of;
using testing_support::DeviceArray;
using Floats = std::vector<float>;

constexpr int kLanes = 64;

Module build(const std::string& way) {
  if (way != "hiprtc_wave64") return Module::from_file(CODE_FOLDER "/" + way + ".co");
  return Module(harness::compile(harness::text_of(KERNEL_SOURCE), {"-mwavefrontsize64"}));
}

const Module& built(const std::string& way) {
  // Never destroyed, since HIP may have shut down by then.
  static auto& modules = *new std::map<std::string, Module>;
  if (modules.count(way) == 0) modules.emplace(way, build(way));
  return modules.at(way);
}

class Execution : public testing::TestWithParam<const char*> {
 protected:
  template <class... Arguments>
  static void run(const char* name, int lanes, const Arguments&... arguments) {
    const Kernel kernel = built(GetParam()).kernel(name);
    Bindings bindings(kernel);
    int position = 0;
    (bindings.value(position++, arguments), ...);
    kernel.launch(dim3(1), dim3(lanes), bindings);
    testing_support::check(hipDeviceSynchronize());
  }
};

Image row_of(const Floats& texels) {
  return image_of({.format = Format::R32Float, .width = int(texels.size()), .height = 1}, texels);
}

// One pixel, with 10 * sample + channel in each channel.
Image numbered_pixel(int samples) {
  Floats texels;
  for (int i = 0; i < 4 * samples; ++i) texels.push_back(float(10 * (i / 4) + i % 4));  // NOLINT
  return image_of({.format = Format::Rgba32Float, .width = 1, .height = 1, .samples = samples},
                  texels);
}

struct Layers {
  Image2D<float> images[3];
  Sampler samplers[2];
};

TEST_P(Execution, IdsTravelWithTheirHandles) {
  const Image image = row_of({0});
  const Image target = row_of({0});
  const DeviceArray<Image2D<float>> in_memory(std::vector<Image2D<float>>{image});
  const DeviceArray<int> out(10);
  run("ids", 1, target, image, Layers{{image, image, image}, {}}, in_memory.data(), out.data());
  EXPECT_EQ(out.read(), (std::vector<int>{0, 0, 3, 2, -1, -1, 1, 2, 3, 2}));
}

TEST_P(Execution, AHandleInAUnionHasNoIdAndOverwritesNoOtherMember) {
  union ImageOrValues {
    int values[24];
    Image2D<float> image;
  };
  const Image image = row_of({5});
  ImageOrValues numbers{};
  std::iota(std::begin(numbers.values), std::end(numbers.values), 1);
  const DeviceArray<int> out(4);
  run("ids_beside_unions", 1, numbers, ImageOrValues{.image = image}, image, out.data());
  EXPECT_EQ(out.read(), (std::vector<int>{300, 5, -1, 0}));
}

TEST_P(Execution, EachLaneReadsThroughItsOwnImageAndSampler) {
  const Image images[] = {row_of({0, 4}), row_of({10, 14}), row_of({20, 24})};
  const Layers layers{{images[0], images[1], images[2]},
                      {Sampler(), Sampler({.filter = Filter::Linear})}};
  const DeviceArray<Image2D<float>> in_memory({std::begin(layers.images), std::end(layers.images)});
  const DeviceArray<float> out(3 * kLanes);
  run("read_per_lane", kLanes, layers, in_memory.data(), out.data());
  Floats expected;
  for (int lane = 0; lane < kLanes; ++lane) {
    expected.insert(expected.end(), {float(10 * (lane % 3) + 4), float(10 * (lane % 3) + lane % 2),
                                     lane % 5 < 2 ? 0.0F : 20.0F});
  }
  EXPECT_EQ(out.read(), expected);
}

TEST_P(Execution, EachLaneReadsTheImageOfTheExitThatItTook) {
  const DeviceArray<int> choices(std::vector{1, 2, 2, 1}), counts(4);
  const DeviceArray<float> out(4);
  run("read_by_exit", 4, row_of({10}), row_of({20}), choices.data(), counts.data(), out.data());
  EXPECT_EQ(out.read(), (Floats{10, 20, 20, 10}));
}

TEST_P(Execution, EachLaneWritesThroughItsOwnImage) {
  using Handle = Image2D<unsigned, Access::ReadWrite>;
  using BufferHandle = ImageBuffer<unsigned, Access::ReadWrite>;
  const ImageDesc desc{.format = Format::R32Uint, .width = kLanes, .height = 2};
  const std::vector<unsigned> zeros(2 * kLanes);
  const Image images[] = {image_of(desc, zeros), image_of(desc, zeros)};
  const DeviceArray<unsigned> memory[] = {DeviceArray(std::vector<unsigned>(kLanes, 1)),
                                          DeviceArray(std::vector<unsigned>(kLanes, 2))};
  const DeviceArray<Handle> handles(std::vector<Handle>{images[0], images[1]});
  const DeviceArray<BufferHandle> buffers(
      std::vector<BufferHandle>{ImageView::buffer(Format::R32Uint, memory[0].data(), kLanes),
                                ImageView::buffer(Format::R32Uint, memory[1].data(), kLanes)});
  run("write_per_lane", kLanes, handles.data(), buffers.data());
  for (int which = 0; which < 2; ++which) {
    std::vector<unsigned> texels = zeros;
    std::vector<unsigned> words(kLanes, which + 1);
    for (int lane = which; lane < kLanes; lane += 2) {
      texels[0] += texels[kLanes + lane] = lane;
      words[lane] += 100;
    }
    EXPECT_EQ(images[which].download<unsigned>(), texels);
    EXPECT_EQ(memory[which].read(), words);
  }
}

TEST_P(Execution, EachLaneHasItsOwnSampleCount) {
  const Image two = numbered_pixel(2);
  const Image eight = numbered_pixel(8);
  const DeviceArray<Image2DMS<float4>> handles(std::vector<Image2DMS<float4>>{two, eight});
  const DeviceArray<float> out(4);
  run("depth_per_lane", 4, handles.data(), out.data());
  EXPECT_EQ(out.read(), (Floats{12, 288, 12, 288}));
}

TEST_P(Execution, MergingKeepsChannelsApart) {
  const DeviceArray<float> out(8);
  run("diagonal", 1, numbered_pixel(4), out.data());
  EXPECT_EQ(out.read(), (Floats{0, 11, 22, 33, 2, 12, 22, 32}));
}

TEST_P(Execution, WhatAnImageLacksReadsZeroAndIsNotWritten) {
  SKIP_IF_CHECKED("a null handle");
  const Image layered =
      image_of({.format = Format::R32Float, .width = 2, .height = 1, .layers = 2, .levels = 2},
               Floats(4, 7));
  layered.upload(Floats{8, 9}, 1);
  const Image target =
      image_of({.format = Format::R32Float, .width = 1, .height = 1, .samples = 2}, Floats{1, 2});
  const DeviceArray<float> out(Floats(8, -1));
  run("out_of_range", 1, layered, target, 2, out.data());
  EXPECT_EQ(out.read(), (Floats{9, 0, 0, 0, 0, 0, 0, 1}));
  EXPECT_EQ(target.download<float>(), (Floats{1, 5}));
}

TEST_P(Execution, EverySrgbCodeSurvivesDecodingAndEncoding) {
  using Bytes = std::vector<unsigned char>;
  Bytes rgba;
  Bytes bgra;
  Bytes constant;
  for (int code = 0; code < 256; ++code) {
    const auto byte = static_cast<unsigned char>(code);
    rgba.insert(rgba.end(), {byte, 0, 255, byte});
    bgra.insert(bgra.end(), {255, 0, byte, byte});
    constant.insert(constant.end(), {188, 0, 255, 128});
  }
  const Image any_format = image_of({.format = Format::Rgba8Srgb, .width = 256, .height = 1}, rgba);
  const Image exact({.format = Format::Bgra8Srgb, .width = 256, .height = 1});
  const DeviceArray<float> out(4 * 256);
  run("srgb", 256, any_format, exact, out.data());

  const Floats linear = out.read();
  for (int code = 0; code < 256; ++code) {
    const double c = code / 255.0;
    const double expected = c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
    EXPECT_NEAR(linear[4 * code], expected, 2e-6 * expected) << code;
    EXPECT_EQ(linear[4 * code + 2], 1);
    EXPECT_FLOAT_EQ(linear[4 * code + 3], c);
  }
  EXPECT_EQ(exact.download<unsigned char>(), bgra);
  EXPECT_EQ(any_format.download<unsigned char>(), constant);
}

TEST_P(Execution, Atomics) {
  const Image image = image_of({.format = Format::R32Sint, .width = 5, .height = 1},
                               std::vector<int>{0, 0, 0, -9, 7});
  const Image bits = image_of({.format = Format::R32Uint, .width = 4, .height = 1},
                              std::vector<unsigned>{0, 0xfff, 0, 1});
  const DeviceArray<int> earlier(3);
  run("atomics", 8, image, bits, earlier.data());
  EXPECT_EQ(image.download<int>(), (std::vector<int>{28, -8, -5, 2, 42}));
  EXPECT_EQ(bits.download<unsigned>(), (std::vector<unsigned>{0xff, 0xf00, 0x101, ~0U}));
  EXPECT_EQ(earlier.read(), (std::vector<int>{7, 40, 40}));
}

TEST_P(Execution, HalfValues) {
  const Image source =
      image_of({.format = Format::Rgba32Float, .width = 1, .height = 1}, Floats{1.5, 0, 0, 0.25});
  const Image target = row_of({0});
  run("halves", 1, source, target);
  EXPECT_EQ(target.download<float>(), Floats{1.75});
}

TEST_P(Execution, SamplePositionsAreTheStandardOnes) {
  const std::map<int, Floats> sixteenths = {
      {2, {12, 12, 4, 4}},
      {4, {6, 2, 14, 6, 2, 10, 10, 14}},
      {8, {9, 5, 7, 11, 13, 9, 5, 3, 3, 13, 1, 7, 11, 15, 15, 1}}};
  for (const auto& [samples, expected] : sixteenths) {
    const DeviceArray<float> out(2 * samples);
    run("positions", samples, numbered_pixel(samples), out.data());
    Floats positions = out.read();
    for (float& position : positions) position *= 16;
    EXPECT_EQ(positions, expected);
  }
}

// A texel is 100 * cube + 10 * face + level.
TEST_P(Execution, CubeFacesLayersAndGradients) {
  const Image cubes({.format = Format::R32Float,
                     .width = 8,
                     .height = 8,
                     .layers = 2,
                     .levels = 4,
                     .cube = true});
  for (int level = 0; level < 4; ++level) {
    Floats texels;
    for (int cube = 0; cube < 2; ++cube) {
      for (int face = 0; face < 6; ++face) {
        texels.insert(texels.end(), 64 >> 2 * level, float(100 * cube + 10 * face + level));
      }
    }
    cubes.upload(texels, level);
  }
  for (const auto& [layer, cube] : std::map<float, int>{{-3, 0}, {0.5, 0}, {0.6, 1}, {9, 1}}) {
    const DeviceArray<float> out(18);
    // A step of 2 at distance 2 is half a face: four texels, so level 2.
    run("cube_faces", 6, cubes, layer, 2.0F, out.data());
    const Floats values = out.read();
    for (int face = 0; face < 6; ++face) {
      const auto base = float(100 * cube + 10 * face);
      EXPECT_EQ(values[3 * face], base) << layer;
      EXPECT_NEAR(values[3 * face + 1], base + 2, 0.01) << layer;
      EXPECT_EQ(values[3 * face + 2], base) << layer;
    }
  }
}

TEST_P(Execution, BiasAndClampsOfInlineSamplers) {
  const Image image({.format = Format::R32Float, .width = 8, .height = 8, .levels = 4});
  for (int level = 0; level < 4; ++level) image.upload(Floats(64 >> 2 * level, level), level);
  const DeviceArray<float> out(3);
  run("biased", 1, image, out.data());
  EXPECT_EQ(out.read(), (Floats{1.5, 1.25, 0.75}));
}

TEST_P(Execution, SamplerChannelAndOffsetChosenAtRunTime) {
  const Image image = image_of({.format = Format::Rg32Float, .width = 2, .height = 2},
                               Floats{1, 10, 2, 20, 3, 30, 4, 40});
  const DeviceArray<float> out(4);
  run("chosen_at_run_time", 1, image, Address::Repeat, 1, -1, out.data());
  EXPECT_EQ(out.read(), (Floats{40, 30, 10, 20}));
  run("chosen_at_run_time", 1, image, Address::ClampToBorder, 0, 1, out.data());
  EXPECT_EQ(out.read(), (Floats{4, 0, 0, 2}));
}

TEST_P(Execution, LevelOfDetailComesFromNeighbouringLanes) {
  const Image image({.format = Format::R32Float, .width = 16, .height = 16, .levels = 3});
  const DeviceArray<float> out(8);
  run("level_of_detail", 4, image, 2 / 16.0F, out.data());
  EXPECT_EQ(out.read(), Floats(8, 1));
  run("level_of_detail", 4, image, 8 / 16.0F, out.data());
  EXPECT_EQ(out.read(), (Floats{2, 3, 2, 3, 2, 3, 2, 3}));
}

INSTANTIATE_TEST_SUITE_P(BuiltBy, Execution,
                         testing::Values("plugin_O0", "plugin_O3", "hiprtc_wave64"),
                         [](const auto& info) { return info.param; });

}  // namespace
