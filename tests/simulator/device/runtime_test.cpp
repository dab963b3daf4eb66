// What HIP's runtime asks of the driver: copies, streams, events, printf, and the stats file.

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "gpu.hpp"

namespace {

hipFunction_t kernel(const char* name) { return find_kernel("execution", "optimised", name); }

nlohmann::json last_dispatch() {
  std::ifstream stats(std::getenv("HIPIMAGE_SIM_STATS"));
  return nlohmann::json::parse(stats)["dispatches"].back();
}

TEST(Stats, CountsAreExactAndOnDiskWhenTheLaunchIsSeenToEnd) {
  if (!std::getenv("HIPIMAGE_SIM_STATS")) GTEST_SKIP() << "this run has no --stats";
  const std::string symbol = "_ZN7counted6repeatILi4EEEvj";
  for (const auto& [build, radeon_waves] : {std::pair("optimised", 50 * 3), {"wave64", 50 * 2}}) {
    if (is_instinct() && build == std::string("wave64")) continue;
    const int waves = is_instinct() ? 50 * 2 : radeon_waves;
    launch(find_kernel("execution", build, symbol), {50, 70}, 11);
    check(hipDeviceSynchronize());
    const nlohmann::json last = last_dispatch();
    EXPECT_EQ(last["kernel"], "counted::repeat<4>");
    EXPECT_EQ(last["symbol"], symbol);
    EXPECT_EQ(last["waves"], waves);
    EXPECT_EQ(last["instructions"]["v_bfrev_b32"], waves * 44);
    EXPECT_EQ(last["instructions"]["s_endpgm"], waves);
  }
}

TEST(Runtime, TheDeviceSaysThatItIsSimulated) {
  hipDeviceProp_t properties{};
  check(hipGetDeviceProperties(&properties, 0));
  EXPECT_EQ(properties.name, gpu_name() + " (hipimage simulator)");
  EXPECT_EQ(std::string(properties.gcnArchName),
            gpu_name() + (is_instinct() ? ":sramecc+:xnack-" : ""));
  EXPECT_EQ(properties.warpSize, is_instinct() ? 64 : 32);
}

TEST(Runtime, CopiesAndFillsOfAnySizeAndAlignmentAreExact) {
  // HIP 5.2 itself overruns when a fill ends before the next multiple of eight, so none does here.
  for (const size_t size : {5, 7, 61, 4097, 70001, 3 << 20}) {
    const std::vector<uint32_t> words = random_words(size / 4 + 1, size);
    const auto* bytes = reinterpret_cast<const uint8_t*>(words.data());
    const DeviceArray<uint8_t> first(size + 1), second(size + 3);
    check(hipMemcpy(first.data() + 1, bytes, size, hipMemcpyHostToDevice));
    check(hipMemset(second.data() + 1, 0x5a, size + 2));
    check(hipMemcpy(second.data() + 2, first.data() + 1, size, hipMemcpyDeviceToDevice));
    std::vector<uint8_t> wanted(size + 3, 0x5a);
    wanted[0] = 0;
    std::copy_n(bytes, size, &wanted[2]);
    EXPECT_TRUE(second.read() == wanted) << size << " bytes";
  }
}

TEST(Runtime, KernelsReachPinnedAndRegisteredHostMemory) {
  uint32_t* pinned = nullptr;
  check(hipHostMalloc(reinterpret_cast<void**>(&pinned), 64, 0));
  std::vector<uint32_t> own(5000);
  check(hipHostRegister(&own[3], 4000 * sizeof own[0], 0));
  void* registered = nullptr;
  check(hipHostGetDevicePointer(&registered, &own[3], 0));
  launch(kernel("store_value"), {1, 1}, pinned, int64_t{15}, 8);
  launch(kernel("store_value"), {1, 1}, registered, int64_t{3000}, 9);
  check(hipDeviceSynchronize());
  EXPECT_EQ(pinned[15], 8U);
  EXPECT_EQ(own[3003], 9U);
  check(hipHostUnregister(&own[3]));
  check(hipHostFree(pinned));
}

TEST(Runtime, StreamsRunSideBySideAndWaitForEvents) {
  const DeviceArray<uint32_t> flag(1), seen(1), copy(1);
  hipStream_t streams[3];
  for (hipStream_t& stream : streams)
    check(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  hipEvent_t before = nullptr, after = nullptr;
  check(hipEventCreate(&before));
  check(hipEventCreate(&after));
  check(hipDeviceSynchronize());

  check(hipEventRecord(before, streams[0]));
  launch(kernel("await_flag"), {1, 1, streams[0]}, flag.data(), seen.data());
  check(hipEventRecord(after, streams[0]));
  check(hipStreamWaitEvent(streams[1], after, 0));
  check(hipMemcpyAsync(copy.data(), seen.data(), 4, hipMemcpyDeviceToDevice, streams[1]));
  EXPECT_EQ(hipEventQuery(after), hipErrorNotReady);
  launch(kernel("store_value"), {1, 1, streams[2]}, flag.data(), int64_t{0}, 42);
  check(hipStreamSynchronize(streams[1]));

  EXPECT_EQ(copy.read()[0], 42U);
  float milliseconds = 0;
  check(hipEventElapsedTime(&milliseconds, before, after));
  EXPECT_GT(milliseconds, 0);
  for (hipStream_t stream : streams) check(hipStreamDestroy(stream));
}

TEST(Runtime, CodeLoadedWhereOtherCodeWasIsDecodedAfresh) {
  const DeviceArray<uint32_t> out(4);
  int64_t index = 0;
  // The two builds have the same kernels at nearly the same places, which start differently.
  const char* other = is_instinct() ? "preloading" : "wave64";
  for (const char* build : {"optimised", other, "optimised", other}) {
    hipModule_t module = nullptr;
    hipFunction_t store = nullptr;
    check(hipModuleLoad(&module, code_path("execution", build).c_str()));
    check(hipModuleGetFunction(&store, module, "store_value"));
    launch(store, {1, 1}, out.data(), index++, 6);
    check(hipDeviceSynchronize());
    if (std::getenv("HIPIMAGE_SIM_STATS")) {
      EXPECT_EQ(last_dispatch()["wave_size"], index % 2 == 0 || is_instinct() ? 64 : 32);
    }
    check(hipModuleUnload(module));
  }
  EXPECT_EQ(out.read(), std::vector<uint32_t>(4, 6));
}

TEST(Runtime, MoreLaunchesThanAQueueHolds) {
  constexpr int64_t kLaunches = 20000;
  const DeviceArray<uint32_t> out(kLaunches);
  hipFunction_t store = kernel("store_value");
  for (int64_t i = 0; i < kLaunches; ++i) launch(store, {1, 1}, out.data(), i, 5);
  EXPECT_TRUE(out.read() == std::vector<uint32_t>(kLaunches, 5));
}

TEST(Runtime, PrintfReachesTheHost) {
  testing::internal::CaptureStdout();
  launch(find_kernel("library", "optimised", "greet"), {1, 2}, 77);
  check(hipDeviceSynchronize());
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "lane 0 of 77\nlane 1 of 77\n");
}

TEST(Runtime, DeviceMemoryRunsOutAndComesBack) {
  size_t available = 0, total = 0;
  check(hipMemGetInfo(&available, &total));
  void* first = nullptr;
  void* second = nullptr;
  check(hipMalloc(&first, total / 5 * 3));
  EXPECT_EQ(hipMalloc(&second, total / 5 * 3), hipErrorOutOfMemory);
  check(hipFree(first));
  check(hipMalloc(&second, total / 5 * 3));
  check(hipFree(second));
}

class TwoDevices : public testing::Test {
 protected:
  void SetUp() override {
    int count = 0;
    check(hipGetDeviceCount(&count));
    if (count < 2) GTEST_SKIP() << "this run has one GPU";
  }
  void TearDown() override { check(hipSetDevice(0)); }
};

TEST_F(TwoDevices, EachRunsKernelsAndTheyCopyToEachOther) {
  const DeviceArray<uint32_t> on_first(2);
  launch(kernel("store_value"), {1, 1}, on_first.data(), int64_t{0}, 10);
  check(hipDeviceSynchronize());
  check(hipSetDevice(1));
  const DeviceArray<uint32_t> on_second(2);
  check(hipMemcpyPeer(on_second.data(), 1, on_first.data(), 0, 8));
  launch(kernel("store_value"), {1, 1}, on_second.data(), int64_t{1}, 11);
  EXPECT_EQ(on_second.read(), (std::vector<uint32_t>{10, 11}));
}

TEST_F(TwoDevices, OneCannotReachTheOthersMemory) {
  const auto store_across = [] {
    const DeviceArray<uint32_t> on_first(1);
    check(hipSetDevice(1));
    // As an index, since HIP 5 itself refuses another device's pointer.
    launch(kernel("store_value"), {1, 1}, nullptr, reinterpret_cast<int64_t>(on_first.data()) / 4,
           1);
    check(hipDeviceSynchronize());
  };
  EXPECT_DEATH(store_across(), "not mapped on this GPU");
}

}  // namespace
