#include <hipimage/image_view.hpp>

#include "decoding.hpp"
#include "device.hpp"
#include "fail.hpp"
#include "image_memory.hpp"
#include "surface/handle.hpp"
#include "surface/storage.hpp"
#include "surface/surface.hpp"
#include "surface/views.hpp"
#include "tickets.hpp"

namespace hipimage {
namespace {

using namespace detail;

const View& plain(const ImageView& image) {
  const View& view = live_view(image);
  if (view.surface.desc.layout != Layout::Plain) {
    fail("only an image with Layout::Plain has an address and pitches, but this is ",
         describe(view), "; use upload() and download()");
  }
  return view;
}

}  // namespace

ImageView::ImageView(const ImageDesc& desc, void* device_memory, Pitch pitch)
    : view_(view_of_memory(device_memory, [&](Generation generation) {
        return plan_pitched(generation, desc, pitch);
      })) {}

ImageView ImageView::buffer(Format format, void* device_memory, int texels, Layout layout) {
  View view = view_of_memory(device_memory, [&](Generation generation) {
    return plan_buffer(generation, format, texels, layout);
  });
  view.shape = detail::abi::Shape::ImageBuffer;
  return ImageView(view);
}

const View& ImageView::detail_view() const {
  if (!*this) fail("the image is empty: it was moved from, or never given a size");
  return view_;
}

detail::abi::ImageWords ImageView::detail_words(detail::abi::ResourceType type) const {
  return detail_words(type, detail::abi::kFirstLevel);
}

detail::abi::ImageWords ImageView::detail_words(detail::abi::ResourceType type,
                                                int abi_level) const {
  detail::abi::ImageWords words = make_handle(live_view(*this), type, abi_level);
  if (int current = current_device(); current != device()) {
    fail("the image (", describe(view_), ") is on device ", device(), ", but device ", current,
         " is current; call hipSetDevice(", device(), ") first");
  }
  note_handle(view_, type.kind);
  return with_ticket(words, view_);
}

ImageView ImageView::view(const ViewDesc& desc) const {
  return ImageView(subview(detail_view(), desc));
}

ImageView ImageView::level(int level) const { return ImageView(one_level(detail_view(), level)); }

ImageView ImageView::layer(int layer) const { return ImageView(one_layer(detail_view(), layer)); }

ImageView ImageView::faces() const {
  if (!is_cube(detail_view().shape))
    fail("faces() needs a cube, but the image is ", describe(view_));
  return ImageView(cube_faces(view_));
}

ImageDesc ImageView::desc() const { return desc_of(detail_view()); }

int ImageView::width(int level) const { return this->level(level).desc().width; }

int ImageView::height(int level) const { return std::max(this->level(level).desc().height, 1); }

int ImageView::depth(int level) const { return std::max(this->level(level).desc().depth, 1); }

int ImageView::layers() const noexcept {
  return view_.slices / (is_cube(view_.shape) ? kCubeFaces : 1);
}

std::array<std::uint32_t, 8> ImageView::descriptor() const { return encode(live_view(*this)); }

void* ImageView::data() const {
  return reinterpret_cast<void*>(software_rules().handle_address(plain(*this)));
}

Pitch ImageView::pitch() const { return plain(*this).surface.pitch; }

size_t ImageView::texel_bytes(const Region& region) const {
  Box box = box_of(detail_view(), region);
  return elements_of(view_, box).bytes() * box.depth;
}

size_t ImageView::count_elements(const Region& region, size_t element_bytes) const {
  size_t bytes = texel_bytes(region);
  if (bytes % element_bytes != 0) {
    fail("the texels of the image (", describe(view_), ") take ", bytes,
         " bytes, which is no whole number of ", element_bytes, "-byte elements");
  }
  return bytes / element_bytes;
}

}  // namespace hipimage
