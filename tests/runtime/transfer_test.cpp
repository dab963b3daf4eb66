// Uploads, downloads and copies, against a model in host memory.
#include "fixture.hpp"

namespace hipimage {
namespace {

ImageDesc random_desc(Random& random) {
  ImageDesc desc = {random.pick(all_formats()), random.between(1, 70)};
  int shape = random.between(0, 4);
  if (shape >= 1) desc.height = random.between(1, 40);
  if (shape == 2) desc.depth = random.between(1, 20);
  if (shape == 3) desc = {desc.format, desc.height, desc.height, 0, 0, 1, 1, true};
  if (shape != 2) desc.layers = random.between(0, 3);
  if (shape == 4) desc.samples = random.pick({2, 4, 8});
  if (shape != 4)
    desc.levels = random.between(1, full_mip_levels(desc.width, desc.height, desc.depth));
  return desc;
}

int slices_of(const ImageView& image) { return image.layers() * (image.desc().cube ? 6 : 1); }

Region random_region(Random& random, const ImageView& image) {
  Region r;
  r.level = random.between(0, image.levels() - 1);
  auto pick = [&](int size, int& first, int& count) {
    first = random.between(0, size - 1);
    count = random.between(1, size - first);
  };
  pick(image.width(r.level), r.x, r.width);
  pick(image.height(r.level), r.y, r.height);
  pick(image.depth(r.level), r.z, r.depth);
  pick(slices_of(image), r.first_layer, r.layers);
  return r;
}

// An image with a copy of its texels on the host.
struct Modelled {
  Modelled(const ImageDesc& desc, Random& random) : image(desc) {
    for (int level = 0; level < desc.levels; ++level) {
      levels.push_back(random.bytes(image.level(level).texel_bytes()));
      image.upload(levels[level], level);
    }
  }

  size_t pixel_bytes() const { return size_t(format_info(image.format()).bytes) * image.samples(); }

  // Calls `visit(row of the model, y, z)` for each row of the region.
  template <class Visit>
  void for_rows(const Region& r, Visit visit) {
    for (int z = 0; z < r.depth * r.layers; ++z) {
      for (int y = 0; y < r.height; ++y) {
        size_t row = size_t(r.z + r.first_layer + z) * image.height(r.level) + r.y + y;
        visit(&levels[r.level][(row * image.width(r.level) + r.x) * pixel_bytes()], y, z);
      }
    }
  }

  bool matches() const {
    for (int level = 0; level < image.levels(); ++level) {
      if (image.download<unsigned char>(level) != levels[level]) return false;
    }
    return true;
  }

