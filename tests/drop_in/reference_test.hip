// Texture references.
#include "fixture.hpp"

texture<float, 1> run_of_floats;
texture<uchar2, 2, hipReadModeNormalizedFloat> flat_bytes;
texture<short, 3> volume_of_shorts;
texture<float, hipTextureType2DLayered> layered_floats;

namespace {

using References = DropIn;

template <class Read>
__global__ void read_once(Read read, float* out) {
  *out = read();
}

template <class Read>
float on_gpu(Read read) {
  const DeviceArray<float> out(1);
  read_once<<<1, 1>>>(read, out.data());
  return out.read()[0];
}

float fetched(int x) {
  return on_gpu([=] __device__ { return tex1Dfetch(run_of_floats, x); });
}
float second_byte(float x, float y) {
  return 255 * on_gpu([=] __device__ { return tex2D(flat_bytes, x, y).y; });
}
float last_short() {
  return on_gpu([] __device__ { return float(tex3D(volume_of_shorts, 1.5F, 0.5F, 1.5F)); });
}
float in_second_level_and_layer() {
  return on_gpu([] __device__ { return tex2DLayeredLod(layered_floats, 0.5F, 0.5F, 1, 1.0F); });
}

TEST_F(References, OnLinearMemoryTakeAnyAddressAndAllThatIsThere) {
  const DeviceArray<float> memory(std::vector<float>{1, 2, 3, 4});
  size_t offset = 9;
  check(hipBindTexture(&offset, run_of_floats, memory.data() + 1));
  EXPECT_EQ(offset, 0U);
  EXPECT_EQ(fetched(2), 4);
  check(hipBindTexture(nullptr, run_of_floats, memory.data(), 8));
  EXPECT_EQ(fetched(1), 2);
  EXPECT_EQ(fetched(2), 0);

  EXPECT_STATUS(hipBindTexture(nullptr, run_of_floats, memory.data(), 1 << 20),
                hipErrorInvalidValue, "allocation ends");
  EXPECT_EQ(fetched(1), 2);
  check(hipUnbindTexture(run_of_floats));
  hipDeviceptr_t address = nullptr;
  EXPECT_STATUS(hipTexRefGetAddress(&address, &run_of_floats), hipErrorInvalidValue, "not bound");
}

TEST_F(References, OnRowsAndArraysTakeTheirSettings) {
  const DeviceArray<unsigned char> memory(counting(12));
  flat_bytes.filterMode = hipFilterModeLinear;
  check(hipBindTexture2D(nullptr, flat_bytes, memory.data(), 2, 2, 6));
  EXPECT_NEAR(second_byte(1, 1.5F), 8, 0.01);

  hipArray_t array = make_array(channels(2, 8, hipChannelFormatKindUnsigned), {2, 1, 0});
  upload(array, counting(4, 10).data());
  check(hipBindTextureToArray(flat_bytes, array));
  EXPECT_NEAR(second_byte(9, 0.5F), 13, 0.01);
  // The driver-style settings hold at once.
  float border[] = {0, 1, 0, 0};
  check(hipTexRefSetAddressMode(&flat_bytes, 0, hipAddressModeBorder));
  check(hipTexRefSetBorderColor(&flat_bytes, border));
  EXPECT_NEAR(second_byte(9, 0.5F), 255, 0.01);
  check(hipUnbindTexture(flat_bytes));
}

TEST_F(References, ReadVolumesLayersAndLevels) {
  hipArray_t volume = make_array(hipCreateChannelDesc<short>(), {2, 1, 2});
  upload(volume, std::vector<short>{1, 2, 3, -4}.data());
  check(hipBindTextureToArray(volume_of_shorts, volume));
  EXPECT_EQ(last_short(), -4);
  check(hipUnbindTexture(volume_of_shorts));

  const auto format = hipCreateChannelDesc<float>();
  const auto levels = make_mipmapped(format, {2, 2, 2}, 2, hipArrayLayered);
  upload(level_of(levels, 1), std::vector<float>{5, 6}.data());
  layered_floats.normalized = 1;
  layered_floats.maxMipmapLevelClamp = 1;
  check(hipBindTextureToMipmappedArray(&layered_floats, levels, &format));
  EXPECT_EQ(in_second_level_and_layer(), 6);
  check(hipUnbindTexture(layered_floats));
}

TEST_F(References, HaveABindingOnEachDevice) {
  int devices = 0;
  check(hipGetDeviceCount(&devices));
  if (devices < 2) GTEST_SKIP() << "this run has one GPU";
  const DeviceArray<float> first(std::vector<float>{1});
  check(hipBindTexture(nullptr, run_of_floats, first.data(), 4));
  check(hipSetDevice(1));
  {
    const DeviceArray<float> second(std::vector<float>{2});
    check(hipBindTexture(nullptr, run_of_floats, second.data(), 4));
    EXPECT_EQ(fetched(0), 2);
    check(hipUnbindTexture(run_of_floats));
  }
  check(hipSetDevice(0));
  EXPECT_EQ(fetched(0), 1);
  check(hipUnbindTexture(run_of_floats));
}

}  // namespace
