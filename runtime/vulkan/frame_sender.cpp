#include <optional>

#include <hipimage/format_numbers.hpp>
#include <hipimage/vulkan.hpp>

#include "gpu.hpp"
#include "relay.hpp"
#include "sample_copier.hpp"
#include "surface/shapes.hpp"

namespace hipimage::vulkan {
namespace {

using detail::fail;
using detail::Offer;
using detail::SharedImage;

constexpr VkPipelineStageFlags kAllStages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
constexpr VkAccessFlags kAnyAccess = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;

void check_count(const char* name, size_t count, size_t least, size_t most) {
  if (count < least || count > most)
    fail(name, " is ", count, ", but must be from ", least, " to ", most);
}

// Each row starts where any GPU can read it with its widest loads.
SharedImage rows_of(Format format, VkExtent2D extent, uint32_t layers, uint32_t samples) {
  constexpr uint32_t kMostSide = 16384, kMostLayers = 2048, kRowAlignment = 256;
  check_count("the width", extent.width, 1, kMostSide);
  check_count("the height", extent.height, 1, kMostSide);
  check_count("the number of layers", layers, 1, kMostLayers);
  if (samples != 1 && samples != 2 && samples != 4 && samples != 8)
    fail("there are ", samples, " samples, but must be 1, 2, 4 or 8");
  SharedImage rows;
  rows.desc = {format,
               int(extent.width),
               int(extent.height),
               0,
               layers > 1 ? int(layers) : 0,
               1,
               int(samples),
               false,
               Layout::Plain};
  rows.pitch.row = detail::round_up(detail::elements_of(rows.desc).row_bytes(), kRowAlignment);
  rows.pitch.slice = rows.pitch.row * extent.height;
  return rows;
}

// An attachment or a result, for each frame in flight.
struct Stream {
  SharedImage shared;
  std::vector<std::pair<VkDeviceMemory, VkDeviceSize>> memories;
  std::vector<VkBuffer> buffers;
  std::optional<SampleCopier> copier;
  std::vector<VkImage> in_place;
};

}  // namespace

class FrameSender::State {
 public:
  State(int socket, const SenderDesc& desc)
      : gpu_(desc.gpu, desc.device),
        objects_(desc.device),
        family_(desc.queue_family),
        in_flight_(desc.frames_in_flight) {
    check_count("frames_in_flight", in_flight_, 1, Offer::kMostInFlight);
    check_count("the number of attachments", desc.attachments.size(), 1, Offer::kMostImages);
    check_count("the number of results", desc.results.size(), 0, Offer::kMostImages);
    for (const Attachment& attachment : desc.attachments)
      attachments_.push_back(stream_of(attachment));
    for (const Result& result : desc.results) results_.push_back(stream_of(result));
    timelines_ = {gpu_.make_timeline(objects_), gpu_.make_timeline(objects_)};
    // Until here a failure leaves the socket open, for another try.
    channel_.emplace(socket);
    offer();
    relay_.emplace(desc.device, timelines_, gpu_.offer().has_semaphores != 0, *channel_);
  }

  Submission send(VkCommandBuffer commands) {
    if (commands == VK_NULL_HANDLE) fail("the command buffer is null");
    const uint64_t frame = relay_->frames(), slot = frame % in_flight_;
    relay_->add_frame();
    const VkMemoryBarrier rendered = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                                      VK_ACCESS_MEMORY_WRITE_BIT, kAnyAccess};
    vkCmdPipelineBarrier(commands, kAllStages, kAllStages, 0, 1, &rendered, 0, nullptr, 0, nullptr);
    // What a buffer held does not matter, so it need not be taken back first.
    for (const Stream& stream : attachments_) {
      if (stream.copier) stream.copier->record(commands, slot);
    }
    for (const Stream& stream : attachments_) {
      stream.copier ? hand_over(commands, stream.buffers[slot], family_, VK_QUEUE_FAMILY_EXTERNAL)
                    : give_away(commands, stream.in_place[slot], stream.shared.desc.format);
    }
    return {frame,
            {timelines_.finished, frame < in_flight_ ? 0 : frame + 1 - in_flight_},
            {timelines_.rendered, frame + 1}};
  }

