// What the software sampler must get right by itself. Most of it holds for the texture unit too.
#include <cmath>
#include <filesystem>
#include <limits>
#include <optional>

#include "fixture.hpp"
#include "support/checked.hpp"

namespace hipimage {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();

// Runs a kernel that has a thread for each texel of a row.
void run_on_row(const Kernel& kernel, const ImageView& row, DeviceArray<Four>& values) {
  kernel.launch(row.width() / 256, 256, Bindings(kernel).value(0, row).buffer(0, values.data()));
}

TEST(Software, EveryNormalisedCodeReadsAsItsRoundedQuotientAndIsStoredBack) {
  constexpr int kWidth = 1 << 14;  // four channels then hold every 16-bit code
  const std::vector<uint16_t> words = counting<uint16_t>(size_t{4} * kWidth);
  DeviceArray<Four> values(kWidth);
  for (Format format : {Format::Rgba16Unorm, Format::Rgba16Snorm}) {
    Image image = image_of({format, kWidth, 1}, words);
    run_on_row(test_kernel("load_row"), image, values);
    const std::vector<Four> read = values.read();
    const bool is_signed = format == Format::Rgba16Snorm;
    for (uint16_t code : words) {
      ASSERT_EQ(read[code / 4][code % 4],
                is_signed ? std::max(float(int16_t(code)) / 32767, -1.0F) : float(code) / 65535);
    }
    clear(image);
    run_on_row(test_kernel("store_row"), image, values);
    std::vector<uint16_t> expected = words;
    if (is_signed) expected[0x8000] = 0x8001;
    EXPECT_TRUE(image.download<uint16_t>() == expected);
  }
  run_on_row(test_kernel("load_row"), image_of({Format::R8Unorm, 256, 1}, counting<uint8_t>(256)),
             values);
  const std::vector<Four> read = values.read();
  for (int code = 0; code < 256; ++code) ASSERT_EQ(read[code][0], float(code) / 255);
}

TEST(Software, ATexelWithoutWeightSpoilsNothing) {
  Image image = image_of({Format::R32Float, 3, 2}, Floats{1, kInfinity, NAN, NAN, NAN, NAN});
  for (Address mode : {Address::ClampToEdge, Address::ClampToBorder}) {
    const SamplerDesc sampler = {.filter = Filter::Linear, .address = mode, .normalized = false};
    EXPECT_EQ(sample("sample_2d", image, sampler, {0.5F, 0.5F})[0], 1);
    EXPECT_EQ(sample("sample_2d", image, sampler, {1, 0.5F})[0], kInfinity);
    EXPECT_EQ(sample("sample_2d", image, sampler, {1.5F, 0.5F})[0], kInfinity);
  }
}

// One read by each of 64 lanes.
Floats read_by_lanes(const Kernel& kernel, const ImageView& image, const SamplerDesc& sampler,
                     Four at) {
  const DeviceArray<float> out(size_t{5} * 64);
  Bindings bindings(kernel);
  bindings.read_image(0, image).sampler(0, Sampler(sampler)).value(2, at).value(3, 1);
  kernel.launch(1, 64, bindings.buffer(0, out.data()));
  Floats texels = out.read();
  texels.resize(64);
  return texels;
}

TEST(Software, AFloatWithoutWeightSpoilsNoPairOrBorder) {
  const Image image = image_of({Format::R32Float, 3, 2}, Floats{1, NAN, 3, kInfinity, NAN, NAN});
  const auto read = [&](Address mode, float x, float y) {
    const SamplerDesc sampler = {.filter = Filter::Linear, .address = mode, .normalized = false};
    return read_by_lanes(test_kernel("once_2d"), image, sampler, {x, y})[0];
  };
  for (Address mode : {Address::ClampToEdge, Address::ClampToBorder}) {
    EXPECT_EQ(read(mode, 0.5F, 0.5F), 1);
    EXPECT_EQ(read(mode, 2.5F, 0.5F), 3);
    EXPECT_EQ(read(mode, 0.5F, 1.5F), kInfinity);
  }
  EXPECT_EQ(read(Address::ClampToBorder, 1.5F, 2.5F), 0);
  EXPECT_EQ(read(Address::ClampToBorder, 3, 0.5F), 1.5F);
}

// Only the slices are touched, so this needs address space and little memory.
TEST(Software, AVolumeOverFourGibibytesReadsAsASmallOne) {
  if (native_kernels() == nullptr && has_texture_unit()) GTEST_SKIP() << "needs a software layout";
  constexpr size_t kRow = 4 * sizeof(float), kSlice = 3 * kRow, kFar = size_t{1} << 32;
  void* memory = nullptr;
  if (hipMalloc(&memory, kFar + 4096) != hipSuccess) {
    (void)hipGetLastError();
    GTEST_SKIP() << "the device has too little memory";
  }
  for (const int depth : {2, 3}) {
    const ImageDesc desc = in_test_layout({Format::R32Float, 4, 3, depth});
    const Floats texels = counting<float>(size_t{12} * depth);
    const size_t pitch = kFar / (depth - 1) + 256;
    for (int z = 0; z < depth; ++z) {
      check(hipMemcpy(static_cast<char*>(memory) + z * pitch, &texels[size_t{12} * z], kSlice,
                      hipMemcpyHostToDevice));
    }
    const ImageView large(desc, memory, {kRow, pitch});
    const Image small = image_of(desc, texels);
    for (const char* name : {"once_3d", "in_loop_3d", "in_run_3d", "exact_3d"}) {
      for (const Filter filter : {Filter::Nearest, Filter::Linear}) {
        for (const Address mode : {Address::ClampToEdge, Address::Repeat}) {
          const SamplerDesc sampler = {filter, Filter::Nearest, mode};
          const Four at = {-0.25F, 1.125F, -0.5F};
          EXPECT_EQ(read_by_lanes(test_kernel(name), large, sampler, at),
                    read_by_lanes(test_kernel(name), small, sampler, at))
              << name << " of " << depth << " slices";
        }
      }
    }
  }
  check(hipFree(memory));
}

TEST(Software, NullHandlesAndWildCoordinatesNeverFault) {
  SKIP_IF_CHECKED("a null handle");
  DeviceArray<char> null(96);
  Kernel kernel = test_kernel("use_null");
  TestImage image({Format::R32Float, 5, 3, 0, 0, 3}),
      cube({Format::R32Float, 3, 3, 0, 0, 2, 1, true});
  clear(image, {7});
  clear(cube, {7});
  for (float wild : {0.5F, -1e30F, 3e9F, kInfinity, -kInfinity, NAN}) {
    for (Address mode : {Address::Repeat, Address::MirroredRepeat, Address::ClampToEdge,
                         Address::MirrorClampToEdge}) {
      const SamplerDesc sampler = {Filter::Linear, Filter::Linear, mode};
      DeviceArray<Four> out(std::vector{Four{1, 1, 1, 1}});
      kernel.launch(1, 1,
                    Bindings(kernel)
                        .buffer(0, null.data())
                        .buffer(1, null.data())
                        .buffer(2, out.data())
                        .sampler(0, Sampler(sampler))
                        .value(3, Four{wild, wild, 0, wild}));
      EXPECT_EQ(out.read()[0], Four{});
      EXPECT_EQ(sample("sample_2d", image, sampler, {wild, -wild, 0, wild})[0], 7) << wild;
      EXPECT_NEAR(sample("sample_cube", cube, sampler, {1, wild, 0, wild})[0], 7, 1e-5) << wild;
    }
  }
}

TEST(Software, HugeCoordinatesLevelsAndGradientsAreClampedAsVulkanSays) {
  const TestImage image({Format::R32Float, 4, 4, 0, 0, 3}), layers({Format::R32Float, 1, 1, 0, 3});
  image.upload(counting<float>(16, 1));
  clear(image.level(1), {20});
  clear(image.level(2), {30});
  layers.upload(Floats{1, 2, 3});
  for (Filter filter : {Filter::Nearest, Filter::Linear}) {
    const auto read = [&](const char* kernel, Address mode, Four at) {
      return sample(kernel, image, {filter, filter, mode}, at)[0];
    };
    for (float huge : {3e9F, 1e20F, std::numeric_limits<float>::max(), kInfinity}) {
      SCOPED_TRACE(huge);
      EXPECT_EQ(read("sample_2d", Address::ClampToEdge, {huge, -huge}), 4);
      EXPECT_EQ(read("sample_2d", Address::ClampToEdge, {-huge, huge}), 13);
      EXPECT_EQ(read("sample_2d", Address::MirrorClampToEdge, {-huge, huge}), 16);
      EXPECT_EQ(read("sample_2d", Address::ClampToBorder, {huge, 0.125F}), 0);
      EXPECT_EQ(read("sample_2d", Address::ClampToBorder, {0.125F, -huge}), 0);
      EXPECT_EQ(read("sample_2d", Address::Repeat, {0.125F, 0.125F, 0, huge}), 30);
      EXPECT_EQ(read("sample_2d", Address::Repeat, {0.125F, 0.125F, 0, -huge}), 1);
      EXPECT_EQ(read("sample_grad_2d", Address::Repeat, {0.125F, 0.125F, -huge, 0}), 30);
      EXPECT_EQ(read("sample_grad_2d", Address::Repeat, {0.125F, 0.125F, huge, huge}), 30);
      EXPECT_EQ(read("sample_grad_2d", Address::Repeat, {0.125F, 0.125F, 1 / huge, 0}), 1);
      EXPECT_EQ(sample("sample_2d_array", layers, {filter}, {0.5F, 0.5F, huge})[0], 3);
      EXPECT_EQ(sample("sample_2d_array", layers, {filter}, {0.5F, 0.5F, -huge})[0], 1);
    }
  }
}

TEST(Software, LevelsOfOneImageOverlapOnlyThemselves) {
  TestImage image({Format::R32Float, 13, 6, 0, 0, 4});
  Kernel kernel = test_kernel("shrink");
  for (int first = 0; first < 4; ++first) {
    for (int last = first; last < 4; ++last) {
      for (int written = 0; written < 4; ++written) {
        Bindings bindings(kernel);
        bindings.read_image(0, image.view({.first_level = first, .levels = last - first + 1}));
        bindings.write_image(0, image.level(written));
        if (written < first || written > last) {
          EXPECT_NO_THROW(kernel.launch(1, 1, bindings));
        } else {
          EXPECT_REFUSED(kernel.launch(1, 1, bindings), "overlap");
        }
      }
    }
  }
}

TEST(Software, AnExactFormatWithAnInlineSamplerAgreesWithTheGeneralCode) {
  Random random(11);
  TestImage image({Format::Rgba8Unorm, 23, 9, 0, 0, 5});
  for (int level = 0; level < image.levels(); ++level) {
    image.upload(random.bytes(image.level(level).texel_bytes()), level);
  }
  for (int trial = 0; trial < 100; ++trial) {
    const Four at = {random.real(-0.2F, 1.2F), random.real(-0.2F, 1.2F), 0, random.real(-1, 5)};
    const Four exact = sample("trilinear_rgba8", image, {}, at);
    const Four general = sample("sample_2d", image, {Filter::Linear, Filter::Linear}, at);
    for (int i = 0; i < 4; ++i) ASSERT_NEAR(exact[i], general[i], 3e-7) << trial;
  }
}

// Stored code depends on where levels lie, and on each word of a software descriptor.
TEST(Software, StoredVersionOneCodeStillRuns) {
#if defined(__HIP_PLATFORM_NVIDIA__)
  // These tests travel without the source tree.
  const std::string file = std::filesystem::path(std::getenv("HIPIMAGE_TEST_KERNELS"))
                               .replace_filename("software_v1.cubin");
#else
  const std::string file = FIXTURES "/software_v1.co";
#endif
  std::optional<Module> module;
  try {
    module = Module::from_file(file);
  } catch (const Error& error) {
    ASSERT_EQ(error.kind(), ErrorKind::Unsupported) << error.what();
    GTEST_SKIP() << "no code is stored for this GPU";
  }
  const auto plain = [](ImageDesc desc) {
    desc.layout = Layout::Plain;
    return Image(desc);
  };
  const Image depth = plain({Format::R32Float, 2, 1, 0, 0, 1, 4}),
              out = plain({Format::R16Float, 1, 2, 2});
  depth.upload(counting<float>(8));
  // The first has code of its own, and the second takes the general decoder.
  for (Format format : {Format::Rgba16Float, Format::Rg32Float}) {
    const Image chain = plain({format, 9, 5, 0, 2, 3});
    for (int level = 0; level < 3; ++level) {
      for (int layer = 0; layer < 2; ++layer)
        clear(chain.layer(layer).level(level), {100.0 * layer + 10 * level});
    }
    clear(chain, {3}, Region{8, 4, 0, 1, 1, 1, 0, 0, 1});
    Kernel kernel = module->kernel("stored");
    kernel.launch(
        1, 1,
        Bindings(kernel).read_image(0, chain).read_image(1, depth).write_image(0, out).sampler(
            0, Sampler({Filter::Linear, Filter::Linear})));
    constexpr uint16_t kHalf140 = 0x5860;  // 115 + 3 + 22
    EXPECT_EQ(out.download<uint16_t>()[3], kHalf140);
  }
  for (Format format : {Format::R8Srgb, Format::Rgb8Unorm}) {
    Bindings bindings(module->kernel("stored"));
    EXPECT_REFUSED(bindings.read_image(0, plain({format, 9, 5, 0, 2})), format_info(format).name,
                   "build it again");
  }
}

// Layout::Plain on a Radeon, where the texture unit can do the same beside it.
class Plain : public testing::Test {
 protected:
  void SetUp() override {
    if (native_kernels() == nullptr) GTEST_SKIP() << "needs the kernels for Layout::Plain";
  }

