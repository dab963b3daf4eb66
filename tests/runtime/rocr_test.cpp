// Our descriptors, field by field against those that ROCr makes for the same image or sampler.
#include <hsa/hsa.h>
#include <hsa/hsa_ext_image.h>

#include <map>
#include <optional>

#include "fixture.hpp"
#include "surface/descriptor.hpp"
#include "surface/surface.hpp"

namespace hipimage::detail {
namespace {

std::optional<hsa_ext_image_format_t> hsa_format(Format format) {
  FormatInfo info = format_info(format);
  if (format == Format::B5G6R5Unorm) {
    return {{HSA_EXT_IMAGE_CHANNEL_TYPE_UNORM_SHORT_565, HSA_EXT_IMAGE_CHANNEL_ORDER_RGB}};
  }
  static const std::map<std::pair<Numeric, int>, hsa_ext_image_channel_type_t> types = {
      {{Numeric::Unorm, 8}, HSA_EXT_IMAGE_CHANNEL_TYPE_UNORM_INT8},
      {{Numeric::Srgb, 8}, HSA_EXT_IMAGE_CHANNEL_TYPE_UNORM_INT8},
      {{Numeric::Unorm, 16}, HSA_EXT_IMAGE_CHANNEL_TYPE_UNORM_INT16},
      {{Numeric::Snorm, 8}, HSA_EXT_IMAGE_CHANNEL_TYPE_SNORM_INT8},
      {{Numeric::Snorm, 16}, HSA_EXT_IMAGE_CHANNEL_TYPE_SNORM_INT16},
      {{Numeric::Uint, 8}, HSA_EXT_IMAGE_CHANNEL_TYPE_UNSIGNED_INT8},
      {{Numeric::Uint, 16}, HSA_EXT_IMAGE_CHANNEL_TYPE_UNSIGNED_INT16},
      {{Numeric::Uint, 32}, HSA_EXT_IMAGE_CHANNEL_TYPE_UNSIGNED_INT32},
      {{Numeric::Sint, 8}, HSA_EXT_IMAGE_CHANNEL_TYPE_SIGNED_INT8},
      {{Numeric::Sint, 16}, HSA_EXT_IMAGE_CHANNEL_TYPE_SIGNED_INT16},
      {{Numeric::Sint, 32}, HSA_EXT_IMAGE_CHANNEL_TYPE_SIGNED_INT32},
      {{Numeric::Float, 16}, HSA_EXT_IMAGE_CHANNEL_TYPE_HALF_FLOAT},
      {{Numeric::Float, 32}, HSA_EXT_IMAGE_CHANNEL_TYPE_FLOAT}};
  auto type = types.find({info.numeric, info.bits[0]});
  if (type == types.end()) return std::nullopt;
  bool bgra = info.order == ChannelOrder::Bgra;
  auto order = bgra ? HSA_EXT_IMAGE_CHANNEL_ORDER_BGRA : HSA_EXT_IMAGE_CHANNEL_ORDER_RGBA;
  if (info.numeric == Numeric::Srgb)
    order = bgra ? HSA_EXT_IMAGE_CHANNEL_ORDER_SBGRA : HSA_EXT_IMAGE_CHANNEL_ORDER_SRGBA;
  if (info.channels == 2) order = HSA_EXT_IMAGE_CHANNEL_ORDER_RG;
  if (info.channels == 1) order = HSA_EXT_IMAGE_CHANNEL_ORDER_R;
  return {{type->second, order}};
}

void erase(Descriptor& descriptor, BitField field) {
  for (int bit = field.first_bit; bit < field.first_bit + field.width; ++bit) {
    descriptor[bit / 32] &= ~(1U << bit % 32);
  }
}

class Rocr : public testing::Test {
 protected:
  Rocr() {
    EXPECT_EQ(hsa_init(), HSA_STATUS_SUCCESS);
    hsa_iterate_agents(
        [](hsa_agent_t candidate, void* found) {
          hsa_device_type_t type{};
          hsa_agent_get_info(candidate, HSA_AGENT_INFO_DEVICE, &type);
          if (type != HSA_DEVICE_TYPE_GPU) return HSA_STATUS_SUCCESS;
          *static_cast<hsa_agent_t*>(found) = candidate;
          return HSA_STATUS_INFO_BREAK;
        },
        &agent);
  }
  ~Rocr() override { hsa_shut_down(); }

