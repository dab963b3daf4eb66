// Making, moving and converting images.
#include "fixture.hpp"

namespace hipimage {
namespace {

TEST(Image, ReportsItsShapeAndAnAlignedAddress) {
  Image image({Format::Rgba16Float, 300, 200, 0, 3, 4});
  EXPECT_EQ(image.width(2), 75);
  EXPECT_EQ(image.height(3), 25);
  EXPECT_EQ(image.depth(), 1);
  EXPECT_EQ(image.layers(), 3);
  EXPECT_EQ(image.layer(2).level(1).desc().layers, 0);
  Image multisampled({Format::R32Float, 1920, 1080, 0, 0, 1, 4});
  if (!has_texture_unit()) {
    const bool is_amd = multisampled.detail_view().surface.generation != detail::Generation::Nvidia;
    EXPECT_EQ(multisampled.size_bytes(), 1920U * 1080 * 16 + (is_amd ? 8 : 0));
    return;
  }
  EXPECT_EQ(multisampled.size_bytes(), 33423360U);
  EXPECT_EQ(multisampled.descriptor()[0] % 256, 0U);  // the address, over 256
}

TEST(Image, ConvertsToTheHandlesThatFit) {
  Image image({Format::R32Float, 5, 3, 0, 0, 1, 4});
  Image2DMS<float> handle = image;
  EXPECT_EQ(handle.samples(), 4);
  EXPECT_EQ(handle.id(), -1);
  auto convert = [&]() -> Image2D<float> { return image; };
  EXPECT_REFUSED(convert(), "5x3 R32Float, 4 samples", "Image2D<float>");
}

TEST(Image, MovingKeepsTexelsAndEmptiesTheSource) {
  Image first = image_of({Format::R32Float, 2, 1}, Floats{1, 2});
  const ImageView& moved_from = first;
  Image second(std::move(first)), third({Format::R8Uint, 9});
  third = std::move(second);
  Image& same = third;
  third = std::move(same);
  EXPECT_EQ(third.download<float>(), (Floats{1, 2}));
  EXPECT_FALSE(moved_from);
  EXPECT_REFUSED(moved_from.download<float>(), "moved from");
  EXPECT_REFUSED(moved_from.upload(Floats{1, 2}), "moved from");
  EXPECT_REFUSED(moved_from.descriptor(), "moved from");
  EXPECT_REFUSED(clear(moved_from), "moved from");
  auto convert = [&]() -> Image2D<float> { return moved_from; };
  EXPECT_REFUSED(convert(), "moved from");
}

TEST(Image, TheStatedLargestSizeWorksAndOneMoreIsRefused) {
  Limits most = limits();
  const Format f = Format::R8Uint;
  using Size = int ImageDesc::*;
  const std::tuple<ImageDesc, Size, int> cases[] = {
      {{f}, &ImageDesc::width, most.size_1d},
      {{f, 1, 1}, &ImageDesc::width, most.size_2d},
      {{f, 1, 1}, &ImageDesc::height, most.size_2d},
      {{f, 1, 1, 1}, &ImageDesc::width, most.size_3d},
      {{f, 1, 1, 1}, &ImageDesc::height, most.size_3d},
      {{f, 1, 1, 1}, &ImageDesc::depth, most.size_3d},
      {{f, 1, 1}, &ImageDesc::layers, most.layers},
      {{f, 1, 1, 0, 0, 1, 1, true}, &ImageDesc::layers, most.layers / 6},
      {{f, 1, 1}, &ImageDesc::samples, most.samples}};
  Random random(3);
  for (const auto& [smallest, size, limit] : cases) {
    ImageDesc desc = smallest;
    desc.*size = limit;
    Image image(desc);
    Bytes texels = random.bytes(image.texel_bytes());
    image.upload(texels);
    EXPECT_EQ(image.download<unsigned char>(), texels) << limit;
    desc.*size = limit + 1;
    EXPECT_REFUSED(Image(desc), std::to_string(limit + 1), std::to_string(limit));
  }
}

TEST(Image, RunningOutOfMemoryLosesNothing) {
  Image kept = image_of({Format::R32Float, 3, 1}, Floats{1, 2, 3});
  size_t before = free_memory();
  try {
    Image huge({Format::Rgba32Float, 16384, 16384, 0, 2048});
    ADD_FAILURE() << "got 8 TiB";
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), ErrorKind::OutOfMemory);
    EXPECT_NE(std::string(error.what()).find("16384x16384 Rgba32Float, 2048 layers"),
              std::string::npos);
    EXPECT_NE(std::string(error.what()).find(std::to_string(before)), std::string::npos);
  }
  EXPECT_EQ(hipGetLastError(), hipSuccess);
  EXPECT_EQ(free_memory(), before);
  EXPECT_EQ(kept.download<float>(), (Floats{1, 2, 3}));
}

