// What the tests that run through the real HIP runtime have in common.
#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime_api.h>

#include <string>
#include <vector>

#include "support/device_array.hpp"

using testing_support::check;
using testing_support::DeviceArray;

// The first of the simulated GPUs.
std::string gpu_name();
// It then has no texture unit, and waves of 64 alone.
inline bool is_instinct() { return gpu_name() == "gfx942"; }

// kernels/<file>.hip, in one of the builds that CMakeLists.txt lists.
std::string code_path(const std::string& file, const std::string& build);
hipFunction_t find_kernel(const std::string& file, const std::string& build,
                          const std::string& name);

struct Grid {
  dim3 groups;
  dim3 threads;
  hipStream_t stream = nullptr;
};

template <class... Arguments>
void launch(hipFunction_t kernel, const Grid& grid, Arguments... arguments) {
  void* pointers[] = {static_cast<void*>(&arguments)..., nullptr};
  check(hipModuleLaunchKernel(kernel, grid.groups.x, grid.groups.y, grid.groups.z, grid.threads.x,
                              grid.threads.y, grid.threads.z, 0, grid.stream, pointers, nullptr));
}

inline void skip_without_texture_unit() {
  if (is_instinct()) GTEST_SKIP() << "this GPU has no texture unit";
}

class WithTextureUnit : public testing::Test {
  void SetUp() override { skip_without_texture_unit(); }
};

// A fixture whose tests run once for each build of their kernels.
class ForEachBuild : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (GetParam() == (is_instinct() ? "wave64" : "preloading")) GTEST_SKIP() << "no such build";
  }
  static uint32_t wave_size() { return is_instinct() || GetParam() == "wave64" ? 64 : 32; }
};

#define FOR_EACH_BUILD(suite, ...)                                \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::Values(__VA_ARGS__), \
                           [](const auto& info) { return info.param; })

std::vector<uint32_t> random_words(size_t count, uint32_t seed);
