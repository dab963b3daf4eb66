// A machine with two GPUs.
#include "fixture.hpp"

namespace hipimage {
namespace {

class TwoDevices : public testing::Test {
 protected:
  void SetUp() override {
    int count = 0;
    check(hipGetDeviceCount(&count));
    if (count < 2) GTEST_SKIP() << "needs two GPUs";
    test_kernel("load_2d");
    first = image_of({Format::R32Float, 2, 1}, Floats{1, 2});
    check(hipSetDevice(1));
    second = image_of({Format::R32Float, 2, 1}, Floats{3, 4});
  }
  void TearDown() override { (void)hipSetDevice(0); }

  Image first, second;
};

TEST_F(TwoDevices, WorkGoesToTheImagesOwnDevice) {
  EXPECT_EQ(first.device(), 0);
  EXPECT_EQ(second.device(), 1);
  clear(first, {5});
  EXPECT_EQ(first.download<float>(), (Floats{5, 5}));
  int current = 0;
  check(hipGetDevice(&current));
  EXPECT_EQ(current, 1);

  Kernel kernel = Module::from_file(std::getenv("HIPIMAGE_TEST_KERNELS")).kernel("load_2d");
  EXPECT_EQ(
      result_of(kernel, Bindings(kernel).read_image(0, second).value(1, std::array{1, 0, 0, 0}))[0],
      4);
}

TEST_F(TwoDevices, TheLegacyStreamIsThatOfTheImagesDevice) {
  int version = 0;
  check(hipRuntimeGetVersion(&version));
  if (version < 60000000) GTEST_SKIP() << "HIP 5 has no hipStreamLegacy";
  clear(first, {6}, reinterpret_cast<hipStream_t>(1));
  EXPECT_EQ(first.download<float>(), (Floats{6, 6}));
}

TEST_F(TwoDevices, AfterAResetOldImagesThrowAndFreeNothing) {
  const ImageDesc desc = second.desc();
  const ImageView view = second.level(0);
  Kernel kernel = Module::from_file(std::getenv("HIPIMAGE_TEST_KERNELS")).kernel("load_2d");
  Bindings bound(kernel);
  bound.read_image(0, second).value(1, std::array{0, 0, 0, 0});
  void* witness = nullptr;
  check(hipMalloc(&witness, 4));
  check(hipDeviceReset());
  if (hipPointerAttribute_t known = {};
      hipPointerGetAttributes(&known, witness) == hipSuccess && known.devicePointer != nullptr) {
    GTEST_SKIP() << "this HIP frees nothing in a reset";
  }
  (void)hipGetLastError();

  // These may get the addresses of the old image and of the old staging buffers.
  const Image fresh(desc);
  const Floats before = counting<float>(1 << 20);
  const DeviceArray<float> unrelated(before);
  fresh.upload(Floats{5, 6});

  auto convert = [&]() -> Image2D<float> { return view; };
  EXPECT_REFUSED(convert(), "hipDeviceReset");
  EXPECT_REFUSED(second.upload(Floats{7, 8}), "hipDeviceReset");
  EXPECT_REFUSED(view.download<float>(), "hipDeviceReset");
  EXPECT_REFUSED(clear(second), "hipDeviceReset");
  EXPECT_REFUSED(copy(fresh, second), "hipDeviceReset");
  EXPECT_REFUSED(result_of(kernel, bound), "hipDeviceReset");

  second = Image(desc);
  clear(second, {2});
  EXPECT_EQ(second.download<float>(), (Floats{2, 2}));
  EXPECT_EQ(fresh.download<float>(), (Floats{5, 6}));
  EXPECT_TRUE(unrelated.read() == before);
  EXPECT_EQ(first.download<float>(), (Floats{1, 2}));
}

TEST_F(TwoDevices, TheWrongDeviceIsNamedBesideTheRightOne) {
  Stream stream;
  DeviceArray<float> memory(2);
  auto convert = [&]() -> Image2D<float> { return first; };
  EXPECT_REFUSED(convert(), "on device 0", "device 1 is current");
  EXPECT_REFUSED(Bindings(test_kernel("load_2d")).read_image(0, second), "image is on device 1",
                 "kernel is on device 0");
  EXPECT_REFUSED(copy(first, second), "devices 1 and 0");
  EXPECT_REFUSED(clear(first, {}, stream), "stream belongs to device 1", "device 0");
  EXPECT_REFUSED(first.upload(memory.data(), memory.bytes()), "memory is on device 1", "device 0");
  EXPECT_EQ(first.download<float>(), (Floats{1, 2}));
}

}  // namespace
}  // namespace hipimage