  static Kernel native_kernel(const char* name) {
    static const auto* module = new Module(Module::from_file(native_kernels()));
    return module->kernel(name);
  }

  Random random{12};
};

// With what lavapipe cannot check: anisotropy, cubes that are not seamless, and query_lod.
SamplerDesc random_sampler(Random& random) {
  const auto address = [&] {
    return random.pick({Address::Repeat, Address::MirroredRepeat, Address::ClampToEdge,
                        Address::MirrorClampToEdge, Address::ClampToBorder});
  };
  const float min_lod = random.pick({0.0F, 0.0F, 1.25F});
  return {Filter(random.between(0, 1)),
          Filter(random.between(0, 1)),
          {address(), address(), address()},
          true,
          random.pick({0.0F, 0.0F, -0.75F, 1.5F}),
          min_lod,
          min_lod + random.pick({0.5F, 100.0F}),
          random.pick({1, 1, 4, 16}),
          random.one_in(4) ? Reduction(random.between(1, 2)) : Reduction::WeightedAverage,
          BorderColor(random.between(0, 2)),
          Compare::None,
          random.one_in(2)};
}

TEST_F(Plain, FiltersWithTheTextureUnitsWeights) {
  const std::vector<Format> formats = {Format::Rgba8Unorm,  Format::Bgra8Srgb,
                                       Format::Rg16Snorm,   Format::R8Unorm,
                                       Format::B5G6R5Unorm, Format::Rgb10A2Unorm};
  const std::pair<const char*, ImageDesc> kinds[] = {
      {"sample_1d", {{}, 37}},          {"sample_2d", {{}, 21, 10}},
      {"sample_grad_2d", {{}, 40, 27}}, {"query_lod_2d", {{}, 40, 27}},
      {"gather_2d", {{}, 5, 7}},        {"sample_2d_array", {{}, 6, 1, 0, 3}},
      {"sample_3d", {{}, 9, 5, 6}},     {"sample_cube", {{}, 5, 5, 0, 0, 1, 1, true}}};
  DeviceArray<Four> out(1);
  for (auto [name, desc] : kinds) {
    for (Format format : formats) {
      desc.format = format;
      desc.levels = full_mip_levels(desc.width, desc.height, desc.depth);
      Image native(desc);
      for (int level = 0; level < desc.levels; ++level) {
        native.upload(random.bytes(native.level(level).texel_bytes()), level);
      }
      TestImage plain(desc);
      copy(plain, native);
      for (int trial = 0; trial < 25; ++trial) {
        const bool takes_gradients = desc.width == 40;
        const Four at = {random.real(-2, 3), random.real(-2, 3),
                         takes_gradients ? random.real(0, 0.4F) : random.real(-2, 3),
                         takes_gradients ? random.real(0, 0.1F) : random.real(-1, 6)};
        SamplerDesc sampler = random_sampler(random);
        if (desc.height == 7) sampler.lod_bias = sampler.min_lod = 0;
        const ViewDesc view = {.first_level = random.between(0, 1)};
        const auto read = [&](const Kernel& kernel, const ImageView& image) {
          Bindings bindings(kernel);
          bindings.read_image(0, image.view(view)).sampler(0, Sampler(sampler)).value(2, at);
          kernel.launch(1, 4, bindings.buffer(0, out.data()));
          return out.read()[0];
        };
        const Four ours = read(test_kernel(name), plain),
                   theirs = read(native_kernel(name), native);
        // A logarithm or a tap may round to the next 256th.
        for (int i = 0; i < 4; ++i) {
          ASSERT_NEAR(ours[i], theirs[i], takes_gradients ? 0.01 : 1e-6)
              << name << ' ' << format_info(format).name << ", trial " << trial << ": "
              << testing::PrintToString(std::tuple(at, ours, theirs));
        }
      }
    }
  }
}

TEST_F(Plain, EveryWayOfReadingGivesTheTextureUnitsTexels) {
  for (int trial = 0; trial < 300; ++trial) {
    const auto size = [&] { return random.pick({1, 1, 2, 3, 8, 13}); };
    ImageDesc desc = {random.pick({Format::R32Float, Format::R32Float, Format::R16Float,
                                   Format::R8Unorm, Format::R16Unorm, Format::R16Snorm}),
                      size(), size(), random.one_in(2) ? size() : 0};
    if (random.one_in(4)) desc.levels = full_mip_levels(desc.width, desc.height, desc.depth);
    Image native(desc);
    for (int level = 0; level < desc.levels; ++level) {
      // As floats and halves too, they are then from 1/8 to 1.
      Bytes bytes = random.bytes(native.level(level).texel_bytes());
      const size_t step = format_info(desc.format).bytes;
      for (size_t i = step - 1; step > 1 && i < bytes.size(); i += step) {
        bytes[i] = step == 4 ? 0x3e : 0x30 + bytes[i] % 12;
      }
      native.upload(bytes, level);
    }
    TestImage plain(desc);
    copy(plain, native);
    SamplerDesc sampler = random_sampler(random);
    if (random.one_in(3)) {
      sampler = {sampler.filter, {}, random.pick({Address::ClampToEdge, Address::ClampToBorder})};
      sampler.normalized = random.one_in(2);
    }
    // Many lanes then lie exactly on a texel's edge or centre.
    const auto start = [&] { return float(random.between(-512, 256)) / 256; };
    const Four at = {start(), -start(), start()};
    for (const std::string way : {"once", "in_loop", "in_run", "exact"}) {
      if (way == "exact" && desc.format != Format::R32Float) continue;
      const std::string name = way + (desc.depth > 0 ? "_3d" : "_2d");
      const Floats ours = read_by_lanes(test_kernel(name.c_str()), plain, sampler, at);
      const Floats theirs = read_by_lanes(native_kernel(name.c_str()), native, sampler, at);
      for (size_t lane = 0; lane < ours.size(); ++lane) {
        ASSERT_NEAR(ours[lane], theirs[lane], 1e-6)
            << name << ", trial " << trial << ", lane " << lane;
      }
    }
  }
}

TEST_F(Plain, ConvertsEveryFormatAsTheTextureUnitDoes) {
  constexpr int kWidth = 512;
  std::vector<Four> inputs(kWidth);
  for (Four& texel : inputs) {
    for (float& value : texel) {
      value = random.one_in(8) ? random.pick({NAN, kInfinity, -kInfinity, -0.0F, 65520.0F, 0.5F})
                               : std::ldexp(random.real(-0.5F, 1), random.pick({0, 0, -17, 17}));
    }
  }
  DeviceArray<Four> values(kWidth);
  for (Format format : all_formats()) {
    if (!capabilities(format).filter) continue;
    const auto round_trip = [&](const ImageView& image, const Kernel& store, const Kernel& load) {
      values.write(inputs);
      run_on_row(store, image, values);
      run_on_row(load, image, values);
      std::vector<Four> read = values.read();
      for (Four& texel : read) {
        for (float& value : texel) value = std::isnan(value) ? 12345 : value;
      }
      return read;
    };
    const ImageDesc desc = {format, kWidth, 1};
    EXPECT_TRUE(round_trip(TestImage(desc), test_kernel("store_row"), test_kernel("load_row")) ==
                round_trip(Image(desc), native_kernel("store_row"), native_kernel("load_row")))
        << format_info(format).name;
  }
}

TEST_F(Plain, UsesMemoryInPlaceAtAnyAddressAndPitch) {
  for (int samples : {1, 2, 4, 8}) {
    const size_t row = size_t{12} * samples, pitch = row + 3;
    const Bytes before = random.bytes(1 + 2 * pitch);
    DeviceArray<unsigned char> memory(before);
    const ImageDesc desc = in_test_layout({Format::Rgba8Unorm, 3, 2, 0, 0, 1, samples});
    const ImageView view(desc, memory.data() + 1, {pitch});
    EXPECT_EQ(view.data(), memory.data() + 1);
    EXPECT_EQ(view.pitch().row, pitch);

    const size_t last = 1 + pitch + row - 4;
    const Four read = samples == 1 ? load("load_2d", view, {2, 1})
                                   : load("load_sample", view, {2, 1, 0, samples - 1});
    for (int i = 0; i < 4; ++i) EXPECT_EQ(read[i], float(before[last + i]) / 255);

    clear(view, {1, 1, 1, 1});
    Bytes expected = before;
    for (size_t start : {size_t{1}, 1 + pitch}) std::fill_n(&expected[start], row, 255);
    EXPECT_EQ(memory.read(), expected);
  }
}

TEST_F(Plain, ACopyBetweenPartsOfOneAllocationMayNotOverlap) {
  DeviceArray<float> memory(counting<float>(16));
  const auto two_columns_from = [&](int column) {
    return ImageView(in_test_layout({Format::R32Float, 2, 4}), memory.data() + column, {16});
  };
  EXPECT_REFUSED(copy(two_columns_from(1), two_columns_from(0)), "overlap");
  copy(two_columns_from(2), two_columns_from(0));
  EXPECT_EQ(memory.read()[15], 13);
}

TEST_F(Plain, RefusesWhatItCannotDo) {
  DeviceArray<char> memory(4096);
  const ImageDesc desc = in_test_layout({Format::R32Uint, 4, 4});
  EXPECT_REFUSED(ImageView(desc, memory.data(), {15}), "row pitch is 15", "from 16");
  EXPECT_REFUSED(ImageView(in_test_layout({Format::R32Uint, 4, 4, 0, 0, 2}), memory.data()),
                 "one level");
  EXPECT_REFUSED(ImageView({Format::R32Uint, 64, 4, 0, 0, 1, 4}, memory.data()), "Layout::Plain");
  EXPECT_REFUSED(Image({Format::R32Uint, 4}).data(), "Layout::Plain");
  EXPECT_REFUSED(TextureObject(TestImage(desc)),
                 has_texture_unit() ? "Layout::Native" : "software");
  const auto native = [&]() -> Image2D<unsigned> { return ImageView(desc, memory.data()); };
  EXPECT_REFUSED(native(), "layout is Plain");
  const auto atomic = [&]() -> Image2D<unsigned, Access::ReadWrite, Layout::Plain> {
    return ImageView(desc, memory.data(), {18});
  };
  EXPECT_REFUSED(atomic(), "atomics", "multiples of 4");
}

}  // namespace
}  // namespace hipimage
