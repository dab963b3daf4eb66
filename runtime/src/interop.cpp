#include <hipimage/interop.hpp>

#include "device.hpp"
#include "drop_in/objects.hpp"
#include "fail.hpp"
#include "memory.hpp"
#include "surface/descriptor.hpp"
#include "surface/storage.hpp"
#include "surface/surface.hpp"
#include "surface/views.hpp"

namespace hipimage {
namespace detail {
namespace {

// The start of HIP's texture and surface objects, which is all that device code reads.
struct ImagePart {
  Descriptor descriptor;
  uint32_t channel_type, channel_order, width, unused;
};
struct TexturePart {
  ImagePart image;
  sampler_words::Descriptor sampler;
  uint32_t unused[4];
};

template <class Part>
std::pair<Part, int> read_object(const void* object) {
  std::optional<KnownMemory> memory = identify(object, sizeof(Part));
  if (!memory) fail(object, " is no texture or surface object, or it was destroyed");
  Part part;
  check_hip(hipMemcpy(&part, object, sizeof part, hipMemcpyDefault), "read an object");
  return {part, memory->device};
}

void require_texture_unit(int device) {
  if (storage_of(generation_of(device)) == Storage::TextureUnit) return;
  fail_with(ErrorKind::Unsupported, "images on a ", gpu_of(device),
            " are read by software, so they cannot be exchanged with HIP's texture objects; view "
            "the same device memory with both, or copy");
}

template <class DropInObject>
ImageView adopt(const void* object) {
  if (auto own = drop_in::all<DropInObject>().find(object)) {
    // The drop-in allows larger sizes than handles do.
    const View& view = own->view.detail_view();
    if (view.shape != abi::Shape::ImageBuffer) plan_image(view.surface.generation, desc_of(view));
    return own->view;
  }
  require_texture_unit(current_device());
  auto [image, device] = read_object<ImagePart>(object);
  View view = decode(generation_of(device), image.descriptor, int(image.width));
  view.surface.device = device;
  return ImageView(view);
}

sampler_words::Encoding sampler_encoding(int device) {
  return generation_of(device) == Generation::Gfx12 ? sampler_words::Encoding::Gfx12
                                                    : sampler_words::Encoding::Gfx10And11;
}

// An hsa_ext_image_channel_type_t.
uint32_t hsa_channel_type(const FormatInfo& info) {
  int size = log2_of(info.bits[0]) - 3;
  if (info.channels == 3 && info.bytes == 2) return 6;
  if (info.bits[0] == 10 || info.bits[0] == 11) return 7;
  switch (info.numeric) {
    case Numeric::Snorm:
      return size;
    case Numeric::Sint:
      return 8 + size;
    case Numeric::Uint:
      return 11 + size;
    case Numeric::Float:
      return 13 + size;
    default:
      return 2 + size;
  }
}

// An hsa_ext_image_channel_order_t.
uint32_t hsa_channel_order(const FormatInfo& info) {
  constexpr uint32_t kByChannels[] = {1, 3, 6, 8}, kSrgba = 14;
  if (info.channels < 4) return kByChannels[info.channels - 1];
  return (info.numeric == Numeric::Srgb ? kSrgba : kByChannels[3]) +
         (info.order == ChannelOrder::Bgra);
}

}  // namespace
}  // namespace detail

using namespace detail;

ImageView view_of(hipTextureObject_t texture) { return adopt<drop_in::TextureObject>(texture); }

ImageView view_of(hipSurfaceObject_t surface) { return adopt<drop_in::SurfaceObject>(surface); }

Sampler sampler_of(hipTextureObject_t texture) {
  if (auto own = drop_in::all<drop_in::TextureObject>().find(texture)) return own->sampler;
  require_texture_unit(current_device());
  auto [part, device] = read_object<TexturePart>(texture);
  auto words = sampler_words::from_hardware(part.sampler, sampler_encoding(device));
  return Sampler(Sampler::detail_from_words(words).desc());
}

TextureObject::TextureObject(const ImageView& image, const Sampler& sampler) {
  const View& view = live_view(image);
  require_texture_unit(image.device());
  if (storage_of(view.surface) != Storage::TextureUnit) {
    fail("HIP's textures need an image with Layout::Native, but this is ", describe(view));
  }
  if (image.samples() > 1 || view.first_level > 0) {
    fail("HIP's textures have one sample and start at an image's first level, but this is ",
         describe(view), view.first_level > 0 ? text(", from level ", view.first_level) : "");
  }
  if (is_integer(view.format) && sampler.desc().filter == Filter::Linear) {
    fail("the sampler has Filter::Linear, but ", view.format,
         " holds integers; use Filter::Nearest");
  }
  // HIP's device code moves a nearest coordinate onto the texel's edge, where only rounding keeps
  // it in that texel.
  auto words = sampler.detail_words();
  sampler_words::truncate_coordinates().set(words, 0);
  FormatInfo info = format_info(view.format);
  TexturePart part = {
      {encode(view), hsa_channel_type(info), hsa_channel_order(info), uint32_t(image.width()), 0},
      sampler_words::to_hardware(words, sampler_encoding(image.device())),
      {}};
  memory_ = std::make_unique<DeviceMemory>(image.device(), sizeof part, "a texture object");
  check_hip(hipMemcpy(memory_->data(), &part, sizeof part, hipMemcpyHostToDevice),
            "write a texture object");
}

TextureObject::TextureObject(TextureObject&& other) noexcept = default;
TextureObject& TextureObject::operator=(TextureObject&& other) noexcept = default;
TextureObject::~TextureObject() = default;

hipTextureObject_t TextureObject::get() const {
  if (!memory_) fail("the texture object was moved from");
  require_live(memory_->allocation(), "the texture object");
  return static_cast<hipTextureObject_t>(memory_->data());
}

}  // namespace hipimage
