// The Vulkan side of the sample. It renders a moving scene twice: once for main.hip to resolve, and
// once for a shader. Then it compares the two, frame by frame.
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>
#include <cstring>
#include <iostream>

#include <hipimage/vulkan.hpp>

#include "filter.comp.h"
#include "picture.hpp"
#include "rasteriser.hpp"

namespace {

constexpr VkFormat kFrameFormat = VK_FORMAT_R16G16B16A16_SFLOAT,
                   kScreenFormat = VK_FORMAT_R8G8B8A8_UNORM;
constexpr VkImageLayout kGeneral = VK_IMAGE_LAYOUT_GENERAL;
constexpr uint32_t kMostChecked = 16;

struct Options {
  VkExtent2D extent = {320, 180};
  uint32_t frames = 8, in_flight = 2;
  std::string output = "temporal.png";
  bool is_cuda = false;
};

// What a window would show. The first frames are kept for the check, and those that follow are
// timed.
class Screen {
 public:
  Screen(vulkan::Device& device, const Options& options)
      : image(device.image_2d(kScreenFormat, options.extent.width, options.extent.height, 1,
                              VK_IMAGE_USAGE_STORAGE_BIT)),
        extent_(options.extent) {
    while (shown.size() < std::min(options.frames, kMostChecked))
      shown.push_back(device.buffer(size_t{4} * extent_.width * extent_.height));
  }

