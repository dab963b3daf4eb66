// The renderer's side by itself, with a receiver that the test plays.
#include <sys/socket.h>

#include <hipimage/format_numbers.hpp>
#include <hipimage/vulkan.hpp>

#include "errors.hpp"
#include "external/channel.hpp"
#include "vulkan_device.hpp"

namespace {

namespace share = hipimage::vulkan;
using hipimage::Format;
using hipimage::detail::File;

static_assert(hipimage::format_from_vulkan(VK_FORMAT_R5G6B5_UNORM_PACK16) == Format::B5G6R5Unorm);
static_assert(hipimage::format_from_vulkan(VK_FORMAT_R8G8B8_UINT) == Format::Undefined);
static_assert(hipimage::vulkan_number_of(Format::Rgb10A2Uint) == VK_FORMAT_A2B10G10R10_UINT_PACK32);

class Sender : public testing::Test {
 protected:
  Sender() {
    int ends[2];
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    near_ = File(ends[0]), far_ = File(ends[1]);
    image_ = device_.image_2d(kFormat, 8, 8, 1, VK_IMAGE_USAGE_SAMPLED_BIT);
    desc_ = {device_.physical(),
             device_.handle(),
             0,
             {{{image_}, kFormat, {8, 8}}},
             {{kFormat, {8, 8}}}};
  }

  void send(share::FrameSender& sender) {
    share::Submission submission = {};
    VkCommandBuffer commands =
        device_.record([&](VkCommandBuffer own) { submission = sender.send(own); });
    share::submit(device_.queue(), commands, submission);
  }

  static constexpr VkFormat kFormat = VK_FORMAT_R8G8B8A8_UNORM;
  vulkan::Device device_{vulkan::Driver::Lavapipe, share::required_extensions};
  File near_, far_;
  VkImage image_;
  share::SenderDesc desc_;
};

TEST_F(Sender, NamesWhatIsWrongOrMissing) {
  const auto with = [&](auto change) {
    share::SenderDesc desc = desc_;
    change(desc, desc.attachments[0]);
    const share::FrameSender sender(near_.get(), desc);
  };
  const vulkan::Device bare;
  EXPECT_REFUSED(
      with([&](auto& desc, auto&) { desc.gpu = bare.physical(), desc.device = bare.handle(); }),
      "without VK_KHR_external_memory_fd");
  EXPECT_REFUSED(with([](auto& desc, auto&) { desc.frames_in_flight = 0; }), "from 1 to 8");
  EXPECT_REFUSED(with([](auto&, auto& one) { one.format = VK_FORMAT_R4G4_UNORM_PACK8; }),
                 "VkFormat 1 ");
  EXPECT_REFUSED(with([](auto&, auto& one) { one.samples = VK_SAMPLE_COUNT_16_BIT; }),
                 "16 samples");
  EXPECT_REFUSED(with([](auto&, auto& one) { one.images.clear(); }), "needs one image");
  EXPECT_REFUSED(with([](auto&, auto& one) { one.in_place.resize(2); }), "this driver is llvmpipe");
  EXPECT_REFUSED(share::FrameSender(-1, desc_), "not open");
  far_ = File();
  EXPECT_REFUSED(share::FrameSender(near_.get(), desc_), "has closed");
}

TEST_F(Sender, NeverWaitsForTheReceiverAndOutlivesIt) {
  share::FrameSender sender(near_.get(), desc_);
  for (int frame = 0; frame < 6; ++frame) send(sender);
  EXPECT_EQ(sender.finished(), 0U);
  VkCommandBuffer unused = device_.record([](VkCommandBuffer) {});
  EXPECT_REFUSED(sender.receive(unused, 3, image_), "overwritten by frame 5");
  EXPECT_REFUSED(sender.receive(unused, 6, image_), "not been sent");

  // The queue waits for frames that are now never finished.
  far_ = File();
  device_.wait();
  EXPECT_REFUSED(sender.finished(), "finished 0 of 6 frames");
  EXPECT_REFUSED(sender.send(unused), "its process exited");
}

TEST_F(Sender, LeavesNoFileOpen) {
  const size_t before = open_files();
  {
    share::FrameSender sender(near_.get(), desc_);
    send(sender);
    device_.wait();
  }
  EXPECT_EQ(open_files(), before);
}

}  // namespace
