// Counts what the kernels of software.hip execute: on gfx942, or elsewhere with Layout::Plain.

#include <gtest/gtest.h>

#include <hipimage/hipimage.hpp>

#include "harness.hpp"
#include "simulation.hpp"
#include "support/checked.hpp"
#include "support/device_array.hpp"
#include "test_images.hpp"

namespace {

using namespace hipimage;
using testing_support::DeviceArray;

constexpr int kLanes = 32;

Layout layout() { return samples::simulated_gpu() == "gfx942" ? Layout::Native : Layout::Plain; }

Kernel kernel_named(const std::string& name) {
  static const Module& module = *new Module(
      harness::compile(harness::text_of(SOURCE_FOLDER "/software.hip"),
                       {layout() == Layout::Native ? "-DLAYOUT=Native" : "-DLAYOUT=Plain"}));
  return module.kernel(name);
}

Image random_image(Format format, int height, int samples) {
  return harness::random_image({.format = format,
                                .width = kLanes,
                                .height = height,
                                .samples = samples,
                                .layout = layout()});
}

struct Run {
  std::vector<float> out;
  samples::Dispatch dispatch;
};

// The last two arguments of each kernel are a count and its output.
template <class... Arguments>
Run launch(const std::string& name, int count, const Arguments&... arguments) {
  const Kernel kernel = kernel_named(name);
  const DeviceArray<float> out(size_t{8} * kLanes);
  Bindings bindings(kernel);
  int position = 0;
  (bindings.value(position++, arguments), ...);
  kernel.launch(1, kLanes, bindings.value(position, count).value(position + 1, out.data()));
  testing_support::check(hipDeviceSynchronize());
  const samples::Dispatch dispatch = samples::last_dispatch();
  return {out.read(), dispatch};
}

TEST(Software, LoadsUpToFourSamplesAndSixteenBytesAtOnce) {
  const std::pair<std::string, Format> cases[] = {
      {"R8Unorm", Format::R8Unorm},         {"R16Float", Format::R16Float},
      {"R32Float", Format::R32Float},       {"Rgba8Unorm", Format::Rgba8Unorm},
      {"Rgba16Float", Format::Rgba16Float}, {"float", Format::R32Float},
      {"float", Format::R8Unorm},           {"float", Format::D16Unorm}};
  for (const auto& [type, format] : cases) {
    for (const int samples : {2, 4, 8}) {
      SCOPED_TRACE(type + " on " + format_info(format).name + " x" + std::to_string(samples));
      const Image image = random_image(format, 1, samples);
      const auto unmerged = launch("unmerged_" + type, samples, image);
      EXPECT_EQ(unmerged.dispatch.count("global_load"), uint64_t(samples));
      const uint64_t fewest = std::max(1, samples / (format_info(format).bytes == 8 ? 2 : 4));
      for (const std::string kernel : {"all_", "some_", "four_"}) {
        if (kernel == "four_" && samples != 4) continue;
        const auto merged = launch(kernel + type, samples, image);
        EXPECT_EQ(merged.out, unmerged.out) << kernel;
        EXPECT_LE(merged.dispatch.count("global_load"), fewest) << kernel;
      }
    }
  }
}

// The simulator stops a launch that reads past an allocation, and the last lane's pixel ends one.
TEST(Software, AWideLoadStaysInsideAnImageWithFewerSamples) {
  SKIP_IF_CHECKED("a sample out of range");
  for (const Format format : {Format::R8Unorm, Format::R16Float, Format::R32Float}) {
    const std::string type = format_info(format).name;
    const Image image = random_image(format, 1, 2);
    const std::vector<float> expected = launch("unmerged_" + type, 2, image).out;
    for (const std::string kernel : {"four_", "some_"}) {
      const std::vector<float> out = launch(kernel + type, 8, image).out;
      for (size_t i = 0; i < out.size(); ++i) {
        EXPECT_TRUE(i % 8 >= 2 || out[i] == expected[i]) << kernel << type << ", value " << i;
      }
    }
  }
}

// Of one more step of the loop. `run` takes the number of steps.
template <class Launch>
uint64_t step_cost(Launch run, const std::string& prefix) {
  return (run(24).dispatch.count(prefix) - run(8).dispatch.count(prefix)) / 16;
}

uint64_t step_cost(const std::string& kernel, const Image& image, const Sampler& sampler,
                   const std::string& prefix) {
  return step_cost([&](int steps) { return launch(kernel, steps, image, sampler); }, prefix);
}

TEST(Software, CommonFormatsAreChosenOutsideALoop) {
  if (testing_support::is_checked()) GTEST_SKIP() << "the checks have branches of their own";
  const Image image = random_image(Format::Rgba8Unorm, 8, 1);
  const Sampler linear({.filter = Filter::Linear});
  const Sampler mirrored({.filter = Filter::Linear, .address = Address::MirroredRepeat});
  const uint64_t exact = step_cost("march_exact", image, linear, "");
  const uint64_t clamped = step_cost("march_any", image, linear, "");
  const uint64_t folded = step_cost("march_any", image, mirrored, "");
  std::cout << "instructions a step: " << exact << " exact, " << clamped << " clamped, " << folded
            << " mirrored\n";
  EXPECT_LE(clamped, exact + exact / 4);
  EXPECT_LE(folded, clamped + 3 * clamped / 10);
  // The loop's own branch, and one each for folding, wrapping and the border.
  for (const Format format : {Format::Rgba8Unorm, Format::Rgba16Float, Format::Rgba32Float}) {
    EXPECT_LE(step_cost("march_any", random_image(format, 8, 1), linear, "s_cbranch"), 4U)
        << format_info(format).name;
  }
}

// A handle for each lane or step, as bytes, since its type depends on the GPU.
std::vector<char> handles_of(const std::vector<ImageView>& images) {
  std::vector<char> bytes;
  const auto append = [&](const auto& handle) {
    const auto* first = reinterpret_cast<const char*>(&handle);
    bytes.insert(bytes.end(), first, first + sizeof handle);
  };
  for (const ImageView& image : images) {
    if (layout() == Layout::Native) {
      append(Image2D<float4>(image));
    } else {
      append(Image2D<float4, Access::Read, Layout::Plain>(image));
    }
  }
  return bytes;
}

Run march_per_lane(const Image& image, const Sampler& sampler, int steps) {
  const DeviceArray<char> images(handles_of(std::vector<ImageView>(kLanes, image)));
  const DeviceArray<Sampler> samplers(std::vector<Sampler>(kLanes, sampler));
  return launch("march_per_lane", steps, images.data(), samplers.data());
}

Run march_views(const std::vector<ImageView>& views, const Sampler& sampler) {
  const DeviceArray<char> images(handles_of(views));
  return launch("march_views", int(views.size()), images.data(), sampler);
}

TEST(Software, AHandleThatChangesInALoopIsTestedInEachStep) {
  const Sampler linear({.filter = Filter::Linear});
  const Image common = random_image(Format::Rgba8Unorm, 8, 1);
  const Image rare = random_image(Format::Rgba8Snorm, 8, 1);
  const auto cost = [&](const Image& image) {
    return step_cost(
        [&](int steps) { return march_views(std::vector<ImageView>(steps, image), linear); }, "");
  };
  std::cout << "instructions a step: " << cost(common) << " common, " << cost(rare) << " rare\n";
  EXPECT_LE(cost(common), 2.2 * step_cost("march_exact", common, linear, ""));

  const std::vector<float> first = march_per_lane(common, linear, 1).out;
  const std::vector<float> one = march_per_lane(rare, linear, 1).out;
  const std::vector<float> two = march_per_lane(rare, linear, 2).out;
  const std::vector<float> mixed = march_views({common, rare}, linear).out;
  for (int lane = 0; lane < kLanes; ++lane) {
    EXPECT_NEAR(mixed[lane], first[lane] + two[lane] - one[lane], 1e-4);
  }
}

TEST(Software, EachCopyOfALoopGivesWhatTheGeneralOneDoes) {
  constexpr int kSteps = 16;
  for (const Format format :
       {Format::Rgba8Unorm, Format::Rgba16Float, Format::Rgba32Float, Format::Rgba8Snorm}) {
    const Image image = random_image(format, 8, 1);
    for (const Filter filter : {Filter::Nearest, Filter::Linear}) {
      for (const Address address :
           {Address::ClampToEdge, Address::ClampToBorder, Address::Repeat}) {
        for (const bool normalized : {true, address == Address::Repeat}) {
          const Sampler sampler({.filter = filter, .address = address, .normalized = normalized});
          const std::vector<float> general = march_per_lane(image, sampler, kSteps).out;
          for (const auto& copy : {launch("march_any", kSteps, image, sampler),
                                   march_views(std::vector<ImageView>(kSteps, image), sampler)}) {
            // The compiler may fuse the kernel's own additions differently.
            for (int lane = 0; lane < kLanes; ++lane) {
              EXPECT_NEAR(copy.out[lane], general[lane], 1e-4);
            }
          }
        }
      }
    }
  }
}

}  // namespace
