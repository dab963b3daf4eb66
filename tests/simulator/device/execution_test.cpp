// Work-groups, memories, atomics, other lanes and calls, in every build of the same kernels.

#include <algorithm>
#include <numeric>

#include "gpu.hpp"

namespace {

class Execution : public ForEachBuild {
 protected:
  static hipFunction_t kernel(const char* name) {
    return find_kernel("execution", GetParam(), name);
  }
};

TEST_P(Execution, EveryWorkItemKnowsItsPosition) {
  constexpr uint32_t kWidth = 3 * 7, kHeight = 2 * 5, kDepth = 4 * 3;
  const DeviceArray<uint32_t> out(kWidth * kHeight * kDepth);
  launch(kernel("positions"), {{3, 2, 4}, {7, 5, 3}}, out.data(), kWidth, kHeight);
  const std::vector<uint32_t> got = out.read();
  for (uint32_t i = 0; i < got.size(); ++i) {
    ASSERT_EQ(got[i], i % kWidth | i / kWidth % kHeight << 10 | i / kWidth / kHeight << 20);
  }
}

TEST_P(Execution, BarriersOrderSharedMemory) {
  constexpr uint32_t kGroups = 20;
  const std::vector<uint32_t> values = random_words(kGroups * 256, 1);
  const DeviceArray<uint32_t> in(values);
  const DeviceArray<uint64_t> sums(kGroups);
  launch(kernel("sum_groups"), {kGroups, 256}, in.data(), sums.data());
  const std::vector<uint64_t> got = sums.read();
  for (uint32_t group = 0; group < kGroups; ++group) {
    const uint32_t* first = &values[group * 256];
    EXPECT_EQ(got[group], std::accumulate(first, first + 256, uint64_t{0}));
  }
}

TEST_P(Execution, ABarrierDoesNotWaitForWavesThatHaveEnded) {
  std::vector<uint8_t> bytes(128);
  std::iota(bytes.begin(), bytes.end(), 0);
  const DeviceArray<uint8_t> on_device(bytes);
  launch(kernel("reverse_first_128"), {1, 256}, on_device.data());
  std::reverse(bytes.begin(), bytes.end());
  EXPECT_EQ(on_device.read(), bytes);
}

TEST_P(Execution, AtomicsLoseNothing) {
  struct Totals {
    uint64_t sum;
    double real_sum;
    float float_sum;
    int32_t least;
    uint32_t most, bits, exchanged, groups;
  };
  constexpr uint32_t kGroups = 24;
  const std::vector<uint32_t> values = random_words(kGroups * 96, 2);
  Totals wanted{};
  for (const uint32_t value : values) {
    wanted.sum += value;
    wanted.real_sum += value % 8;
    wanted.float_sum += static_cast<float>(value % 4);
    wanted.least = std::min(wanted.least, static_cast<int32_t>(value));
    wanted.most = std::max(wanted.most, value);
    wanted.bits ^= value;
  }
  const DeviceArray<uint32_t> in(values);
  const DeviceArray<Totals> totals(1);
  launch(kernel("total"), {kGroups, 96}, in.data(), totals.data());
  const Totals got = totals.read()[0];
  EXPECT_EQ(std::tie(got.sum, got.real_sum, got.float_sum, got.least, got.most, got.bits),
            std::tie(wanted.sum, wanted.real_sum, wanted.float_sum, wanted.least, wanted.most,
                     wanted.bits));
  EXPECT_EQ(got.exchanged, 3 * values.size());
  EXPECT_EQ(got.groups, kGroups);
}

TEST_P(Execution, WavesAndGroupsMayWaitForLaterOnes) {
  constexpr uint32_t kGroups = 12;
  const DeviceArray<uint32_t> arrived(1), out(kGroups * 128);
  launch(kernel("meet"), {kGroups, 128}, arrived.data(), kGroups, out.data());
  EXPECT_EQ(out.read(), std::vector<uint32_t>(kGroups * 128, 7));
}

TEST_P(Execution, LanesExchangeValues) {
  const DeviceArray<uint32_t> out(128 * 16);
  launch(kernel("cross_lanes"), {1, 128}, out.data());
  const std::vector<uint32_t> got = out.read();
  for (uint32_t id = 0; id < 128; ++id) {
    const uint32_t lane = id % wave_size();
    const uint32_t in_row = id % 16;
    const auto of = [](uint32_t thread) { return 1000 + thread; };
    const bool in_masks = lane / 16 % 2 == 0 && in_row < 8;
    const std::vector<uint32_t> wanted = {
        lane,
        of(id - lane + 5),
        of(id ^ 9),
        of(id ^ 3),
        of(id ^ 4),
        of(id ^ 3),
        of(((id & ~6U) | 3) ^ 1),
        in_row >= 2 ? of(id - 2) : 7,
        (in_row < 15 ? of(id + 1) : 0) + of(id),
        in_masks ? of(id - in_row + (in_row + 13) % 16) : 7,
        of(id ^ 15),
        is_instinct() ? (lane >= 1 ? of(id - 1) : 7) : of(id ^ 1),
        is_instinct() ? (lane >= 32 ? of(id - lane + 31) : 7) : of(id ^ 31),
        (wave_size() + 2) / 3,
        lane >= 6 ? of(id - lane + 6) : 0,
        of(id ^ 1),
    };
    ASSERT_EQ(std::vector<uint32_t>(&got[id * 16], &got[id * 16] + 16), wanted) << "thread " << id;
  }
}

TEST_P(Execution, LanesCallDifferentAndRecursiveFunctions) {
  const DeviceArray<uint32_t> out(70);
  launch(kernel("call_functions"), {1, 70}, out.data());
  const uint32_t wanted[] = {0, 1, 4, 2, 16, 5, 36, 13};
  const std::vector<uint32_t> got = out.read();
  for (uint32_t id = 0; id < got.size(); ++id) ASSERT_EQ(got[id], wanted[id % 8]) << id;
}

TEST_P(Execution, AFlatPointerReachesEachMemory) {
  const DeviceArray<uint8_t> records(64 * 11);
  const DeviceArray<uint64_t> out(64);
  launch(kernel("through_flat_pointers"), {1, 64}, records.data(), out.data());
  const std::vector<uint64_t> got = out.read();
  for (uint64_t id = 0; id < got.size(); ++id) ASSERT_EQ(got[id], (id << 40) + 600 * id) << id;
}

TEST_P(Execution, EachLaneHasItsOwnArray) {
  std::vector<uint32_t> values = random_words(300 * 12, 3);
  const DeviceArray<uint32_t> on_device(values);
  launch(kernel("sort_privately"), {3, 100}, on_device.data());
  for (auto row = values.begin(); row != values.end(); row += 12) std::sort(row, row + 12);
  EXPECT_EQ(on_device.read(), values);
}

TEST_P(Execution, ARegisterIsChosenAtRunTime) {
  std::vector<uint32_t> values = random_words(64 * 32, 4);
  const DeviceArray<uint32_t> on_device(values);
  launch(kernel("copy_element"), {1, 64}, on_device.data(), 29, 6);
  for (size_t row = 0; row < values.size(); row += 32) values[row + 6] = values[row + 29] + 1;
  EXPECT_EQ(on_device.read(), values);
}

TEST_P(Execution, GlobalMemoryTakesAnyAlignment) {
  const std::vector<uint32_t> words = random_words(64 * 31 / 4, 5);
  const DeviceArray<uint32_t> in(words), out(words.size());
  launch(kernel("copy_unaligned"), {1, 64}, in.data(), out.data());
  EXPECT_EQ(out.read(), words);
}

FOR_EACH_BUILD(Execution, "optimised", "unoptimised", "wave64", "preloading");

}  // namespace
