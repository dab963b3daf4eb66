// Each kind of image instruction, as the compiler encodes it for each generation and wave size.

#include <array>
#include <cstring>

#include "../descriptors.hpp"
#include "gpu.hpp"

namespace {

using namespace descriptors;
using Colour = std::array<float, 4>;

int generation() { return std::stoi(gpu_name().substr(3, 2)); }

// A tiled image with a megabyte of memory, and its descriptor on the device.
class DeviceImage {
 public:
  explicit DeviceImage(const Image& image) : memory_(17 << 16), descriptor_(8) { describe(image); }

  void describe(Image image) {
    image.sw_mode = tiled(generation());
    const uint64_t address = (reinterpret_cast<uint64_t>(memory_.data()) + 0xffff) & ~0xffffULL;
    check(hipMemcpy(descriptor_.data(), image.encode(generation(), address).data(), 32,
                    hipMemcpyHostToDevice));
  }

  const uint32_t* descriptor() const { return descriptor_.data(); }

 private:
  DeviceArray<uint8_t> memory_;
  DeviceArray<uint32_t> descriptor_;
};

Image colour_image(Type type, uint32_t size, uint32_t last_layer, uint32_t last_level) {
  Image image{kRgba32Float, size, size, type, last_layer, last_level};
  image.select = swizzle("XYZW");
  return image;
}

class Images : public ForEachBuild {
 protected:
  void SetUp() override { skip_without_texture_unit(); }
  static hipFunction_t kernel(const char* name) { return find_kernel("images", GetParam(), name); }

  template <class... Arguments>
  static std::vector<Colour> run(const char* name, uint32_t threads, uint32_t each,
                                 Arguments... arguments) {
    const DeviceArray<Colour> out(threads * each);
    launch(kernel(name), {1, threads}, arguments..., out.data());
    return out.read();
  }