  // Nothing if ROCr has no such image. A handle points at its descriptor.
  std::optional<Descriptor> theirs(hsa_ext_image_geometry_t geometry, const ImageView& image,
                                   size_t row_pitch = 0) const {
    ImageDesc desc = image.desc();
    std::optional<hsa_ext_image_format_t> format = hsa_format(desc.format);
    uint32_t capability = 0;
    if (format) hsa_ext_image_get_capability(agent, geometry, &*format, &capability);
    if (capability == HSA_EXT_IMAGE_CAPABILITY_NOT_SUPPORTED) return std::nullopt;
    hsa_ext_image_descriptor_t wanted = {
        geometry,           size_t(desc.width),  size_t(desc.height),
        size_t(desc.depth), size_t(desc.layers), *format};
    hsa_ext_image_t handle{};
    void* data = aligned_memory();
    hsa_status_t status =
        row_pitch == 0
            ? hsa_ext_image_create(agent, &wanted, data, HSA_ACCESS_PERMISSION_RO, &handle)
            : hsa_ext_image_create_with_layout(agent, &wanted, data, HSA_ACCESS_PERMISSION_RO,
                                               HSA_EXT_IMAGE_DATA_LAYOUT_LINEAR, row_pitch, 0,
                                               &handle);
    EXPECT_EQ(status, HSA_STATUS_SUCCESS) << describe(desc);
    if (status != HSA_STATUS_SUCCESS) return std::nullopt;
    Descriptor descriptor;
    std::memcpy(descriptor.data(), reinterpret_cast<void*>(handle.handle), sizeof descriptor);
    hsa_ext_image_destroy(agent, handle);
    return descriptor;
  }

  void* aligned_memory() const {
    constexpr uintptr_t kLargestBlock = 1 << 18;
    return reinterpret_cast<void*>((reinterpret_cast<uintptr_t>(memory.data()) + kLargestBlock) &
                                   -kLargestBlock);
  }

  // Ours, as if the image were where ROCr's is.
  Descriptor ours(const ImageView& image) const {
    View view = image.detail_view();
    view.surface.address = reinterpret_cast<uintptr_t>(aligned_memory());
    return encode(view);
  }

  // docs/verification.md gives the reason for each field that may differ.
  void compare_images(Descriptor a, Descriptor b, const ImageDesc& desc, bool linear) const {
    const ImageFields& fields = image_fields(generation);
    for (Descriptor* d : {&a, &b}) {
      erase(*d, fields.perf_mod);
      erase(*d, fields.max_uncompressed_block);
      if (!linear) erase(*d, fields.sw_mode);
      if (!linear && desc.depth == 0 && desc.layers == 0) erase(*d, fields.pitch_minus_one);
    }
    EXPECT_EQ(a, b) << describe(desc);
  }

