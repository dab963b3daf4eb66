// Compares a frame that is read in place, with merged loads, with its copy.
#include <hipimage/frame_receiver.hpp>
#include <hipimage/operations.hpp>

#include "check.hpp"
#include "programs.hpp"

namespace hipimage::self_test {
namespace {

std::vector<uint64_t> samples_in(const ImageView& colour, const ImageView& depth) {
  const Kernel kernel = compile("in_place.hip", colour.desc().layout).module.kernel("samples");
  const Results<uint64_t> out(size_t{4} * colour.width() * colour.height());
  kernel.launch(colour.height(), colour.width(),
                Bindings(kernel).read_image(0, colour).read_image(1, depth).buffer(0, out.data()));
  return out.wait();
}

// Gives the number of pixels on an edge.
size_t require_same_samples(const std::vector<uint64_t>& copied,
                            const std::vector<uint64_t>& in_place) {
  size_t wrong = 0, edges = 0;
  for (size_t i = 0; i < copied.size(); ++i) {
    wrong += copied[i] != in_place[i];
    edges += i % 4 == 0 && uint32_t(copied[i]) != uint32_t(copied[i + 3]);
  }
  if (edges == 0) fail("the copy of the frame has no edges");
  if (wrong != 0) fail(wrong, " of ", copied.size(), " samples differ from their copy");
  return edges;
}

Image in_tiles(const ImageView& rows) {
  ImageDesc desc = rows.desc();
  desc.layout = Layout::Native;
  Image image(desc);
  copy(image, rows);
  return image;
}

}  // namespace

std::string check_in_place() {
  const std::filesystem::path probe = own_folder() / "vulkan_probe";
  if (!has_texture_unit()) throw Skip{"this GPU has no texture unit"};
  if (!exists(probe)) throw Skip{"hipimage was built without Vulkan"};
  const samples::Partner renderer({probe});
  if (!renderer.speaks()) throw Skip{"no Vulkan driver could render a frame"};
  FrameReceiver receiver(renderer.socket());
  const FrameReceiver::Frame* frame = receiver.next();
  if (frame == nullptr) fail("the renderer sent no frame");
  const std::vector<ImageView>& images = frame->attachments;
  const std::vector<uint64_t> copied = samples_in(images[0], images[1]);
  // Images of our own then show that the check itself works.
  const bool is_radv = images.size() > 2;
  const size_t edges =
      require_same_samples(copied, is_radv ? samples_in(images[2], images[3])
                                           : samples_in(in_tiles(images[0]), in_tiles(images[1])));
  receiver.next();
  if (!is_radv) throw Skip{"the Vulkan driver is not RADV; its frames can be copied"};
  return text("reading RADV's attachments in place is safe: ", copied.size(),
              " samples equal their copy, with ", edges, " pixels on an edge");
}

}  // namespace hipimage::self_test
