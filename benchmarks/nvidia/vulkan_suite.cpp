// The resolves of nvidia_suite on true multisampled images, in a process of their own.
//
// Besides Google Benchmark's options: --size=WxH, and --lavapipe to try it without a GPU.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <iostream>

#include "fill.comp.h"
#include "resolve_float_2.h"
#include "resolve_float_4.h"
#include "resolve_float_8.h"
#include "resolve_vec4_2.h"
#include "resolve_vec4_4.h"
#include "resolve_vec4_8.h"
#include "texels.hpp"
#include "vulkan_device.hpp"

namespace timing {
namespace {

// Vulkan does not tell; this is more than the L2 cache of any GPU so far.
constexpr size_t kCacheBytes = 128 << 20;
constexpr VkImageUsageFlags kUsage =
    VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
constexpr VkImageSubresourceLayers kColor = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};

bool any_wrong = false;

struct Format {
  const char* name;
  VkFormat vulkan;
  uint32_t bytes, channels, unit;

  // Halves here are zero or normal, and positive.
  float channel(const void* texels, size_t index) const {
    if (channels == 1) return static_cast<const float*>(texels)[index];
    if (bytes == 4) return float(static_cast<const uint8_t*>(texels)[index]) / 255;
    const int half = static_cast<const uint16_t*>(texels)[index];
    return half == 0 ? 0 : std::ldexp(float(1024 + half % 1024), half / 1024 - 25);
  }
};

struct Case {
  Format format;
  uint32_t samples, width, height;
  bool by_shader;

  size_t output_bytes() const { return size_t{format.bytes} * width * height; }
  size_t bytes() const { return output_bytes() * (samples + 1); }
  vulkan::Spirv shader() const {
    const vulkan::Spirv all[2][3] = {{resolve_float_2, resolve_float_4, resolve_float_8},
                                     {resolve_vec4_2, resolve_vec4_4, resolve_vec4_8}};
    return all[format.channels / 4][samples / 4];
  }
};

struct Job {
  Job(vulkan::Device& device, const Case& test) : test(test) {
    const VkFormat format = test.format.vulkan;
    in = device.image_2d(format, test.width, test.height, test.samples, kUsage);
    out = device.image_2d(format, test.width, test.height, 1, kUsage);
    VkImageView samples = device.view(in, format);
    const uint32_t settings[] = {test.format.channels, test.samples, test.format.unit};
    const vulkan::Buffer buffer = device.buffer(sizeof settings);
    std::memcpy(buffer.data, settings, sizeof settings);
    const vulkan::Compute fill =
        device.compute(fill_comp, {vulkan::stored(samples), vulkan::stored(buffer)});
    device.run([&](VkCommandBuffer commands) {
      fill.dispatch(commands, test.width / 32, test.height / 8);
    });
    resolve = device.compute(test.shader(), {vulkan::sampled(samples, device.sampler()),
                                             vulkan::stored(device.view(out, format))});
  }

  void record(VkCommandBuffer commands) const {
    const VkImageResolve all = {kColor, {}, kColor, {}, {test.width, test.height, 1}};
    if (test.by_shader) {
      resolve.dispatch(commands, test.width / 32, test.height / 8);
    } else {
      vkCmdResolveImage(commands, in, VK_IMAGE_LAYOUT_GENERAL, out, VK_IMAGE_LAYOUT_GENERAL, 1,
                        &all);
    }
    // As between two kernels of a stream, and with no flush for the host.
    constexpr VkPipelineStageFlags kStages =
        VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
    vkCmdPipelineBarrier(commands, kStages, kStages, 0, 0, nullptr, 0, nullptr, 0, nullptr);
  }

