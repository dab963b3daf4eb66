// Values that follow from Vulkan's rules, among them the faults that users of HIP's textures meet.
#include <cmath>

#include "fixture.hpp"

namespace hipimage {
namespace {

constexpr Format kFloat = Format::R32Float;
constexpr SamplerDesc kLinearTexels = {.filter = Filter::Linear, .normalized = false};

TEST(Sampling, LinearFilteringWorksInOneTwoAndThreeDimensions) {
  EXPECT_EQ(
      sample("sample_1d", image_of({kFloat, 4}, Floats{0, 10, 20, 30}), kLinearTexels, {1.75F})[0],
      12.5F);
  EXPECT_EQ(
      sample("sample_2d", image_of({kFloat, 2, 2}, counting<float>(4)), kLinearTexels, {1, 1})[0],
      1.5F);
  EXPECT_EQ(sample("sample_3d", image_of({kFloat, 2, 2, 2}, counting<float>(8)), kLinearTexels,
                   {1, 1, 1})[0],
            3.5F);
}

TEST(Sampling, WeightsAreExactInStepsOf256) {
  Image ramp = image_of({kFloat, 2}, Floats{0, 256});
  for (int k = 0; k <= 256; k += 17) {
    EXPECT_EQ(sample("sample_1d", ramp, kLinearTexels, {0.5F + float(k) / 256})[0], k);
  }
}

TEST(Sampling, NearestTakesTheFloorRightUpToATexelsEdge) {
  Image row = image_of({kFloat, 4}, counting<float>(4));
  EXPECT_EQ(sample("sample_1d", row, {.normalized = false}, {1.9995F})[0], 1);
  EXPECT_EQ(sample("sample_1d", row, {.normalized = false}, {2})[0], 2);
}

TEST(Sampling, ALayerIsNotTakenForALevel) {
  TestImage image({kFloat, 4, 4, 0, 6, 3});
  Kernel fill = test_kernel("fill_layer");
  for (int layer = 0; layer < 6; ++layer) {
    fill.launch(
        1, dim3(4, 4),
        Bindings(fill).write_image(0, image).value(1, layer).value(2, 100 * float(layer) + 7));
  }
  Floats texels = image.download<float>();
  for (int layer = 0; layer < 6; ++layer) {
    float expected = 100 * float(layer) + 7;
    EXPECT_EQ(load("load_2d_array", image, {3, 1, layer})[0], expected);
    EXPECT_EQ(
        sample("sample_2d_array", image, {Filter::Linear}, {0.5F, 0.5F, float(layer) + 0.4F})[0],
        expected);
    EXPECT_EQ(texels[16 * layer + 9], expected);
  }
}

TEST(Sampling, APitchSkipsNoRows) {
  for (int size : {8, 11}) {
    void* memory = nullptr;
    size_t pitch = 0;
    check(hipMallocPitch(&memory, &pitch, size, size));
    check(hipMemcpy2D(memory, pitch, counting<unsigned char>(size * size, 1).data(), size, size,
                      size, hipMemcpyHostToDevice));
    const ImageDesc desc = in_test_layout({Format::R8Uint, size, size});
    TestImage uploaded(desc);
    uploaded.upload(memory, pitch * size, {}, {pitch});
    EXPECT_EQ(load("load_2d_uint", ImageView(desc, memory, {pitch}), {0, 1})[0], size + 1);
    EXPECT_EQ(load("load_2d_uint", uploaded, {0, 1})[0], size + 1);
    check(hipFree(memory));
  }
}

TEST(Sampling, EachAddressModeGivesItsOwnValueAtTheEdge) {
  Image row = image_of({kFloat, 4}, Floats{10, 20, 30, 40});
  auto at = [&](Address mode, float u) {
    return sample("sample_1d", row, {Filter::Linear, {}, mode}, {u})[0];
  };
  EXPECT_EQ(at(Address::ClampToEdge, 0), 10);
  EXPECT_EQ(at(Address::ClampToBorder, 0), 5);
  EXPECT_EQ(at(Address::Repeat, 0), 25);
  EXPECT_EQ(at(Address::MirroredRepeat, 0), 10);
  EXPECT_EQ(at(Address::MirrorClampToEdge, -0.375F), 20);
  EXPECT_EQ(at(Address::MirrorClampToEdge, -1.625F), 40);
}

TEST(Sampling, ValuesAreNormalisedOnce) {
  EXPECT_EQ(load("load_2d", image_of({Format::Rg8Unorm, 1, 1}, Bytes{255, 128}), {}),
            (Four{1, 128 / 255.0F, 0, 1}));
  EXPECT_EQ(load("load_2d", image_of({Format::Rg8Snorm, 1, 1}, Bytes{0x80, 0x81}), {}),
            (Four{-1, -1, 0, 1}));
}

TestImage numbered_levels(int size) {
  TestImage image({kFloat, size, size, 0, 0, full_mip_levels(size)});
  for (int level = 0; level < image.levels(); ++level) clear(image.level(level), {double(level)});
  return image;
}

TEST(Sampling, LevelsBlendByTheirFraction) {
  EXPECT_EQ(sample("sample_2d", numbered_levels(8), {Filter::Linear, Filter::Linear},
                   {0.5F, 0.5F, 0, 1.5F})[0],
            1.5F);
}

TEST(Sampling, MinAndMaxReduceAcrossLevelsToo) {
  for (auto [reduction, expected] : {std::pair(Reduction::Min, 1.0F), {Reduction::Max, 2.0F}}) {
    SamplerDesc sampler = {
        .filter = Filter::Linear, .mip_filter = Filter::Linear, .reduction = reduction};
    EXPECT_EQ(sample("sample_2d", numbered_levels(8), sampler, {0.5F, 0.5F, 0, 1.25F})[0],
              expected);
  }
}

// Vulkan takes the level from the longer gradient over the number of probes, which it bounds.
TEST(Sampling, AnisotropyKeepsTheLevelOfTheShorterGradient) {
  Image image = numbered_levels(64);
  auto level = [&](int ratio) {
    SamplerDesc sampler = {
        .filter = Filter::Linear, .mip_filter = Filter::Linear, .max_anisotropy = ratio};
    return sample("sample_grad_2d", image, sampler, {0.5F, 0.5F, 16.0F / 64, 2.0F / 64})[0];
  };
  EXPECT_NEAR(level(1), 4, 0.01);
  EXPECT_NEAR(level(2), 3, 0.1);
  EXPECT_NEAR(level(16), 1, 0.2);
}

// The texture unit gives 0 there, which is also the true value for steps of one texel.
TEST(Sampling, TheLevelOfDetailOfOnePointIsMinusInfinity) {
  struct Shape {
    const char* kernel;
    ImageDesc desc;
    int axes;
    float texel;
  };
  const Shape shapes[] = {{"lods_1d", {kFloat, 8, 0, 0, 0, 4}, 1, 0.125F},
                          {"lods_2d_array", {kFloat, 8, 8, 0, 2, 4}, 2, 0.125F},
                          {"lods_3d", {kFloat, 8, 8, 8, 0, 4}, 3, 0.125F},
                          {"lods_cube", {kFloat, 8, 8, 0, 0, 4, 1, true}, 2, 0.25F}};
  const Sampler sampler({.mip_filter = Filter::Linear, .lod_bias = 2, .min_lod = 0.5F});
  const Four of_point = {0.5F, -INFINITY}, of_one_texel = {2, 2};
  for (const Shape& shape : shapes) {
    const TestImage image(shape.desc);
    const Kernel kernel = test_kernel(shape.kernel);
    for (int axis = 0; axis < shape.axes; ++axis) {
      // In four quads, a step is taken by lane 1, 2, 3 and none. Lane 3 is in neither gradient.
      std::vector<Four> at(16, {0, 0.5F, 1}), wanted;
      for (int quad = 0; quad < 3; ++quad) at[4 * quad + quad + 1][axis] += shape.texel;
      for (const Four& lod : {of_one_texel, of_one_texel, of_point, of_point}) {
        wanted.insert(wanted.end(), 4, lod);
      }
      DeviceArray<Four> lanes(at.size());
      lanes.write(at);
      Bindings bindings(kernel);
      kernel.launch(1, 16,
                    bindings.read_image(0, image).sampler(0, sampler).buffer(0, lanes.data()));
      EXPECT_EQ(lanes.read(), wanted) << shape.kernel << ", axis " << axis;
    }
  }
}

TEST(Sampling, GatherGoesAnticlockwiseFromTheLowerLeft) {
  EXPECT_EQ(sample("gather_2d", image_of({kFloat, 2, 2}, counting<float>(4)), {}, {0.5F, 0.5F}),
            (Four{2, 3, 1, 0}));
}

TEST(Sampling, CubesBlendAcrossEdgesUnlessToldNotTo) {
  TestImage cube({kFloat, 2, 2, 0, 0, 1, 1, true});
  for (int face = 0; face < 6; ++face) clear(cube.faces().layer(face), {10.0 * face});
  EXPECT_EQ(sample("sample_cube", cube, {}, {0, -2, 0.1F})[0], 30);
  EXPECT_NEAR(sample("sample_cube", cube, {Filter::Linear}, {0.9999F, 0, 1})[0], 20, 0.2);
  EXPECT_EQ(sample("sample_cube", cube, {.filter = Filter::Linear, .seamless_cube = false},
                   {0.9999F, 0, 1})[0],
            40);
  EXPECT_REFUSED(sample("sample_cube", cube, kLinearTexels, {}), "normalized = false", "cube");
}

TEST(Sampling, LoadsOutOfBoundsReadAZeroTexel) {
  TestImage image({Format::Rgba32Float, 4, 4, 0, 3, 2});
  clear(image, {1, 2, 3, 4});
  ImageView middle = image.view({.levels = 1, .first_layer = 1, .layers = 1});
  EXPECT_EQ(load("load_2d_array", middle, {3, 3}), (Four{1, 2, 3, 4}));
  for (auto at : {std::array{4, 0, 0, 0},
                  {0, -1, 0, 0},
                  {0, 0, 1, 0},
                  {0, 0, -1, 0},
                  {0, 0, 0, 1},
                  {65536, 0, 0, 0}}) {
    EXPECT_EQ(load("load_2d_array", middle, at), Four{});
  }
}

TEST(Multisampling, MergedLoadsKeepChannelsAndSwizzlesApart) {
  Floats texels;
  for (int i = 0; i < 16; ++i) texels.push_back(float(10 * (i >> 2) + i % 4));
  Image image = image_of({Format::Rgba32Float, 1, 1, 0, 0, 1, 4}, texels);
  EXPECT_EQ(load("channel_of_each_sample", image, {}), (Four{0, 11, 22, 33}));
  EXPECT_EQ(load("red_of_each_sample", image, {}), (Four{0, 10, 20, 30}));
  EXPECT_EQ(load("red_of_each_sample", image.view({.swizzle = {Channel::B}}), {}),
            (Four{2, 12, 22, 32}));
}

TEST(Multisampling, EachSampleIsReadAndHasItsStandardPosition) {
  const std::vector<Floats> sixteenths = {{12, 12, 4, 4},
                                          {6, 2, 14, 6, 2, 10, 10, 14},
                                          {9, 5, 7, 11, 13, 9, 5, 3, 3, 13, 1, 7, 11, 15, 15, 1}};
  for (const Floats& positions : sixteenths) {
    int samples = int(positions.size() / 2);
    Image image = image_of({kFloat, 3, 2, 0, 0, 1, samples}, counting<float>(6 * samples));
    for (int s = 0; s < samples; ++s) {
      EXPECT_EQ(load("load_sample", image, {1, 1, 0, s})[0], 4 * samples + s);
      EXPECT_EQ(load("sample_position", image, {0, 0, 0, s}),
                (Four{positions[2 * s] / 16, positions[2 * s + 1] / 16}));
    }
  }
}

double decode_srgb(double code) {
  return code <= 0.04045 ? code / 12.92 : std::pow((code + 0.055) / 1.055, 2.4);
}

TEST(Srgb, EveryCodeFollowsTheFormulaBothWays) {
  Bytes codes;
  for (int code = 0; code < 256; ++code) codes.insert(codes.end(), 4, code);
  for (Format format : {Format::Rgba8Srgb, Format::Bgra8Srgb}) {
    Image image = image_of({format, 256, 1}, codes);
    DeviceArray<Four> values(256);
    auto run = [&](const char* name) {
      Kernel kernel = test_kernel(name);
      kernel.launch(1, 256, Bindings(kernel).value(0, image).buffer(0, values.data()));
    };
    for (const char* reader : {"load_row", "reload_row"}) {
      run(reader);
      std::vector<Four> read = values.read();
      for (int code = 0; code < 256; ++code) {
        ASSERT_NEAR(read[code][0], decode_srgb(code / 255.0), 1e-6) << reader << code;
        ASSERT_FLOAT_EQ(read[code][3], float(code) / 255);
      }
    }
    // Anything that rounds to a code is stored as it.
    for (double off : {-0.49, 0.0, 0.49}) {
      std::vector<Four> light;
      for (int code = 0; code < 256; ++code) {
        auto value = float(decode_srgb((code + off) / 255));
        light.push_back({value, value, value, float(code) / 255});
      }
      values.write(light);
      clear(image);
      run("store_row");
      EXPECT_EQ(image.download<unsigned char>(), codes) << off;
    }
  }
}

TEST(Srgb, IsDecodedBeforeFiltering) {
  Image image = image_of({Format::Rgba8Srgb, 2}, Bytes{0, 128, 0, 0, 255, 128, 0, 255});
  Four middle = sample("sample_1d", image, kLinearTexels, {1});
  EXPECT_EQ(middle[0], 0.5F);
  EXPECT_NEAR(middle[1], 0.2158605, 1e-6);
}

}  // namespace
}  // namespace hipimage
