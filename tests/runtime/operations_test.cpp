// Clears, mip generation and resolves, and their capture in a graph.
#include <cmath>
#include <limits>

#include "fixture.hpp"

namespace hipimage {
namespace {

TEST(Clear, ConvertsAsAStoreDoes) {
  auto cleared = [](Format format, Color color) {
    TestImage image({format, 1, 1});
    clear(image, color);
    return image.download<unsigned char>();
  };
  EXPECT_EQ(cleared(Format::Rgba8Unorm, {1, 0.2, -4, 7}), (Bytes{255, 51, 0, 255}));
  EXPECT_EQ(cleared(Format::Bgra8Unorm, {1, 0.2, 0, 0}), (Bytes{0, 51, 255, 0}));
  EXPECT_EQ(cleared(Format::Bgra8Srgb, {0.5, 0, 1, 0.2}), (Bytes{255, 0, 188, 51}));
  EXPECT_EQ(cleared(Format::B5G6R5Unorm, {1, 0, 0}), (Bytes{0x00, 0xf8}));
  EXPECT_EQ(cleared(Format::R16Float, {1}), (Bytes{0x00, 0x3c}));
  EXPECT_EQ(cleared(Format::Rg8Sint, {-128, 127}), (Bytes{0x80, 0x7f}));
  EXPECT_EQ(cleared(Format::R32Uint, {0xff800001}), (Bytes{1, 0, 0x80, 0xff}));
  EXPECT_REFUSED(cleared(Format::R8Uint, {256}), "256", "0 to 255");
  EXPECT_REFUSED(cleared(Format::R32Sint, {0.5}), "0.5", "whole numbers");
}

TEST(Clear, ReachesEverySampleOfItsRegionAlone) {
  Image image = image_of({Format::R32Float, 2, 1, 0, 2, 1, 2}, counting<float>(8));
  clear(image, {-1}, Region{1, 0, 0, 1, 1, 1, 0, 1});
  EXPECT_EQ(image.download<float>(), (Floats{0, 1, 2, 3, 4, 5, -1, -1}));
}

// The share of texel `to`, in an axis of `size`, that texel `from` of the level before covers.
double coverage(int to, int size, int from, int from_size) {
  double scale = double(size) / from_size;
  return std::max(0.0, std::min(to + 1.0, (from + 1) * scale) - std::max(double(to), from * scale));
}

Floats next_level(const Floats& texels, std::array<int, 3> from, std::array<int, 3> to) {
  Floats result;
  for (int i = 0; i < to[0] * to[1] * to[2]; ++i) {
    double sum = 0;
    for (int j = 0; j < int(texels.size()); ++j) {
      sum += texels[j] * coverage(i % to[0], to[0], j % from[0], from[0]) *
             coverage(i / to[0] % to[1], to[1], j / from[0] % from[1], from[1]) *
             coverage(i / to[0] / to[1], to[2], j / from[0] / from[1], from[2]);
    }
    result.push_back(float(sum));
  }
  return result;
}

TEST(GenerateMips, WeighsTexelsByTheAreaTheyCover) {
  const Format f = Format::R32Float;
  const ImageDesc descs[] = {
      {f, 37},       {f, 12, 0, 0, 3},           {f, 16, 8}, {f, 13, 7}, {f, 1, 9, 0, 2},
      {f, 6, 5, 11}, {f, 5, 5, 0, 0, 1, 1, true}};
  Random random(6);
  for (ImageDesc desc : descs) {
    desc.levels = full_mip_levels(desc.width, desc.height, desc.depth);
    TestImage image(desc);
    auto sizes = [&](int level) {
      return std::array{image.width(level), image.height(level),
                        image.depth(level) * image.layers() * (desc.cube ? 6 : 1)};
    };
    Floats expected(image.texel_bytes() / 4);
    for (float& texel : expected) texel = random.real(0, 1);
    image.upload(expected);
    generate_mips(image);
    for (int level = 1; level < desc.levels; ++level) {
      expected = next_level(expected, sizes(level - 1), sizes(level));
      Floats texels = image.download<float>(level);
      ASSERT_EQ(texels.size(), expected.size());
      for (size_t i = 0; i < texels.size(); ++i)
        ASSERT_NEAR(texels[i], expected[i], 1e-6) << desc.width;
    }
  }
}

TEST(GenerateMips, AveragesSrgbInLinearLightAndRefusesIntegers) {
  Image image = image_of({Format::Rgba8Srgb, 2, 1, 0, 0, 2}, Bytes{0, 255, 0, 0, 255, 255, 0, 102});
  generate_mips(image);
  EXPECT_EQ(image.download<unsigned char>(1), (Bytes{188, 255, 0, 51}));
  EXPECT_REFUSED(generate_mips(Image({Format::R8Uint, 2, 2, 0, 0, 2})), "R8Uint", "no average");
}

template <class T>
void check_resolves(Format format, const std::vector<Resolve>& modes) {
  Random random(7);
  int channels = format_info(format).channels;
  for (int samples : {2, 4, 8}) {
    int layers = samples == 4 ? 2 : 0;
    TestImage source({format, 37, 5, 0, layers, 1, samples}), out({format, 37, 5, 0, layers});
    std::vector<T> texels(source.texel_bytes() / sizeof(T));
    for (T& texel : texels) texel = T(random.between(-1000, 1000));
    source.upload(texels);
    for (Resolve mode : modes) {
      resolve(out, source, mode);
      std::vector<T> expected;
      for (size_t i = 0; i < texels.size() / samples; ++i) {
        const T* first = &texels[i / channels * channels * samples + i % channels];
        T value = *first;
        for (int s = 1; s < samples && mode != Resolve::SampleZero; ++s) {
          T next = first[s * channels];
          value = mode == Resolve::Min   ? std::min(value, next)
                  : mode == Resolve::Max ? std::max(value, next)
                                         : value + next;
        }
        expected.push_back(mode == Resolve::Average ? value / T(samples) : value);
      }
      EXPECT_EQ(out.download<T>(), expected)
          << format_info(format).name << ' ' << samples << ' ' << int(mode);
    }
  }
}

TEST(Resolve, ReducesEachChannelInEveryMode) {
  std::vector<Resolve> modes = {Resolve::Min, Resolve::Max, Resolve::SampleZero};
  check_resolves<int>(Format::Rg32Sint, modes);
  check_resolves<unsigned>(Format::R32Uint, modes);
  modes.push_back(Resolve::Average);
  check_resolves<float>(Format::D32Float, modes);
  check_resolves<float>(Format::Rgba32Float, modes);
}

TEST(Resolve, ConvertsFormatsAndKeepsTheLargestFloatsFinite) {
  float most = std::numeric_limits<float>::max();
  Image source = image_of({Format::R32Float, 2, 1, 0, 0, 1, 2}, Floats{0, 1, most, most});
  TestImage floats({Format::R32Float, 2, 1}), srgb({Format::Rgba8Srgb, 2, 1});
  resolve(floats, source);
  resolve(srgb, source);
  EXPECT_EQ(floats.download<float>(), (Floats{0.5F, most}));
  EXPECT_EQ(srgb.download<unsigned char>(), (Bytes{188, 0, 0, 255, 255, 0, 0, 255}));
}

// The simulator stops a launch that leaves an allocation, and each view is all the end of one.
TEST(Resolve, NoOperationReachesPastAViewOfTheUsersMemory) {
  constexpr int kWidth = 5, kHeight = 3;
  const DeviceArray<char> memory(2 << 20), other(2 << 20);
  const auto at_end = [](const DeviceArray<char>& of, Format format, int samples) {
    const size_t bytes = size_t{kWidth} * kHeight * samples * format_info(format).bytes;
    return ImageView({format, kWidth, kHeight, 0, 0, 1, samples, false, Layout::Plain},
                     of.data() + of.bytes() - bytes);
  };
  for (Format format : {Format::R8Unorm, Format::Rg8Unorm, Format::R16Float, Format::R32Float,
                        Format::Rgba8Unorm, Format::Rgba16Float, Format::Rgba32Float}) {
    for (int samples : {2, 4, 8}) {
      const ImageView source = at_end(memory, format, samples), out = at_end(other, format, 1);
      clear(source, {1, 1, 1, 1});
      const Image owned = image_of(source.desc(), source.download<unsigned char>());
      copy(source, owned);
      clear(out, {1, 1, 1, 1});
      const Bytes ones = out.download<unsigned char>();
      for (Resolve mode : {Resolve::Average, Resolve::Min, Resolve::Max, Resolve::SampleZero}) {
        clear(out);
        resolve(out, source, mode);
        EXPECT_EQ(out.download<unsigned char>(), ones) << format_info(format).name << samples;
      }
    }
  }
}

TEST(Resolve, TakesLayersIntoZSlices) {
  Image source = image_of({Format::R32Float, 1, 1, 0, 3, 1, 2}, counting<float>(6));
  Image volume = image_of({Format::R32Float, 1, 1, 3}, Floats(3));
  resolve(volume, source, Resolve::Max);
  EXPECT_EQ(volume.download<float>(), (Floats{1, 3, 5}));
}

TEST(Overlap, IsFoundBetweenViewsOfOneMemory) {
  const auto plain = [](int width, int height, int levels, int samples) {
    return ImageDesc{Format::R32Float, width, height, 0, 0, levels, samples, false, Layout::Plain};
  };
  const Image samples(plain(4, 4, 1, 2)), chain(plain(4, 4, 3, 1));
  EXPECT_REFUSED(resolve(ImageView(plain(4, 4, 1, 1), samples.data()), samples), "overlap");
  const ImageView second(plain(2, 2, 1, 1), chain.level(1).data(), chain.pitch());
  EXPECT_REFUSED(copy(second, chain.level(1)), "overlap");
  EXPECT_NO_THROW(copy(second, {}, chain, {0, 0, 0, 2, 2}));
}

TEST(Resolve, RefusesImagesThatDoNotMatch) {
  TestImage source({Format::R32Uint, 4, 4, 0, 0, 1, 4}), out({Format::R32Uint, 4, 4});
  EXPECT_REFUSED(resolve(out, source), "no Average");
  EXPECT_REFUSED(resolve(source, out, Resolve::Min), "must be multisampled");
  EXPECT_REFUSED(resolve(Image({Format::R32Uint, 4, 5}), source, Resolve::Min), "4x4x1", "4x5x1");
  EXPECT_REFUSED(resolve(Image({Format::R32Float, 4, 4}), source, Resolve::Min), "different types");
}

TEST(Graph, ReplaysTransfersOperationsAndBoundLaunches) {
  TestImage samples({Format::R32Float, 1, 1, 0, 0, 1, 2}), resolved({Format::R32Float, 1, 1}),
      other({Format::R32Float, 1, 1});
  DeviceArray<float> input(2);
  DeviceArray<Four> output(1);
  Kernel kernel = test_kernel("load_2d");
  Bindings bindings(kernel);
  bindings.read_image(0, resolved).value(1, std::array<int, 4>{}).buffer(0, output.data());
  Stream stream;
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;

  check(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  if (int version = 0; hipRuntimeGetVersion(&version) == hipSuccess && version < 60000000) {
    EXPECT_REFUSED(kernel.launch(1, 1, bindings, stream), "HIP 5 cannot capture", "`load_2d`");
    EXPECT_REFUSED(clear(resolved, {}, stream), "HIP 5 cannot capture");
    check(hipStreamEndCapture(stream, &graph));
    check(hipGraphDestroy(graph));
    return;
  }
  samples.upload_async(input.data(), input.bytes(), stream);
  resolve(resolved, samples, Resolve::Average, stream);
  kernel.launch(1, 1, bindings, stream);
  float pageable[2] = {};
  EXPECT_REFUSED(samples.upload_async(pageable, sizeof pageable, stream), "graph", "hipHostMalloc");
  check(hipStreamEndCapture(stream, &graph));
  bindings.read_image(0, other);
  check(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));

  for (float value : {3.0F, 8.0F}) {
    input.write({value, value + 2});
    check(hipDeviceSynchronize());  // the stream does not wait for that copy
    check(hipGraphLaunch(executable, stream));
    stream.wait();
    EXPECT_EQ(output.read()[0][0], value + 1);
  }
  check(hipGraphExecDestroy(executable));
  check(hipGraphDestroy(graph));
}

TEST(Graph, WorkOnOtherStreamsGoesOnBesideACapture) {
  if (int version = 0; hipRuntimeGetVersion(&version) == hipSuccess && version < 60000000) {
    GTEST_SKIP() << "HIP 5 cannot capture hipimage's launches";
  }
  const TestImage image({Format::R32Float, 16, 16});
  const std::array<Stream, 6> streams;  // more than there are staging buffers
  for (const auto mode : {hipStreamCaptureModeRelaxed, hipStreamCaptureModeGlobal}) {
    for (const Stream& captured : streams) {
      const Floats texels = counting<float>(256, float(&captured - streams.data()));
      const size_t bytes = image.texel_bytes();
      image.upload_async(texels.data(), bytes, captured);
      captured.wait();
      clear(image);
      check(hipDeviceSynchronize());

      check(hipStreamBeginCapture(captured, mode));
      for (const Stream& beside : streams) {
        if (&beside == &captured) continue;
        EXPECT_NO_THROW(image.upload_async(texels.data(), bytes, beside));
      }
      hipGraph_t graph = nullptr;
      check(hipStreamEndCapture(captured, &graph));
      check(hipGraphDestroy(graph));
      check(hipDeviceSynchronize());
      EXPECT_EQ(image.download<float>(), texels);
    }
  }
}

}  // namespace
}  // namespace hipimage
