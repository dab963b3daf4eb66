// Renders one frame for in_place.cpp, whose socket is the standard input. It sends the colour and
// the depth by a copy and then, if the driver is RADV, in place too.
#include <unistd.h>

#include <iostream>

#include <hipimage/vulkan.hpp>

#include "rasteriser.hpp"

namespace share = hipimage::vulkan;

static share::FrameSender make_sender(share::SenderDesc desc) {
  try {
    return {STDIN_FILENO, desc};
  } catch (const hipimage::Error& error) {
    if (error.kind() != hipimage::ErrorKind::Unsupported) throw;
    desc.attachments.resize(2);
    return {STDIN_FILENO, desc};
  }
}

int main() try {
  // Large enough for the driver's usual tiles and compression, and no multiple of them.
  constexpr VkExtent2D kExtent = {650, 370};
  constexpr VkFormat kColour = VK_FORMAT_R8G8B8A8_UNORM;
  vulkan::Device device(vulkan::driver_beside_hip(false), share::required_extensions);
  VkDeviceMemory memories[2] = {};
  const frame::Rasteriser scene(device, kExtent, kColour, memories);
  std::vector<share::Attachment> both = {
      {{scene.color}, kColour, kExtent, frame::kSamples},
      {{scene.depth}, frame::kDepthFormat, kExtent, frame::kSamples}};
  for (int i = 0; i < 2; ++i)
    both.emplace_back(share::Attachment(both[i])).in_place = {memories[i]};

  share::FrameSender sender = make_sender({.gpu = device.physical(),
                                           .device = device.handle(),
                                           .attachments = both,
                                           .frames_in_flight = 1});
  share::Submission submission = {};
  VkCommandBuffer commands = device.record([&](VkCommandBuffer own) {
    scene.draw(own);
    submission = sender.send(own);
  });
  share::submit(device.queue(), commands, submission);
  device.wait();
  while (sender.finished() == 0) usleep(1000);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
