// Our descriptors, field by field against those that ROCr makes for the same image or sampler.
// docs/verification.md gives the reason for each field that may differ.
#include <hsa/hsa.h>
#include <hsa/hsa_ext_image.h>

#include <iomanip>
#include <map>
#include <optional>

#include "check.hpp"
#include "surface/descriptor.hpp"
#include "surface/storage.hpp"
#include "surface/surface.hpp"

namespace hipimage::self_test {
namespace {

using detail::BitField;
using detail::Descriptor;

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
  if (type == types.end() || (info.numeric == Numeric::Srgb && info.channels < 4))
    return std::nullopt;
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

std::string in_hex(const Descriptor& descriptor) {
  std::ostringstream out;
  for (uint32_t dword : descriptor)
    out << ' ' << std::hex << std::setfill('0') << std::setw(8) << dword;
  return out.str();
}

hsa_agent_t agent_of_current_gpu() {
  struct Search {
    std::string name = current_gpu();
    hsa_agent_t agent{};
  } search;
  hsa_iterate_agents(
      [](hsa_agent_t candidate, void* opaque) {
        char name[64] = {};
        hsa_agent_get_info(candidate, HSA_AGENT_INFO_NAME, name);
        if (auto* own = static_cast<Search*>(opaque); own->name == name) own->agent = candidate;
        return HSA_STATUS_SUCCESS;
      },
      &search);
  if (search.agent.handle == 0) fail("ROCr has no agent called ", search.name);
  return search.agent;
}

// No image here is ever read, so all share one address. HIP has started ROCr.
class RocrComparison {
 public:
  void compare_images() {
    const std::pair<hsa_ext_image_geometry_t, ImageDesc> shapes[] = {
        {HSA_EXT_IMAGE_GEOMETRY_1D, {{}, 1000}},
        {HSA_EXT_IMAGE_GEOMETRY_1DA, {{}, 77, 0, 0, 5}},
        {HSA_EXT_IMAGE_GEOMETRY_2D, {{}, 1920, 108}},
        {HSA_EXT_IMAGE_GEOMETRY_2D, {{}, 13, 7}},
        {HSA_EXT_IMAGE_GEOMETRY_2DA, {{}, 90, 31, 0, 6}},
        {HSA_EXT_IMAGE_GEOMETRY_3D, {{}, 33, 20, 9}}};
    for (auto [geometry, desc] : shapes) {
      for (Format format : all_formats()) {
        desc.format = format;
        std::vector<BitField> free = {fields_.perf_mod, fields_.max_uncompressed_block,
                                      fields_.sw_mode};
        if (desc.depth == 0 && desc.layers == 0) free.push_back(fields_.pitch_minus_one);
        if (auto reference = theirs(geometry, desc)) {
          compare(detail::describe(desc), ours(Image(desc)), *reference, free);
        }
      }
    }
  }

  // These agree in tiling and pitch too.
  void compare_pitched_images() {
    for (Format format : {Format::R8Unorm, Format::Rgba8Unorm, Format::Rgba32Float}) {
      ImageDesc desc = {format, 250, 9};
      size_t pitch = size_t{256} * format_info(format).bytes;
      compare("pitched " + detail::describe(desc), ours(ImageView(desc, address(), {pitch})),
              theirs(HSA_EXT_IMAGE_GEOMETRY_2D, desc, pitch).value_or(Descriptor()),
              {fields_.perf_mod, fields_.max_uncompressed_block});
    }
  }

  void compare_buffers() {
    constexpr int kTexels = 1000;
    constexpr BitField kIndexStride = {117, 2}, kBeyondTheEnd = {128, 128};
    constexpr size_t kRecords = 2;
    for (Format format : all_formats()) {
      if (!capabilities(format).buffer) continue;
      auto reference = theirs(HSA_EXT_IMAGE_GEOMETRY_1DB, {format, kTexels});
      if (!reference) continue;
      Descriptor own = ours(ImageView::buffer(format, address(), kTexels));
      own[kRecords] *= format_info(format).bytes;  // ROCr counts bytes
      compare(text("a buffer of ", format), own, *reference, {kIndexStride, kBeyondTheEnd});
    }
  }

  void compare_samplers() {
    const std::pair<Address, hsa_ext_sampler_addressing_mode_t> modes[] = {
        {Address::ClampToEdge, HSA_EXT_SAMPLER_ADDRESSING_MODE_CLAMP_TO_EDGE},
        {Address::ClampToBorder, HSA_EXT_SAMPLER_ADDRESSING_MODE_CLAMP_TO_BORDER},
        {Address::Repeat, HSA_EXT_SAMPLER_ADDRESSING_MODE_REPEAT},
        {Address::MirroredRepeat, HSA_EXT_SAMPLER_ADDRESSING_MODE_MIRRORED_REPEAT}};
    for (auto [address, mode] : modes) {
      for (Filter filter : {Filter::Nearest, Filter::Linear}) {
        compare_sampler({filter, {}, address, true}, mode);
        if (detail::clamps(address)) compare_sampler({filter, {}, address, false}, mode);
      }
    }
  }

