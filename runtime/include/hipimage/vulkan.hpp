// Shares a Vulkan renderer's attachments with HIP kernels, and takes their results back. Link
// hipimage::vulkan. It needs no HIP, so the FrameReceiver may be in another process.
#pragma once

#include <vulkan/vulkan.h>

#include <cstdint>
#include <memory>
#include <vector>

#include <hipimage/error.hpp>

namespace hipimage::vulkan {

// What the VkDevice must be made with, beside Vulkan 1.2 and the feature timelineSemaphore. Throws,
// naming it, if the GPU lacks one.
HIPIMAGE_EXPORT std::vector<const char*> required_extensions(VkPhysicalDevice gpu);

// A colour or depth image of one level, made with VK_IMAGE_USAGE_SAMPLED_BIT.
struct Attachment {
  std::vector<VkImage> images;  // one, or one for each frame in flight
  VkFormat format = VK_FORMAT_UNDEFINED;
  VkExtent2D extent = {};
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
  std::uint32_t layers = 1;  // with more than one, kernels get an array
  // That in which `send` finds it, and leaves it: this, or one that is read-only.
  VkImageLayout layout = VK_IMAGE_LAYOUT_GENERAL;
  // To read it in place, with RADV: for each frame in flight, an image and its dedicated memory,
  // which can be exported as an opaque fd.
  std::vector<VkDeviceMemory> in_place = {};
};

// An image that kernels write for the renderer.
struct Result {
  VkFormat format = VK_FORMAT_UNDEFINED;
  VkExtent2D extent = {};
};

struct SenderDesc {
  VkPhysicalDevice gpu = VK_NULL_HANDLE;
  VkDevice device = VK_NULL_HANDLE;
  std::uint32_t queue_family = 0;  // of the one queue that all commands go to; it must compute
  std::vector<Attachment> attachments;
  std::vector<Result> results = {};
  std::uint32_t frames_in_flight = 2;
};

// The timeline semaphores of the submission that holds the recorded commands.
struct Submission {
  struct Point {
    VkSemaphore semaphore;  // null if there is none
    std::uint64_t value;
  };

  std::uint64_t frame;
  Point wait;  // at VK_PIPELINE_STAGE_ALL_COMMANDS_BIT
  Point signal;
};

// No member waits for a GPU or for the receiver. Only one thread at a time may use it.
class HIPIMAGE_EXPORT FrameSender {
 public:
  // The caller keeps `socket`: a connected Unix socket, with a FrameReceiver at its other end.
  FrameSender(int socket, const SenderDesc& desc);
  FrameSender(FrameSender&& other) noexcept;
  FrameSender& operator=(FrameSender&& other) noexcept;
  FrameSender(const FrameSender&) = delete;
  FrameSender& operator=(const FrameSender&) = delete;
  // The queue must have run all that was submitted.
  ~FrameSender();

  // Records the next frame's hand-over, after the commands that render it and outside any render
  // pass. It binds a compute pipeline. Throws if the receiver is gone.
  Submission send(VkCommandBuffer commands);

  // Records the copy of a frame's result into an image of its size and texel size. Submit that
  // before the frame that is `frames_in_flight` later is sent.
  Submission receive(VkCommandBuffer commands, std::uint64_t frame, VkImage to,
                     VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                     std::uint32_t result = 0);

  // How many frames the kernels have finished. Throws if the receiver went before it finished all.
  std::uint64_t finished() const;

 private:
  class __attribute__((visibility("hidden"))) State;
  State& state() const;

  std::unique_ptr<State> state_;
};

// vkQueueSubmit of one command buffer, with those semaphores.
HIPIMAGE_EXPORT void submit(VkQueue queue, VkCommandBuffer commands, const Submission& submission,
                            VkFence fence = VK_NULL_HANDLE);

}  // namespace hipimage::vulkan
