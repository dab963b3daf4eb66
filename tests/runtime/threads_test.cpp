// Many threads at once, from the first use of the runtime on.
#include <thread>

#include "fixture.hpp"

namespace hipimage {
namespace {

constexpr int kThreads = 6;

template <class Work>
void in_threads(Work work) {
  std::vector<std::thread> threads;
  threads.reserve(kThreads);
  for (int i = 0; i < kThreads; ++i) threads.emplace_back(work, i);
  for (std::thread& thread : threads) thread.join();
}

TEST(Threads, MakeTheirOwnImagesAndModules) {
  in_threads([](int i) {
    Image image = image_of({Format::R32Float, 2, 1}, Floats{0, float(i)});
    Kernel kernel = Module::from_file(std::getenv("HIPIMAGE_TEST_KERNELS")).kernel("load_2d");
    EXPECT_EQ(result_of(kernel,
                        Bindings(kernel).read_image(0, image).value(1, std::array{1, 0, 0, 0}))[0],
              i);
  });
}

TEST(Threads, ShareImagesKernelsAndStagingMemory) {
  Image shared({Format::R32Float, 33, 9, 0, kThreads});
  in_threads([&shared](int i) {
    Stream stream;
    for (int round = 0; round < 8; ++round) {
      Floats texels = counting(33 * 9, float(1000 * i + round)), back(texels.size());
      Image own({Format::R32Float, 33, 9});
      own.upload_async(texels.data(), own.texel_bytes(), stream);
      copy(shared.layer(i), own, stream);
      shared.layer(i).download_async(back.data(), own.texel_bytes(), stream);
      stream.wait();
      EXPECT_EQ(back, texels);
      EXPECT_EQ(load("load_2d", own, {1, 0})[0], texels[1]);
    }
  });
}

}  // namespace
}  // namespace hipimage