  const Tally& tally() const { return tally_; }

 private:
  void compare_sampler(const SamplerDesc& desc, hsa_ext_sampler_addressing_mode_t mode) {
    namespace field = detail::sampler_words;
    bool linear = desc.filter == Filter::Linear;
    hsa_ext_sampler_descriptor_t wanted = {desc.normalized, linear, uint32_t(mode)};
    hsa_ext_sampler_t handle{};
    if (hsa_ext_sampler_create(agent_, &wanted, &handle) != HSA_STATUS_SUCCESS) {
      fail("ROCr cannot make a sampler");
    }
    Descriptor reference{}, own{};
    std::memcpy(reference.data(), reinterpret_cast<void*>(handle.handle), 4 * sizeof(uint32_t));
    hsa_ext_sampler_destroy(agent_, handle);

    // ROCr leaves these two at zero, and so does this if ours are as they should be.
    detail::abi::SamplerWords words = Sampler(desc).detail_words();
    field::truncate_coordinates().set(words, field::truncate_coordinates().get(words) == linear);
    field::mip_filter().set(words, field::mip_filter().get(words) != desc.normalized);
    auto encoding = generation_ == detail::Generation::Gfx12 ? field::Encoding::Gfx12
                                                             : field::Encoding::Gfx10And11;
    std::memcpy(own.data(), field::to_hardware(words, encoding).dwords, 4 * sizeof(uint32_t));
    compare("a sampler", own, reference, {});
  }

  void compare(const std::string& what, Descriptor own, Descriptor reference,
               const std::vector<BitField>& free_fields) {
    for (BitField field : free_fields) {
      erase(own, field);
      erase(reference, field);
    }
    own == reference ? tally_.pass()
                     : tally_.miss(what, " has", in_hex(own), ", and ROCr's", in_hex(reference));
  }

  // Nothing if ROCr has no such image. A handle points at its descriptor.
  std::optional<Descriptor> theirs(hsa_ext_image_geometry_t geometry, const ImageDesc& desc,
                                   size_t row_pitch = 0) const {
    std::optional<hsa_ext_image_format_t> format = hsa_format(desc.format);
    if (!format) return std::nullopt;
    uint32_t capability = 0;
    hsa_ext_image_get_capability(agent_, geometry, &*format, &capability);
    if (capability == HSA_EXT_IMAGE_CAPABILITY_NOT_SUPPORTED) return std::nullopt;
    hsa_ext_image_descriptor_t wanted = {
        geometry,           size_t(desc.width),  size_t(desc.height),
        size_t(desc.depth), size_t(desc.layers), *format};
    hsa_ext_image_t handle{};
    hsa_status_t status =
        row_pitch == 0
            ? hsa_ext_image_create(agent_, &wanted, address(), HSA_ACCESS_PERMISSION_RO, &handle)
            : hsa_ext_image_create_with_layout(agent_, &wanted, address(), HSA_ACCESS_PERMISSION_RO,
                                               HSA_EXT_IMAGE_DATA_LAYOUT_LINEAR, row_pitch, 0,
                                               &handle);
    if (status != HSA_STATUS_SUCCESS) fail("ROCr cannot make ", detail::describe(desc));
    Descriptor descriptor;
    std::memcpy(descriptor.data(), reinterpret_cast<void*>(handle.handle), sizeof descriptor);
    hsa_ext_image_destroy(agent_, handle);
    return descriptor;
  }

  Descriptor ours(const ImageView& image) const {
    detail::View view = image.detail_view();
    view.surface.address = reinterpret_cast<uint64_t>(address());
    view.allocation = 0;
    return ImageView(view).descriptor();
  }

  void* address() const {
    constexpr uint64_t kLargestBlock = 1 << 18;
    return reinterpret_cast<void*>((memory_.detail_view().surface.address + kLargestBlock) &
                                   -kLargestBlock);
  }

  Image memory_{{Format::R32Uint, 512, 512}};
  detail::Generation generation_ = memory_.detail_view().surface.generation;
  const detail::ImageFields& fields_ = detail::image_fields(generation_);
  hsa_agent_t agent_ = agent_of_current_gpu();
  Tally tally_;
};

}  // namespace

std::string compare_with_rocr() {
  RocrComparison comparison;
  comparison.compare_images();
  comparison.compare_pitched_images();
  comparison.compare_buffers();
  comparison.compare_samplers();
  return comparison.tally().verdict("image, buffer and sampler descriptors agree with ROCr's");
}

}  // namespace hipimage::self_test