  // The stores that fall outside the smaller levels are dropped.
  static void number_texels(const DeviceImage& image, uint32_t layers, int levels) {
    for (int level = 0; level < levels; ++level) {
      launch(kernel("number_texels"), {layers, 64}, image.descriptor(), level);
    }
  }
};

TEST_P(Images, LoadsFindTheirLayerAndLevelThroughAView) {
  Image view = colour_image(k2DArray, 8, 2, 3);
  DeviceImage image(view);
  number_texels(image, 3, 4);
  view.base_level = view.base_array = 1;
  image.describe(view);
  const DeviceArray<int> places({3,       2, 0, 0, /**/ 1, 0, 1, 1, /**/ 0, 0, 1, 2,
                                 /**/ 4,  0, 0, 0,
                                 /**/ -1, 0, 0, 0, /**/ 0, 0, 2, 0, /**/ 0, 0, 0, 3});
  const std::vector<Colour> got = run("read_texels", 7, 2, image.descriptor(), places.data());
  const Colour wanted[7] = {{3, 2, 1, 1}, {1, 0, 2, 2}, {0, 0, 2, 3}};
  for (int i = 0; i < 7; ++i) EXPECT_EQ(got[2 * i], wanted[i]) << i;
  std::array<uint32_t, 4> size{};
  std::memcpy(size.data(), &got[3], sizeof size);
  EXPECT_EQ(size, (std::array<uint32_t, 4>{2, 2, 2, 3}));
}

TEST_P(Images, ChannelsLeftOutOfAStoreDependOnTheGeneration) {
  const DeviceImage image(colour_image(k2D, 4, 0, 0));
  // A load of halves cuts a float short, where rounding would give 2.
  const float cut = 2 - 0x1p-10F;
  const float rest = generation() >= 12 ? cut : 0;
  EXPECT_EQ(run("store_first_channel", 1, 1, image.descriptor(), 1.9999F)[0],
            (Colour{cut, rest, rest, rest}));
}

TEST_P(Images, SamplesLoadOneAtATimeAndFourAtOnce) {
  Image view{kR32Float, 70, 2, kMsaa, 0, 3};
  DeviceImage image(view);
  launch(kernel("number_samples"), {8, 70}, image.descriptor());
  EXPECT_EQ(run("read_sample", 70, 1, image.descriptor(), 6)[69], (Colour{6960, 0, 0, 1}));
  EXPECT_EQ(run("read_four_samples", 70, 1, image.descriptor(), 0)[2],
            (Colour{200, 210, 220, 230}));
  EXPECT_EQ(run("read_four_samples", 70, 1, image.descriptor(), 4)[40],
            (Colour{4040, 4050, 4060, 4070}));

  view.select = swizzle("1X00");
  image.describe(view);
  const Colour wanted = gpu_name() == "gfx1100" ? Colour{0, 10, 20, 30} : Colour{1, 1, 1, 1};
  EXPECT_EQ(run("read_four_samples", 1, 1, image.descriptor(), 0)[0], wanted)
      << "only gfx11.0 ignores dst_sel";
}

TEST_P(Images, SamplesPastTheCountArePoison) {
  const DeviceImage image(Image{kR32Float, 4, 2, kMsaa, 0, 1});
  launch(kernel("number_samples"), {2, 4}, image.descriptor());
  const Colour got = run("read_four_samples", 1, 1, image.descriptor(), 0)[0];
  EXPECT_EQ(got[1], 10);
  EXPECT_GT(got[2], 1e38);
  EXPECT_LT(got[3], -1e38);
}

TEST_P(Images, AtomicsLoseNothing) {
  const DeviceImage image(Image{kR32Uint, 4, 4});
  const DeviceArray<int> old(2), place({3, 1, 0, 0});
  launch(kernel("count_in_image"), {40, 100}, image.descriptor(), old.data());
  EXPECT_EQ(old.read(), (std::vector<int>{0, 5}));
  uint32_t count = 0;
  std::memcpy(&count, run("read_texels", 1, 2, image.descriptor(), place.data()).data(), 4);
  EXPECT_EQ(count, 8000U);
}

TEST_P(Images, EveryPartOfASampleAddressHasItsEffect) {
  const DeviceImage image(colour_image(k2DArray, 8, 1, 3));
  number_texels(image, 2, 4);
  Sampler sampler;
  sampler.comparison = 1;
  const DeviceArray<std::array<uint32_t, 4>> words({sampler.encode(generation())});
  const std::vector<Colour> got = run("sample_variants", 4, 4, image.descriptor(), words.data());
  EXPECT_EQ(got[0], (Colour{2.5, 1.5, 1, 0})) << "offsets and layer";
  EXPECT_EQ(got[1], (Colour{1.5, 2.25, 2, 1})) << "bias, clamp, gradients, short gradients";
  EXPECT_EQ(got[2], (Colour{4, 4, 3, 3})) << "gather";
  EXPECT_EQ(got[3], (Colour{0.5, 1.5, 1, 1})) << "comparison, short coordinates, level of detail";
}

TEST_P(Images, DirectionsFindTheirFaceInACubeArray) {
  const DeviceImage image(colour_image(kCube, 4, 11, 0));
  number_texels(image, 12, 1);
  const DeviceArray<std::array<uint32_t, 4>> words({Sampler{kNearest}.encode(generation())});
  // On every face these point at s = 7/8, t = 3/8.
  const DeviceArray<float> directions({4, 1, -3, /**/ -4, 1, 3, /**/ 3, 4, -1, /**/ 3, -4, 1,
                                       /**/ 3, 1, 4, /**/ -3, 1, -4});
  const std::vector<Colour> got =
      run("sample_directions", 6, 1, image.descriptor(), words.data(), directions.data());
  for (int face = 0; face < 6; ++face) EXPECT_EQ(got[face], (Colour{3, 1, 6.0F + face, 0}));
}

TEST_P(Images, ATexelBufferConvertsAndKeepsToItsBounds) {
  const DeviceArray<uint32_t> texels({0xff0000ff, 0x00ff0000, 0x12345678});
  const auto address = reinterpret_cast<uint64_t>(texels.data());
  const DeviceArray<uint32_t> buffer({static_cast<uint32_t>(address),
                                      static_cast<uint32_t>(address >> 32) | 4 << 16, 2,
                                      swizzle("XYZW") | kRgba8Unorm.number(generation()) << 12 |
                                          (generation() == 10 ? 1U << 24 : 0)});
  EXPECT_EQ(run("use_texel_buffer", 3, 1, buffer.data()),
            (std::vector<Colour>{{1, 0, 0, 1}, {0, 0, 1, 0}, {0, 0, 0, 0}}));
  EXPECT_EQ(texels.read(), (std::vector<uint32_t>{0x0180ff, 0x0180ff, 0x12345678}));
}

FOR_EACH_BUILD(Images, "optimised", "wave64");

void load_four_samples(const Image& view, int first) {
  const DeviceImage image(view);
  const DeviceArray<Colour> out(1);
  launch(find_kernel("images", "optimised", "read_four_samples"), {1, 1}, image.descriptor(), first,
         out.data());
  check(hipDeviceSynchronize());
}

using ImageFaults = WithTextureUnit;

TEST_F(ImageFaults, AnImageLargerThanItsAllocation) {
  EXPECT_DEATH(load_four_samples({kR32Float, 512, 512, kMsaa, 0, 2}, 0),
               "kernel `read_four_samples`.*4194304 bytes at address 0x.* reach outside the "
               "allocation of 1114112 bytes.*descriptor: .*instruction: image_msaa_load");
}

TEST_F(ImageFaults, AFirstSampleThatIsNotAligned) {
  EXPECT_DEATH(load_four_samples({kR32Float, 4, 4, kMsaa, 0, 3}, 2), "not a multiple of 4");
}

}  // namespace