  Submission receive(VkCommandBuffer commands, uint64_t frame, VkImage to, VkImageLayout layout,
                     uint32_t result) const {
    const uint64_t sent = relay_->frames();
    if (commands == VK_NULL_HANDLE || to == VK_NULL_HANDLE)
      fail("the command buffer or the image is null");
    if (result >= results_.size())
      fail("the result is ", result, ", but there are ", results_.size());
    if (frame >= sent) fail("frame ", frame, " has not been sent");
    if (sent - frame > in_flight_)
      fail("frame ", frame, "'s results are overwritten by frame ", frame + in_flight_,
           "'s; receive them before you send that");
    relay_->finished();
    const Stream& stream = results_[result];
    const ImageDesc& desc = stream.shared.desc;
    VkBuffer buffer = stream.buffers[frame % in_flight_];
    const VkBufferImageCopy whole = {
        0,  uint32_t(stream.shared.pitch.row / format_info(desc.format).bytes),
        0,  {aspect_of(desc.format), 0, 0, 1},
        {}, {uint32_t(desc.width), uint32_t(desc.height), 1}};
    hand_over(commands, buffer, VK_QUEUE_FAMILY_EXTERNAL, family_);
    vkCmdCopyBufferToImage(commands, buffer, to, layout, 1, &whole);
    hand_over(commands, buffer, family_, VK_QUEUE_FAMILY_EXTERNAL);
    return {frame, {timelines_.finished, frame + 1}, {}};
  }

  uint64_t finished() const { return relay_->finished(); }

 private:
  Stream with_buffers(const SharedImage& rows) {
    const VkDeviceSize bytes = rows.pitch.slice * std::max(rows.desc.layers, 1);
    Stream stream = {rows};
    for (uint32_t slot = 0; slot < in_flight_; ++slot) {
      const SharedBuffer buffer = gpu_.make_buffer(objects_, bytes);
      stream.buffers.push_back(buffer.handle);
      stream.memories.emplace_back(buffer.memory, buffer.memory_bytes);
    }
    return stream;
  }

  Stream stream_of(const Result& result) {
    const Format format = format_of_copy(result.format);
    if (vulkan_number_of(format) != unsigned(result.format))
      fail("a result cannot have a stencil, or a depth of 24 bits");
    return with_buffers(rows_of(format, result.extent, 1, 1));
  }

  Stream stream_of(const Attachment& attachment) {
    const size_t images = attachment.images.size();
    if ((images != 1 && images != in_flight_) ||
        std::count(attachment.images.begin(), attachment.images.end(), VkImage()) != 0) {
      fail("an attachment needs one image, or one for each of the ", in_flight_,
           " frames in flight, and none may be null");
    }
    const SharedImage rows = rows_of(format_of_copy(attachment.format), attachment.extent,
                                     attachment.layers, attachment.samples);
    if (!attachment.in_place.empty()) return stream_in_place(attachment, rows.desc);
    if (const size_t bytes = rows.pitch.slice * attachment.layers;
        bytes > gpu_.limits().maxStorageBufferRange) {
      detail::fail_with(ErrorKind::Unsupported, "the attachment has ", bytes,
                        " bytes, but a shader on ", gpu_.offer().name, " writes at most ",
                        gpu_.limits().maxStorageBufferRange, "; make it smaller");
    }
    Stream stream = with_buffers(rows);
    stream.copier.emplace(objects_, attachment, rows, stream.buffers);
    return stream;
  }

  Stream stream_in_place(const Attachment& attachment, const ImageDesc& desc) const {
    gpu_.require_radv();
    // In any other layout, gfx10.3 keeps the samples of a colour image compressed.
    if (attachment.images.size() != in_flight_ || attachment.in_place.size() != in_flight_ ||
        attachment.layout != VK_IMAGE_LAYOUT_GENERAL ||
        vulkan_number_of(desc.format) != unsigned(attachment.format)) {
      fail(
          "to be read in place, an attachment needs an image and its memory for each frame in "
          "flight, "
          "VK_IMAGE_LAYOUT_GENERAL, and a format without a stencil or a depth of 24 bits");
    }
    Stream stream = {{desc, /*is_in_place=*/1}};
    stream.shared.desc.layout = Layout::Native;
    stream.in_place = attachment.images;
    for (uint32_t slot = 0; slot < in_flight_; ++slot) {
      VkMemoryRequirements needs;
      vkGetImageMemoryRequirements(objects_.device, attachment.images[slot], &needs);
      stream.memories.emplace_back(attachment.in_place[slot], needs.size);
    }
    return stream;
  }

