#include <array>
#include <numeric>

#include "builds.hpp"

namespace {

using namespace builds;
using namespace hipimage;
using Floats = std::vector<float>;
using Ints = std::vector<int>;
using Four = std::array<float, 4>;

template <class T>
Image counting(const ImageDesc& desc) {
  Image image(desc);
  std::vector<T> texels(image.texel_bytes() / sizeof(T));
  std::iota(texels.begin(), texels.end(), 0);
  image.upload(texels);
  return image;
}

// The parameter is an option of `hipimage cc`, or "comgr".
class OpenCl : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (GetParam() == "comgr" && kComgrCompile.empty()) GTEST_SKIP() << "comgr has no header";
  }

  static Kernel cl_kernel(const char* name) {
    static auto& modules = *new std::map<std::string, Module>;
    const std::string source = SOURCE_FOLDER "/kernels.cl";
    if (modules.count(GetParam()) == 0) {
      modules.emplace(
          GetParam(),
          GetParam() != "comgr"
              ? by_command(source, GetParam())
              : module_from_command("run -- '" + kComgrCompile + "' " + gpu(), "'" + source + "'"));
    }
    return modules.at(GetParam()).kernel(name);
  }

#if defined(COMGR_COMPILE)
  static inline const std::string kComgrCompile = COMGR_COMPILE;
#else
  static inline const std::string kComgrCompile;
#endif
};
INSTANTIATE_TEST_SUITE_P(Ways, OpenCl, testing::Values("-O0", "-O3", "comgr"));

TEST_P(OpenCl, SamplersAddressAndFilterAsOpenClSays) {
  const Kernel kernel = cl_kernel("samplers");
  const DeviceArray<Four> out(7);
  const auto read = [&](const Image& image, Address address, bool normalized) {
    const Sampler given({Filter::Nearest, Filter::Nearest, address, normalized});
    kernel.launch(1, 1,
                  Bindings(kernel).value(0, 'x').read_image(0, image).sampler(0, given).buffer(
                      0, out.data()));
    return out.read();
  };
  const Image red = image_of({Format::R32Float, 4, 1}, Floats{10, 20, 30, 40});
  const std::vector<Four> texels = read(red, Address::ClampToEdge, false);
  const Floats expected = {0, 10, 25, 30, 40, 30, 20};
  for (size_t i = 0; i < 7; ++i) EXPECT_EQ(texels[i], (Four{expected[i], 0, 0, 1})) << i;
  EXPECT_EQ(read(red, Address::ClampToBorder, false)[4], (Four{0, 0, 0, 1}));
  EXPECT_EQ(read(red, Address::Repeat, true)[4][0], 20);
  EXPECT_EQ(read(counting<float>({Format::Rgba32Float, 4, 1}), Address::Repeat, true)[0], Four{});
  const Image red_block = image_of({Format::Bc1Unorm, 4, 1}, Ints{0xf800, 0});
  EXPECT_EQ(read(red_block, Address::Repeat, true)[1], (Four{1, 0, 0, 1}));
}

TEST_P(OpenCl, LiteralsAreInlineSamplersAfterTheArguments) {
  Bindings bindings(cl_kernel("samplers"));
  EXPECT_REFUSED(bindings.sampler(4, Sampler()), "sampler 4 (inline)");
  EXPECT_REFUSED(bindings.sampler(5, Sampler()), "there is no sampler 5");
}

TEST_P(OpenCl, EveryShapeIsReadAndMeasured) {
  const Kernel kernel = cl_kernel("shapes");
  const DeviceArray<int> texels(Ints{0, -1, -2, -3, -4});
  const Image row = counting<float>({Format::R32Float, 4});
  const Image rows = counting<float>({Format::R32Float, 4, 0, 0, 3});
  const Image planes = counting<unsigned>({Format::R32Uint, 2, 6, 0, 2});
  const Image volume = counting<float>({Format::R32Float, 2, 3, 4});
  const Image depths = counting<float>({Format::D32Float, 2, 2, 0, 2});
  const Image samples = counting<float>({Format::R32Float, 2, 1, 0, 2, 1, 4});
  const DeviceArray<float> out(7);
  const DeviceArray<int> sizes(8);
  Bindings bindings(kernel);
  bindings.read_image(0, row).read_image(1, rows).read_image(3, planes).read_image(4, volume);
  bindings.read_image(2, ImageView::buffer(Format::R32Sint, texels.data(), 5));
  bindings.read_image(5, depths).read_image(6, samples);
  kernel.launch(1, 1, bindings.buffer(0, out.data()).buffer(1, sizes.data()));
  EXPECT_EQ(out.read(), (Floats{2, 8, -3, 15, 23, 5, 14}));
  EXPECT_EQ(sizes.read(), (Ints{2, 3, 4, 0, 5, 3, 6, 4}));
  EXPECT_REFUSED(bindings.read_image(4, planes), "Image3D");
}