  Case test;
  VkImage in, out;
  vulkan::Compute resolve;
};

float error_of(vulkan::Device& device, const Job& job) {
  const Case& test = job.test;
  const vulkan::Buffer pixels = device.buffer(test.output_bytes());
  device.run([&](VkCommandBuffer commands) {
    job.record(commands);
    vulkan::barrier(commands);
    const VkBufferImageCopy copy = {0, 0, 0, kColor, {}, {test.width, test.height, 1}};
    vkCmdCopyImageToBuffer(commands, job.out, VK_IMAGE_LAYOUT_GENERAL, pixels.handle, 1, &copy);
  });
  const uint32_t channels = test.format.channels;
  float worst = 0;
  for (uint32_t index = 0; index < test.width * test.height * channels; index += 7) {
    unsigned sum = 0;
    for (uint32_t s = 0; s < test.samples; ++s) {
      sum += channel_at((index / channels * test.samples + s) * channels + index % channels);
    }
    const float error = std::abs(test.format.channel(pixels.data, index) -
                                 float(sum) / float(test.samples * test.format.unit));
    worst = std::isnan(error) ? INFINITY : std::max(worst, error);
  }
  return worst;
}

// Of one resolve among many that take turns among the first `count` jobs.
double seconds_of(vulkan::Device& device, const std::vector<Job>& jobs, int count) {
  VkQueryPool stamps = device.make(
      vkCreateQueryPool, vkDestroyQueryPool,
      {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0, VK_QUERY_TYPE_TIMESTAMP, 2});
  const int launches = (kLaunches + count - 1) / count * count;
  device.run([&](VkCommandBuffer commands) {
    vkCmdResetQueryPool(commands, stamps, 0, 2);
    for (uint32_t stamp = 0; stamp < 2; ++stamp) {
      for (int i = 0; i < launches; ++i) jobs[i % count].record(commands);
      vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, stamps, stamp);
    }
  });
  uint64_t ticks[2];
  VULKAN_CHECK(vkGetQueryPoolResults(device.handle(), stamps, 0, 2, sizeof ticks, ticks, 8,
                                     VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(device.physical(), &properties);
  return double(ticks[1] - ticks[0]) * properties.limits.timestampPeriod * 1e-9 / launches;
}

void measure(benchmark::State& state, vulkan::Device& device, const Case& test) {
  std::vector<Job> jobs = {Job(device, test)};
  const float error = error_of(device, jobs[0]);
  // The driver's own resolve may round at each step.
  if (error > (test.by_shader ? 0.0025F : 0.02F)) {
    any_wrong = true;
    return state.SkipWithError(("a channel is wrong by " + std::to_string(error)).c_str());
  }
  const int copies = copies_to_outgrow(kCacheBytes, test.bytes());
  while (int(jobs.size()) < copies) jobs.emplace_back(device, test);
  std::vector<double> times;
  for (auto _ : state) state.SetIterationTime(times.emplace_back(seconds_of(device, jobs, copies)));
  std::sort(times.begin(), times.end());
  state.counters["cold_us"] = 1e6 * times[kRepeats / 2];
  state.counters["spread"] = (times.back() - times.front()) / times[kRepeats / 2];
  state.counters["hot_us"] = 1e6 * seconds_of(device, jobs, 1);
  state.counters["error"] = error;
  state.counters["bytes"] = double(test.bytes());
}

bool supports(const vulkan::Device& device, const Case& test) {
  VkImageFormatProperties properties;
  return vkGetPhysicalDeviceImageFormatProperties(device.physical(), test.format.vulkan,
                                                  VK_IMAGE_TYPE_2D, VK_IMAGE_TILING_OPTIMAL, kUsage,
                                                  0, &properties) == VK_SUCCESS &&
         (properties.sampleCounts & test.samples) != 0;
}

int run(int argc, char** argv) {
  const Size frame = take_frame_size(argc, argv);
  benchmark::Initialize(&argc, argv);
  const std::string option = argc == 2 ? argv[1] : "";
  const bool on_lavapipe = option == "--lavapipe", on_amd = option == "--amd";
  if (!on_lavapipe && !on_amd && benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  vulkan::Device device(on_lavapipe ? vulkan::Driver::Lavapipe
                        : on_amd    ? vulkan::Driver::Amd
                                    : vulkan::Driver::Nvidia);
  benchmark::AddCustomContext("GPU", device.name());
  for (const Format& format : {Format{"R32Float", VK_FORMAT_R32_SFLOAT, 4, 1, 256},
                               Format{"Rgba8Unorm", VK_FORMAT_R8G8B8A8_UNORM, 4, 4, 255},
                               Format{"Rgba16Float", VK_FORMAT_R16G16B16A16_SFLOAT, 8, 4, 256}}) {
    for (uint32_t samples : {2, 4, 8}) {
      for (bool by_shader : {true, false}) {
        const Case test = {format, samples, uint32_t(frame.width), uint32_t(frame.height),
                           by_shader};
        // Lavapipe's own resolve takes the first sample.
        if (!supports(device, test) || (on_lavapipe && !by_shader)) continue;
        const std::string name = std::string("resolve/") + format.name + '/' +
                                 std::to_string(samples) + "x/" +
                                 (by_shader ? "Vulkan shader" : "vkCmdResolveImage");
        benchmark::RegisterBenchmark(name.c_str(),
                                     [&device, test](benchmark::State& state) {
                                       measure(state, device, test);
                                       device.release();
                                     })
            ->Iterations(kRepeats)
            ->UseManualTime()
            ->Unit(benchmark::kMicrosecond);
      }
    }
  }
  if (benchmark::RunSpecifiedBenchmarks() == 0) return 77;
  return any_wrong ? 1 : 0;
}

}  // namespace
}  // namespace timing

int main(int argc, char** argv) try {
  return timing::run(argc, argv);
} catch (const vulkan::NoDriver& error) {
  std::cout << "skipped: " << error.what() << '\n';
  return 77;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