  template <class Message>
  void tell(const Message& message, const detail::File& file = detail::File()) const {
    if (!channel_->send(message, file))
      fail(
          "the other end of the socket has closed; its process may have exited, or its "
          "FrameReceiver failed");
  }

  void offer() const {
    Offer offer = gpu_.offer();
    offer.attachments = attachments_.size();
    offer.results = results_.size();
    offer.frames_in_flight = in_flight_;
    tell(offer);
    for (uint32_t slot = 0; slot < in_flight_; ++slot) {
      for (const std::vector<Stream>* streams : {&attachments_, &results_}) {
        for (const Stream& stream : *streams) {
          const Exported exported =
              gpu_.export_memory(stream.memories[slot].first, stream.memories[slot].second);
          SharedImage image = stream.shared;
          image.memory_bytes = exported.bytes;
          image.offset = exported.offset;
          tell(image, exported.file);
        }
      }
    }
    if (offer.has_semaphores == 0) return;
    for (VkSemaphore timeline : {timelines_.rendered, timelines_.finished})
      tell(detail::FrameCount{}, gpu_.export_semaphore(timeline));
  }

  static void hand_over(VkCommandBuffer commands, VkBuffer buffer, uint32_t from, uint32_t to) {
    const VkBufferMemoryBarrier barrier = {VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
                                           nullptr,
                                           VK_ACCESS_MEMORY_WRITE_BIT,
                                           kAnyAccess,
                                           from,
                                           to,
                                           buffer,
                                           0,
                                           VK_WHOLE_SIZE};
    vkCmdPipelineBarrier(commands, kAllStages, kAllStages, 0, 0, nullptr, 1, &barrier, 0, nullptr);
  }

  void give_away(VkCommandBuffer commands, VkImage image, Format format) const {
    const VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          nullptr,
                                          VK_ACCESS_MEMORY_WRITE_BIT,
                                          kAnyAccess,
                                          VK_IMAGE_LAYOUT_GENERAL,
                                          VK_IMAGE_LAYOUT_GENERAL,
                                          family_,
                                          VK_QUEUE_FAMILY_EXTERNAL,
                                          image,
                                          {aspect_of(format), 0, 1, 0, VK_REMAINING_ARRAY_LAYERS}};
    vkCmdPipelineBarrier(commands, kAllStages, kAllStages, 0, 0, nullptr, 0, nullptr, 1, &barrier);
  }

  std::optional<detail::FrameChannel> channel_;
  Gpu gpu_;
  Objects objects_;
  uint32_t family_, in_flight_;
  std::vector<Stream> attachments_, results_;
  Timelines timelines_ = {};
  std::optional<Relay> relay_;
};

FrameSender::FrameSender(int socket, const SenderDesc& desc)
    : state_(std::make_unique<State>(socket, desc)) {}
FrameSender::FrameSender(FrameSender&& other) noexcept = default;
FrameSender& FrameSender::operator=(FrameSender&& other) noexcept = default;
FrameSender::~FrameSender() = default;

FrameSender::State& FrameSender::state() const {
  if (!state_) fail("the FrameSender was moved from");
  return *state_;
}

Submission FrameSender::send(VkCommandBuffer commands) { return state().send(commands); }

Submission FrameSender::receive(VkCommandBuffer commands, uint64_t frame, VkImage to,
                                VkImageLayout layout, uint32_t result) {
  return state().receive(commands, frame, to, layout, result);
}

uint64_t FrameSender::finished() const { return state().finished(); }

void submit(VkQueue queue, VkCommandBuffer commands, const Submission& submission, VkFence fence) {
  const auto& [frame, wait, signal] = submission;
  const uint32_t waits = wait.semaphore != VK_NULL_HANDLE ? 1 : 0,
                 signals = signal.semaphore != VK_NULL_HANDLE ? 1 : 0;
  const VkTimelineSemaphoreSubmitInfo values = {VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                                nullptr,
                                                waits,
                                                &wait.value,
                                                signals,
                                                &signal.value};
  const VkSubmitInfo batch = {VK_STRUCTURE_TYPE_SUBMIT_INFO,
                              &values,
                              waits,
                              &wait.semaphore,
                              &kAllStages,
                              1,
                              &commands,
                              signals,
                              &signal.semaphore};
  check(vkQueueSubmit(queue, 1, &batch, fence), "submit commands");
}

}  // namespace hipimage::vulkan