TEST_P(OpenCl, FormatsHaveTheirClkValues) {
  const std::map<Format, Ints> values = {
      {Format::R8Snorm, {0x10B0, 0x10D0}},     {Format::Rg16Unorm, {0x10B2, 0x10D3}},
      {Format::Rgba32Sint, {0x10B5, 0x10D9}},  {Format::R16Uint, {0x10B0, 0x10DB}},
      {Format::Rgba16Float, {0x10B5, 0x10DD}}, {Format::D32Float, {0x10BD, 0x10DE}},
      {Format::Bgra8Unorm, {0x10B6, 0x10D2}},  {Format::Rgba8Srgb, {0x10C1, 0x10D2}},
      {Format::B5G6R5Unorm, {0x10B4, 0x10D4}}, {Format::Rg11B10Float, {0x10B4, 0}}};
  const Kernel kernel = cl_kernel("calls_a_kernel");
  const DeviceArray<int> out(2);
  for (const auto& [format, expected] : values) {
    const Image image({format, 1, 1});
    kernel.launch(
        1, 1, Bindings(kernel).sampler(0, Sampler()).read_image(0, image).buffer(0, out.data()));
    EXPECT_EQ(out.read(), expected) << format_info(format).name;
  }
}

TEST_P(OpenCl, LevelsAreChosenByNumberOrGradient) {
  const Kernel kernel = cl_kernel("levels");
  const Image image({Format::R32Float, 4, 4, 0, 0, 3});
  for (int level = 0; level < 3; ++level) image.upload(Floats(16 >> 2 * level, level), level);
  const DeviceArray<float> out(3);
  const Sampler sampler({Filter::Nearest, Filter::Linear});
  kernel.launch(1, 1,
                Bindings(kernel).read_image(0, image).sampler(0, sampler).buffer(0, out.data()));
  EXPECT_EQ(out.read(), (Floats{1.5, 1, 3}));
}

TEST_P(OpenCl, WorkItemFunctionsFollowTheLaunch) {
  const Kernel kernel = cl_kernel("work_items");
  const Image out({Format::Rgba32Sint, 8, 6, 2});
  kernel.launch({2, 3, 2}, {4, 2, 1}, Bindings(kernel).write_image(0, out));
  Ints expected;
  for (int i = 0; i < 96; ++i) expected.insert(expected.end(), {i % 8 / 4, i / 8 % 2, 4, 308});
  EXPECT_EQ(out.download<int>(), expected);
}

TEST_P(OpenCl, WritesConvertAndSaturate) {
  const Kernel kernel = cl_kernel("writes");
  using Bytes = std::vector<unsigned char>;
  const Image srgb({Format::Rgba8Srgb, 1, 1}), bytes({Format::Rgba8Sint, 1});
  const Image both = image_of({Format::Rgba8Srgb, 1, 1}, Bytes{0, 137, 255, 0});
  const Image depth({Format::D32Float, 1, 1});
  const DeviceArray<int> texels(2);
  Bindings bindings(kernel);
  bindings.write_image(0, srgb).read_write_image(0, both).write_image(1, bytes);
  bindings.write_image(2, depth).write_image(3,
                                             ImageView::buffer(Format::R32Uint, texels.data(), 2));
  kernel.launch(1, 1, bindings);
  EXPECT_EQ(srgb.download<unsigned char>(), (Bytes{188, 188, 188, 128}));
  EXPECT_EQ(both.download<unsigned char>(), (Bytes{137, 188, 255, 64}));
  EXPECT_EQ(bytes.download<signed char>(), (std::vector<signed char>{127, -128, 5, -5}));
  EXPECT_EQ(depth.download<float>(), Floats{0.75});
  EXPECT_EQ(texels.read(), (Ints{0, 9}));
}

TEST_P(OpenCl, MultisampledImagesHaveAllThreeAccesses) {
  const Kernel kernel = cl_kernel("resolve");
  const Image in = counting<float>({Format::Rgba32Float, 1, 1, 0, 0, 1, 4});
  const Image out = counting<float>({Format::R32Float, 1, 1, 0, 0, 1, 2});
  const Image depth = counting<float>({Format::D32Float, 1, 1, 0, 0, 1, 2});
  kernel.launch(1, 1,
                Bindings(kernel).read_image(0, in).write_image(0, out).read_write_image(0, depth));
  EXPECT_EQ(out.download<float>(), (Floats{0, 1 + 5 + 9 + 13}));
  EXPECT_EQ(depth.download<float>(), (Floats{1, 1}));
  if (GetParam() != "-O0" && gpu() >= "gfx115") {
    EXPECT_EQ(executed("resolve", "image_msaa_load"), 1);
  }
}

}  // namespace