  TestImage image;
  std::vector<Bytes> levels;
};

enum class Memory { Pageable, Pinned, Device };

// Runs `action` on a copy of `bytes` in that kind of memory, and copies the result back.
template <class Action>
void in_memory(Memory kind, Bytes& bytes, Action action) {
  if (kind == Memory::Pageable) return action(bytes.data());
  void* memory = nullptr;
  check(kind == Memory::Pinned ? hipHostMalloc(&memory, bytes.size())
                               : hipMalloc(&memory, bytes.size()));
  check(hipMemcpy(memory, bytes.data(), bytes.size(), hipMemcpyDefault));
  check(hipDeviceSynchronize());  // CUDA's copy returns before the bytes have arrived
  action(memory);
  check(hipMemcpy(bytes.data(), memory, bytes.size(), hipMemcpyDefault));
  check(kind == Memory::Pinned ? hipHostFree(memory) : hipFree(memory));
}

TEST(Transfer, RegionsOfAnyImageMoveAtAnyPitchInAnyMemory) {
  Random random(4);
  Stream stream;
  for (int trial = 0; trial < 90; ++trial) {
    SCOPED_TRACE(trial);
    Modelled model(random_desc(random), random);
    auto memory = Memory(trial % 3);
    for (bool upload : {true, false}) {
      Region r = random_region(random, model.image);
      size_t row = r.width * model.pixel_bytes(), step = memory == Memory::Device ? 4 : 1;
      Pitch pitch = {row + step * random.between(0, 3), 0};
      pitch.slice = pitch.row * r.height + step * random.between(0, 3);
      Bytes bytes = random.bytes(pitch.slice * r.depth * r.layers), expected = bytes;
      model.for_rows(r, [&](unsigned char* texels, int y, int z) {
        unsigned char* outside = &expected[z * pitch.slice + y * pitch.row];
        std::memcpy(upload ? texels : outside, upload ? outside : texels, row);
      });
      in_memory(memory, bytes, [&](void* pointer) {
        if (upload) model.image.upload_async(pointer, bytes.size(), stream, r, pitch);
        if (!upload) model.image.download_async(pointer, bytes.size(), stream, r, pitch);
        stream.wait();
      });
      ASSERT_EQ(bytes, expected);
    }
    ASSERT_TRUE(model.matches());
  }
}

TEST(Transfer, CopiesMoveRegionsAndWholeImages) {
  Random random(5);
  for (int trial = 0; trial < 40; ++trial) {
    SCOPED_TRACE(trial);
    ImageDesc desc = random_desc(random);
    Modelled source(desc, random), destination(desc, random);
    Region from = random_region(random, source.image);
    Region to = {0, 0, 0, from.width, from.height, from.depth, 0, 0, from.layers};
    copy(destination.image, to, source.image, from);
    std::vector<unsigned char*> rows;
    source.for_rows(from, [&](unsigned char* texels, int, int) { rows.push_back(texels); });
    destination.for_rows(to, [&](unsigned char* texels, int y, int z) {
      std::memcpy(texels, rows[z * to.height + y], to.width * source.pixel_bytes());
    });
    ASSERT_TRUE(destination.matches());
    copy(destination.image, source.image);
    destination.levels = source.levels;
    ASSERT_TRUE(destination.matches());
  }
}

TEST(Transfer, ViewsMoveTheirOwnLevelsAndLayers) {
  TestImage image({Format::R32Float, 4, 4, 0, 3, 2});
  clear(image, {9});
  image.layer(1).level(1).upload(Floats{1, 2, 3, 4});
  EXPECT_EQ(image.download<float>(1), (Floats{9, 9, 9, 9, 1, 2, 3, 4, 9, 9, 9, 9}));
  EXPECT_EQ(load("load_2d", image.layer(1), {1, 1, 0, 1})[0], 4);
  EXPECT_EQ(load("load_2d_uint", image.layer(2).view({Format::Rgba8Uint}), {})[0], 0);
  EXPECT_EQ(load("load_2d_uint", image.layer(2).view({Format::R32Uint}), {})[0], float(0x41100000));
}

TEST(Transfer, LargeImagesGoThroughBoundedStagingMemory) {
  const ImageDesc in_rows = {Format::Rgba32Uint, 2100, 2100},
                  in_slices = {Format::Rgba32Uint, 300, 300, 0, 13};
  for (const ImageDesc& desc : {in_rows, in_slices}) {
    TestImage image(desc);
    std::vector<unsigned> texels = counting<unsigned>(image.texel_bytes() / 4);
    size_t before = free_memory();
    image.upload(texels);
    EXPECT_TRUE(image.download<unsigned>() == texels);
    EXPECT_LE(before - free_memory(), 20U << 20);
  }
  int count = (1 << 20) + 77;
  DeviceArray<unsigned> memory(size_t{4} * count);
  ImageView::buffer(Format::Rgba32Uint, memory.data(), count).upload(counting<unsigned>(4 * count));
  EXPECT_TRUE(memory.read() == counting<unsigned>(4 * count));
}

TEST(Transfer, BadArgumentsAreRefusedAndLeaveTheImageWhole) {
  Floats texels = counting<float>(24);
  Image image = image_of({Format::R32Float, 4, 3, 2}, texels);
  Floats other(64);
  DeviceArray<char> device(96);
  EXPECT_REFUSED(image.upload(Floats(23)), "92 bytes", "take 96");
  EXPECT_REFUSED(image.upload(Floats(25)), "100 bytes", "take 96");
  EXPECT_REFUSED(image.upload(Floats()), "0 bytes");
  EXPECT_REFUSED(image.upload(other, 1), "level is 1");
  EXPECT_REFUSED(image.upload(nullptr, 96), "null");
  EXPECT_REFUSED(image.upload(other.data(), 256, {}, {12}), "row pitch is 12", "from 16");
  EXPECT_REFUSED(image.upload(other.data(), 256, {}, {16, 40}), "slice pitch is 40", "from 48");
  EXPECT_REFUSED(image.upload(other.data(), 256, {}, {~size_t{0}}),
                 "row pitch is 18446744073709551615");
  EXPECT_REFUSED(image.upload(other.data(), 100, {}, {20}), "100 bytes", "take 116");
  EXPECT_REFUSED(image.upload(device.data() + 4, 96), "96 bytes", "ends after 92");
  EXPECT_REFUSED(image.upload(device.data() + 1, 4, {0, 0, 0, 1, 1, 1}), "multiples of 4");
  EXPECT_REFUSED((image.download<std::array<char, 7>>()), "96 bytes", "7-byte");
  EXPECT_REFUSED(copy(image, Image({Format::R32Float, 4, 3})), "4x3x1", "4x3x2");
  EXPECT_REFUSED(copy(image, Image({Format::R8Uint, 4, 3, 2})), "1 and 4 bytes");
  EXPECT_REFUSED(copy(image, {1, 0, 0, 2}, image, {0, 0, 0, 2}), "overlap");
  EXPECT_EQ(image.download<float>(), texels);
  copy(image, {2, 0, 0, 2}, image, {0, 0, 0, 2});
  EXPECT_EQ(image.download<float>()[7], 5);
}

}  // namespace
}  // namespace hipimage
