// Frames from lavapipe in another process, and from senders that the test plays.
#include <fcntl.h>
#include <sys/socket.h>

#include <hipimage/frame_receiver.hpp>
#include <hipimage/hipimage.hpp>

#include "errors.hpp"
#include "external/channel.hpp"
#include "frames.hpp"
#include "programs.hpp"
#include "support/device_array.hpp"

namespace {

using namespace hipimage;
using Bytes = std::vector<unsigned char>;
using samples::Partner;

TEST(Receiver, GetsEveryFormatBitForBit) {
  std::vector<Format> missing = sent_formats();
  for (size_t first = 0; first < sent_formats().size(); first += 16) {
    Partner producer({PRODUCER, "formats", std::to_string(first)});
    FrameReceiver receiver(producer.socket());
    for (const ImageView& image : receiver.next()->attachments) {
      EXPECT_EQ(image.download<unsigned char>(), texels_for(image.format()))
          << format_info(image.format()).name;
      missing.erase(std::find(missing.begin(), missing.end(), image.format()));
    }
    EXPECT_EQ(receiver.next(), nullptr);
    EXPECT_EQ(receiver.next(), nullptr);
    EXPECT_EQ(producer.finish(), 0);
  }
  EXPECT_EQ(missing.size(), 0U);
}

TEST(Receiver, GetsEachSampleOfEachLayerInItsPlace) {
  const Partner producer({PRODUCER, "samples"});
  FrameReceiver receiver(producer.socket());
  std::vector<ImageView> images = receiver.next()->attachments;
  ASSERT_GE(images.size(), 3U);
  const std::vector<float> depths = images.back().download<float>();
  EXPECT_EQ(depths.size(), size_t{4} * kWidth * kHeight * kLayers);
  EXPECT_THAT(depths, testing::Each(testing::FloatNear(0.25F, 1e-6F)));
  images.pop_back();
  for (const ImageView& image : images) {
    const Bytes bytes = image.download<unsigned char>();
    const size_t texel = format_info(image.format()).bytes;
    ASSERT_EQ(bytes.size(), texel * image.samples() * kWidth * kHeight * kLayers);
    for (size_t i = 0; i < bytes.size(); ++i) {
      ASSERT_EQ(bytes[i], i % texel % 4 == 0 ? i / texel % 256 : 0)
          << image.samples() << "x, byte " << i;
    }
  }
}

TEST(Receiver, SaysWhenTheProducerExitsAndKeepsNothing) {
  Image({Format::R8Uint, 1}).upload(Bytes(1));  // HIP opens its own files
  const size_t before = open_files();
  {
    const Partner producer({PRODUCER, "exits"});
    FrameReceiver receiver(producer.socket());
    EXPECT_EQ(receiver.next()->number, 0U);
    const ImageView last = receiver.next()->attachments[0];
    EXPECT_REFUSED(receiver.next(), "exited, or closed its socket, after 2 frames");
    EXPECT_EQ(last.download<unsigned char>().size(), last.texel_bytes());
    const Partner silent({PRODUCER});
    EXPECT_REFUSED(FrameReceiver(silent.socket()), "before it made a FrameSender");
  }
  EXPECT_EQ(open_files(), before);
}

void receive_from(const detail::Offer& offer) {
  int ends[2];
  ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
  const detail::File near(ends[0]), far(ends[1]);
  detail::FrameChannel(far.get()).send(offer);
  const FrameReceiver receiver(near.get());
}

TEST(Receiver, NamesTheDeviceOfTheRenderer) {
  detail::Offer offer;
  offer.frames_in_flight = offer.attachments = 1;
  std::strcpy(offer.name, "A Radeon");
  offer.set_pci_address(0, 0xee, 0, 0);
  const size_t before = open_files();
  for (int i = 0; i < 10000; ++i) {
    EXPECT_REFUSED(receive_from(offer),
                   "A Radeon at 0000:ee:00.0, is none of this program's devices");
  }
  testing_support::check(hipDeviceGetPCIBusId(offer.pci_address, sizeof offer.pci_address, 1));
  EXPECT_REFUSED(receive_from(offer), "call hipSetDevice(1)");
  testing_support::check(hipDeviceGetPCIBusId(offer.pci_address, sizeof offer.pci_address, 0));
  EXPECT_REFUSED(receive_from(offer), "before it gave all its images");
  ++offer.version;
  EXPECT_REFUSED(receive_from(offer), "no FrameSender");
  EXPECT_LE(open_files(), before + 2);
  const detail::File folder(open("/", O_RDONLY));
  EXPECT_REFUSED(FrameReceiver(folder.get()), "no connected, blocking Unix socket");
}

}  // namespace