TEST(Image, TheLastOneTakesTheStagingMemoryWithIt) {
  image_of({Format::R32Float, 1}, Floats{1});
  size_t before = free_memory();
  {
    Image image = image_of({Format::R32Float, 1024, 1024}, Floats(1 << 20));
    EXPECT_LT(free_memory(), before);
  }
  EXPECT_EQ(free_memory(), before);
}

TEST(UsersMemory, IsReadAndWrittenInPlace) {
  size_t pitch = 9 * limits().row_pitch_alignment;
  DeviceArray<float> memory(counting<float>(pitch));
  ImageView view({Format::R32Float, 5, 4}, memory.data(), {pitch});
  EXPECT_EQ(load("load_2d", view, {2, 3})[0], 3 * float(pitch) / 4 + 2);
  clear(view, {-1}, Region{1, 2, 0, 1, 1});
  Floats expected = counting<float>(pitch);
  expected[2 * pitch / 4 + 1] = -1;
  EXPECT_EQ(memory.read(), expected);
}

TEST(UsersMemory, HoldsVolumesArraysRowsAndBuffers) {
  DeviceArray<float> memory(counting<float>(64 * 3 * 2));
  const Format f = Format::R32Float;
  SamplerDesc texels = {.normalized = false};
  EXPECT_EQ(sample("sample_3d", ImageView({f, 60, 3, 2}, memory.data(), {256}), texels,
                   {7.5F, 2.5F, 1.5F})[0],
            327);
  EXPECT_EQ(load("load_2d_array", ImageView({f, 64, 3, 0, 2}, memory.data()), {7, 2, 1})[0], 327);
  EXPECT_EQ(sample("sample_1d", ImageView({f, 333}, memory.data()), texels, {327.5F})[0], 327);
  EXPECT_EQ(load("load_buffer", ImageView({f, 333}, memory.data()), {327})[0], 327);
  ImageView buffer = ImageView::buffer(f, memory.data() + 1, 100);
  EXPECT_EQ(load("load_buffer", buffer, {99})[0], 100);
  EXPECT_EQ(load("load_buffer", buffer, {100})[0], 0);
}

TEST(UsersMemory, WhatTheGpuCannotUseIsRefused) {
  DeviceArray<char> memory(4096);
  const ImageDesc desc = {Format::Rgba8Unorm, 11, 4};
  const bool is_strict = has_texture_unit();
  const std::string step = is_strict ? std::to_string(limits().row_pitch_alignment) : "4";
  EXPECT_REFUSED(ImageView(desc, memory.data(), {46}), "pitch is 46", "multiple of " + step);
  EXPECT_REFUSED(ImageView(desc, memory.data() + (is_strict ? 4 : 2), {256}), "address",
                 is_strict ? "multiple of 256" : "multiple of 4");
  EXPECT_REFUSED(ImageView(desc, memory.data(), {2048}), "6188 bytes", "4096");
  EXPECT_REFUSED(ImageView(desc, nullptr, {256}), "hipMalloc");
  Bytes pageable(4096);
  EXPECT_REFUSED(ImageView(desc, pageable.data(), {256}), "hipMalloc");
  EXPECT_REFUSED(ImageView::buffer(Format::R32Float, memory.data() + 2, 4), "multiple of 4");
  EXPECT_REFUSED(ImageView::buffer(Format::R32Float, memory.data(), 0), "is 0");
  EXPECT_REFUSED(ImageView::buffer(Format::R8Uint, memory.data(), limits().buffer_texels + 1),
                 "268435456");
  EXPECT_REFUSED(ImageView::buffer(Format::Rgba8Srgb, memory.data(), 4), "Rgba8Srgb");
  EXPECT_EQ(hipGetLastError(), hipSuccess);
}

TEST(Capabilities, FollowTheFormat) {
  EXPECT_TRUE(capabilities(Format::R32Sint).atomic);
  EXPECT_FALSE(capabilities(Format::R16Uint).atomic);
  EXPECT_FALSE(capabilities(Format::Rgba8Uint).filter);
  EXPECT_TRUE(capabilities(Format::D16Unorm).compare);
  EXPECT_FALSE(capabilities(Format::Bgra8Srgb).buffer);
  EXPECT_REFUSED(limits(99), "device is 99");
}

}  // namespace
}  // namespace hipimage