  void present(VkCommandBuffer commands, uint32_t frame) const {
    if (frame >= shown.size()) return;
    const VkBufferImageCopy whole = {
        0, 0, 0, {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, {}, {extent_.width, extent_.height, 1}};
    vulkan::barrier(commands);
    vkCmdCopyImageToBuffer(commands, image, kGeneral, shown[frame].handle, 1, &whole);
  }

  VkImage image;
  std::vector<vulkan::Buffer> shown;

 private:
  VkExtent2D extent_;
};

frame::View view_at(uint32_t frame) { return {0.15F * float(frame % 32), 4}; }

// Calls `step` for each frame, and prints the time for those that are not checked.
template <class Step, class End>
void run_loop(const char* name, vulkan::Device& device, const Options& options, Step step,
              End end) {
  auto start = std::chrono::steady_clock::now();
  for (uint32_t frame = 0; frame < options.frames; ++frame) {
    if (frame == kMostChecked) device.wait(), start = std::chrono::steady_clock::now();
    step(frame);
  }
  end();
  device.wait();
  if (options.frames <= kMostChecked) return;
  const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
  std::cout << name << ": " << int(time.count() / (options.frames - kMostChecked))
            << " microseconds a frame\n";
}

void resolve_in_hip(vulkan::Device& device, const frame::Rasteriser& scene, const Screen& screen,
                    const Options& options) {
  namespace share = hipimage::vulkan;
  share::FrameSender sender(
      STDIN_FILENO,
      {.gpu = device.physical(),
       .device = device.handle(),
       .attachments = {{{scene.color}, kFrameFormat, options.extent, frame::kSamples}},
       .results = {{kScreenFormat, options.extent}},
       .frames_in_flight = options.in_flight});
  const auto queue = [&](auto record) {
    share::Submission submission = {};
    VkCommandBuffer commands =
        device.record([&](VkCommandBuffer own) { submission = record(own); });
    share::submit(device.queue(), commands, submission);
  };
  // A frame is shown as late as it may be, so that both sides work at once.
  uint32_t shown = 0;
  const auto show_next = [&] {
    queue([&](VkCommandBuffer commands) {
      const share::Submission submission = sender.receive(commands, shown, screen.image, kGeneral);
      screen.present(commands, shown++);
      return submission;
    });
  };
  const auto step = [&](uint32_t frame) {
    queue([&](VkCommandBuffer commands) {
      scene.draw(commands, view_at(frame));
      return sender.send(commands);
    });
    if (frame + 1 >= options.in_flight) show_next();
  };
  try {
    run_loop("Resolved in HIP", device, options, step, [&] {
      while (shown < options.frames) show_next();
    });
  } catch (const hipimage::Error&) {
    device.wait();
    throw;
  }
  sender.finished();
}

void resolve_in_shader(vulkan::Device& device, const frame::Rasteriser& scene, const Screen& screen,
                       const Options& options) {
  constexpr VkFormat kHistoryFormat = VK_FORMAT_R32G32B32A32_SFLOAT;
  const auto [width, height] = options.extent;
  VkImage history = device.image_2d(kHistoryFormat, width, height, 1, VK_IMAGE_USAGE_STORAGE_BIT);
  const vulkan::Compute filter =
      device.compute(filter_comp, {vulkan::sampled(scene.color_view, device.sampler()),
                                   vulkan::stored(device.view(history, kHistoryFormat)),
                                   vulkan::stored(device.view(screen.image, kScreenFormat))});
  device.run([&](VkCommandBuffer commands) {
    const VkClearColorValue black = {{0, 0, 0, 1}};
    const VkImageSubresourceRange whole = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    vkCmdClearColorImage(commands, history, kGeneral, &black, 1, &whole);
  });
  const auto step = [&](uint32_t frame) {
    device.submit(device.record([&](VkCommandBuffer commands) {
      scene.draw(commands, view_at(frame));
      vulkan::barrier(commands);
      filter.dispatch(commands, (options.extent.width + 15) / 16,
                      (options.extent.height + 15) / 16);
      screen.present(commands, frame);
    }));
  };
  run_loop("Resolved in a Vulkan shader", device, options, step, [] {});
}

int largest_difference(const vulkan::Buffer& one, const vulkan::Buffer& other) {
  const auto *a = static_cast<const uint8_t*>(one.data),
             *b = static_cast<const uint8_t*>(other.data);
  int largest = 0;
  for (size_t i = 0; i < one.bytes; ++i) largest = std::max(largest, std::abs(a[i] - b[i]));
  return largest;
}

int run(const Options& options) {
  vulkan::Device device(vulkan::driver_beside_hip(options.is_cuda),
                        hipimage::vulkan::required_extensions);
  const frame::Rasteriser scene(device, options.extent, kFrameFormat);
  const Screen ours(device, options), theirs(device, options);
  resolve_in_hip(device, scene, ours, options);
  resolve_in_shader(device, scene, theirs, options);

  int from_own = 0, from_others = 255;
  for (size_t i = 0; i < ours.shown.size(); ++i) {
    for (size_t j = 0; j < ours.shown.size(); ++j) {
      const int difference = largest_difference(ours.shown[i], theirs.shown[j]);
      i == j ? from_own = std::max(from_own, difference)
             : from_others = std::min(from_others, difference);
    }
  }
  samples::Picture last(samples::Format::Rgba8Unorm, int(options.extent.width),
                        int(options.extent.height));
  std::memcpy(last.bytes.data(), ours.shown.back().data, last.bytes.size());
  samples::write_png(options.output, last);
  std::cout << "Wrote " << options.output << ", rendered by " << device.name() << ".\nEach of "
            << ours.shown.size() << " frames is within " << from_own
            << "/255 of the shader's, and at least " << from_others << "/255 from any other.\n";
  return from_own <= 1 && from_others > 1 ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) try {
  Options options;
  CLI::App app("Resolves a Vulkan renderer's multisampled frames in HIP.", "temporal");
  app.add_option("--width", options.extent.width)
      ->check(CLI::Range(16, 8192))
      ->capture_default_str();
  app.add_option("--height", options.extent.height)
      ->check(CLI::Range(16, 8192))
      ->capture_default_str();
  app.add_option("--frames", options.frames, "Those after the first 16 are timed")
      ->check(CLI::Range(1, 10000))
      ->capture_default_str();
  app.add_option("--in-flight", options.in_flight)->capture_default_str();
  app.add_option("-o,--output", options.output, "The PNG for the last frame that is checked")
      ->capture_default_str();
  app.add_flag("--cuda", options.is_cuda)->group("");
  CLI11_PARSE(app, argc, argv);
  return run(options);
} catch (const std::exception& error) {
  std::cerr << "temporal: " << error.what() << '\n';
  return dynamic_cast<const vulkan::NoDriver*>(&error) != nullptr ? 77 : 1;
}
