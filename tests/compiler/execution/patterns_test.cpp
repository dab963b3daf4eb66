// Counts the image instructions that the kernels of patterns.hip execute for a pixel.

#include <gtest/gtest.h>

#include <hipimage/hipimage.hpp>

#include "harness.hpp"
#include "simulation.hpp"
#include "support/device_array.hpp"
#include "support/random.hpp"

namespace {

using namespace hipimage;

constexpr int kPixels = 64;
constexpr uint64_t kAny = 0;

struct Pattern {
  std::string name;
  int samples;
  uint64_t unmerged;
  uint64_t merged;
};

// Every other pixel has equal samples, so that each wave takes the path through all the loads.
Image test_image(Format format, int samples) {
  const int channels = format_info(format).channels;
  Image image({.format = format, .width = kPixels, .height = 1, .samples = samples});
  testing_support::Random random(1);
  std::vector<float> values;
  for (int i = 0; i < kPixels * samples; ++i) {
    const bool repeats = i / samples % 2 == 0 && i % samples != 0;
    for (int channel = 0; channel < channels; ++channel) {
      values.push_back(repeats ? values[values.size() - channels]
                               : float(random.bits() % 1000) / 1000);
    }
  }
  image.upload(values);
  return image;
}

void expect_loads(const std::vector<Pattern>& patterns, const char* count) {
  const bool in_software = samples::simulated_gpu() == "gfx942";
  const Module module(
      harness::compile(harness::text_of(SOURCE_FOLDER "/patterns.hip"),
                       {"-I" SOURCE_FOLDER, count, in_software ? "-DIN_SOFTWARE" : "-O3"}));
  for (const Pattern& pattern : patterns) {
    const Image image =
        test_image(in_software ? Format::R32Float : Format::Rgba32Float, pattern.samples);
    const auto run = [&](const std::string& suffix, uint64_t expected) {
      const Kernel kernel = module.kernel(pattern.name + suffix);
      const testing_support::DeviceArray<float> out(size_t{16} * kPixels);
      Bindings bindings(kernel);
      bindings.read_image(0, image).value(1, pattern.samples).value(2, 1.0F).buffer(0, out.data());
      kernel.launch(1, kPixels, bindings);
      testing_support::check(hipDeviceSynchronize());
      const samples::Dispatch dispatch = samples::last_dispatch();
      const uint64_t loads = dispatch.count(in_software ? "global_load" : "image_");
      if (expected != kAny) {
        EXPECT_EQ(loads, expected * dispatch.waves) << kernel.name() << ' ' << count;
      }
      return out.read();
    };
    for (const std::string way : {"_handle", "_bare"}) {
      EXPECT_EQ(run(way, pattern.merged), run(way + "_unmerged", pattern.unmerged))
          << pattern.name << way;
    }
  }
}

TEST(Patterns, ExecuteTheFewestImageInstructions) {
  expect_loads({{"fixed_count", 4, 4, 1},
                {"run_time_count", 4, 4, 1},
                {"run_time_count", 8, 8, 2},
                {"three_channels", 4, 4, 3},
                {"early_exit", 4, 4, 1},
                {"stores_between", 4, 4, 1},
                {"under_branches", 4, 4, 1},
                {"one_whole_sample", 4, 4, 2},
                {"diagonal", 4, 4, 4},
                {"sample_of_lane", 4, 1, 1}},
               "-DCOUNT=count");
}

TEST(Loops, LoadEachGroupOnce) {
  std::vector<Pattern> loops;
  for (const char* name :
       {"counting_down", "beside_the_last", "two_passes", "in_any_order", "all_pairs"}) {
    for (const int samples : {2, 4, 8})
      loops.push_back({name, samples, kAny, samples == 8 ? 2U : 1U});
  }
  expect_loads(loops, "-DCOUNT=count");
  expect_loads(loops, "-DCOUNT=image.samples()");
}

}  // namespace