  DeviceArray<char> memory{1 << 20};
  Generation generation = Image({Format::R8Uint, 1}).detail_view().surface.generation;
  hsa_agent_t agent{};
};

TEST_F(Rocr, ImagesAgreeForEveryShapeAndFormat) {
  const std::pair<hsa_ext_image_geometry_t, ImageDesc> shapes[] = {
      {HSA_EXT_IMAGE_GEOMETRY_1D, {{}, 1000}},
      {HSA_EXT_IMAGE_GEOMETRY_1DA, {{}, 77, 0, 0, 5}},
      {HSA_EXT_IMAGE_GEOMETRY_2D, {{}, 1920, 108}},
      {HSA_EXT_IMAGE_GEOMETRY_2D, {{}, 13, 7}},
      {HSA_EXT_IMAGE_GEOMETRY_2DA, {{}, 90, 31, 0, 6}},
      {HSA_EXT_IMAGE_GEOMETRY_3D, {{}, 33, 20, 9}}};
  int compared = 0;
  for (auto [geometry, desc] : shapes) {
    for (Format format : all_formats()) {
      desc.format = format;
      Image image(desc);
      std::optional<Descriptor> reference = theirs(geometry, image);
      if (!reference) continue;
      compare_images(ours(image), *reference, desc, false);
      ++compared;
    }
  }
  EXPECT_GE(compared, 230);
  std::cout << compared << " image descriptors\n";
}

TEST_F(Rocr, PitchedImagesAgreeInTilingAndPitchToo) {
  for (Format format : {Format::R8Unorm, Format::Rgba8Unorm, Format::Rgba32Float}) {
    ImageDesc desc = {format, 250, 9};
    size_t pitch = 256 * format_info(format).bytes;
    ImageView view(desc, aligned_memory(), {pitch});
    compare_images(ours(view), theirs(HSA_EXT_IMAGE_GEOMETRY_2D, view, pitch).value(), desc, true);
  }
}

TEST_F(Rocr, BuffersAgree) {
  constexpr BitField kIndexStride = {117, 2};
  int compared = 0;
  for (Format format : all_formats()) {
    if (!capabilities(format).buffer) continue;
    ImageView view = ImageView::buffer(format, aligned_memory(), 1000);
    std::optional<Descriptor> reference = theirs(HSA_EXT_IMAGE_GEOMETRY_1DB, view);
    if (!reference) continue;
    Descriptor a = ours(view), b = *reference;
    const BufferFields& fields = buffer_fields(generation);
    EXPECT_EQ(get(a, fields.records) * format_info(format).bytes, get(b, fields.records));
    for (Descriptor* d : {&a, &b}) {
      erase(*d, fields.records);
      erase(*d, kIndexStride);
      std::fill(d->begin() + 4, d->end(), 0);
    }
    EXPECT_EQ(a, b) << format_info(format).name;
    ++compared;
  }
  EXPECT_GE(compared, 38);
}

TEST_F(Rocr, SamplersAgree) {
  namespace field = sampler_words;
  const std::pair<Address, hsa_ext_sampler_addressing_mode_t> modes[] = {
      {Address::ClampToEdge, HSA_EXT_SAMPLER_ADDRESSING_MODE_CLAMP_TO_EDGE},
      {Address::ClampToBorder, HSA_EXT_SAMPLER_ADDRESSING_MODE_CLAMP_TO_BORDER},
      {Address::Repeat, HSA_EXT_SAMPLER_ADDRESSING_MODE_REPEAT},
      {Address::MirroredRepeat, HSA_EXT_SAMPLER_ADDRESSING_MODE_MIRRORED_REPEAT}};
  auto encoding =
      generation == Generation::Gfx12 ? field::Encoding::Gfx12 : field::Encoding::Gfx10And11;
  for (auto [address, mode] : modes) {
    for (int variant = 0; variant < 4; ++variant) {
      bool linear = variant % 2 != 0, normalized = variant >= 2;
      if (!normalized && !clamps(address)) continue;
      hsa_ext_sampler_descriptor_t wanted = {normalized, linear, uint32_t(mode)};
      hsa_ext_sampler_t handle{};
      ASSERT_EQ(hsa_ext_sampler_create(agent, &wanted, &handle), HSA_STATUS_SUCCESS);
      std::array<uint32_t, 4> reference, own;
      std::memcpy(reference.data(), reinterpret_cast<void*>(handle.handle), sizeof reference);
      hsa_ext_sampler_destroy(agent, handle);

      abi::SamplerWords words = Sampler({Filter(linear), {}, address, normalized}).detail_words();
      EXPECT_EQ(field::truncate_coordinates().get(words), !linear);
      EXPECT_EQ(field::mip_filter().get(words), normalized);
      field::truncate_coordinates().set(words, 0);
      field::mip_filter().set(words, 0);
      std::memcpy(own.data(), field::to_hardware(words, encoding).dwords, sizeof own);
      EXPECT_EQ(own, reference) << int(address) << ' ' << variant;
    }
  }
}

}  // namespace
}  // namespace hipimage::detail
