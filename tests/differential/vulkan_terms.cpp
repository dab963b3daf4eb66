#include "vulkan_terms.hpp"

#include <map>

#include <hipimage/format_numbers.hpp>

#include "fail.hpp"

namespace differential {
namespace {

using namespace hipimage;
using hipimage::detail::text;

struct ShapeTerms {
  VkImageViewType view_type;
  const char *glsl, *at, *coord, *gradient, *compare_arguments;
};

const ShapeTerms& terms_of(Shape shape) {
  static const std::map<Shape, ShapeTerms> terms = {
      {Shape::Image1D,
       {VK_IMAGE_VIEW_TYPE_1D, "1D", "x", "x", "x", "vec3(q.coord.x,0,q.reference)"}},
      {Shape::Image1DArray,
       {VK_IMAGE_VIEW_TYPE_1D_ARRAY, "1DArray", "xz", "xw", "x", "vec3(q.coord.xw,q.reference)"}},
      {Shape::ImageBuffer, {VK_IMAGE_VIEW_TYPE_1D, "Buffer", "x", "", "", ""}},
      {Shape::Image2D,
       {VK_IMAGE_VIEW_TYPE_2D, "2D", "xy", "xy", "xy", "vec3(q.coord.xy,q.reference)"}},
      {Shape::Image2DArray,
       {VK_IMAGE_VIEW_TYPE_2D_ARRAY, "2DArray", "xyz", "xyw", "xy",
        "vec4(q.coord.xyw,q.reference)"}},
      {Shape::Image3D, {VK_IMAGE_VIEW_TYPE_3D, "3D", "xyz", "xyz", "xyz", ""}},
      {Shape::ImageCube,
       {VK_IMAGE_VIEW_TYPE_CUBE, "Cube", "xyz", "xyz", "xyz", "vec4(q.coord.xyz,q.reference)"}},
      {Shape::ImageCubeArray,
       {VK_IMAGE_VIEW_TYPE_CUBE_ARRAY, "CubeArray", "xyz", "xyzw", "xyz", "q.coord,q.reference"}},
      {Shape::Image2DMS, {VK_IMAGE_VIEW_TYPE_2D, "2DMS", "xy", "", "", ""}},
      {Shape::Image2DMSArray, {VK_IMAGE_VIEW_TYPE_2D_ARRAY, "2DMSArray", "xyz", "", "", ""}},
  };
  return terms.at(shape);
}

VkSamplerAddressMode vulkan_address(Address mode) {
  static const std::map<Address, VkSamplerAddressMode> modes = {
      {Address::Repeat, VK_SAMPLER_ADDRESS_MODE_REPEAT},
      {Address::MirroredRepeat, VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT},
      {Address::ClampToEdge, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE},
      {Address::ClampToBorder, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER},
      {Address::MirrorClampToEdge, VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE}};
  return modes.at(mode);
}

}  // namespace

VkFormat vulkan_format(Format format) {
  static const std::map<Format, VkFormat> formats = {
      {Format::R8Unorm, VK_FORMAT_R8_UNORM},
      {Format::R8Snorm, VK_FORMAT_R8_SNORM},
      {Format::R8Uint, VK_FORMAT_R8_UINT},
      {Format::R8Sint, VK_FORMAT_R8_SINT},
      {Format::Rg8Unorm, VK_FORMAT_R8G8_UNORM},
      {Format::Rg8Snorm, VK_FORMAT_R8G8_SNORM},
      {Format::Rg8Uint, VK_FORMAT_R8G8_UINT},
      {Format::Rg8Sint, VK_FORMAT_R8G8_SINT},
      {Format::Rgba8Unorm, VK_FORMAT_R8G8B8A8_UNORM},
      {Format::Rgba8Snorm, VK_FORMAT_R8G8B8A8_SNORM},
      {Format::Rgba8Uint, VK_FORMAT_R8G8B8A8_UINT},
      {Format::Rgba8Sint, VK_FORMAT_R8G8B8A8_SINT},
      {Format::R16Unorm, VK_FORMAT_R16_UNORM},
      {Format::R16Snorm, VK_FORMAT_R16_SNORM},
      {Format::R16Uint, VK_FORMAT_R16_UINT},
      {Format::R16Sint, VK_FORMAT_R16_SINT},
      {Format::R16Float, VK_FORMAT_R16_SFLOAT},
      {Format::Rg16Unorm, VK_FORMAT_R16G16_UNORM},
      {Format::Rg16Snorm, VK_FORMAT_R16G16_SNORM},
      {Format::Rg16Uint, VK_FORMAT_R16G16_UINT},
      {Format::Rg16Sint, VK_FORMAT_R16G16_SINT},
      {Format::Rg16Float, VK_FORMAT_R16G16_SFLOAT},
      {Format::Rgba16Unorm, VK_FORMAT_R16G16B16A16_UNORM},
      {Format::Rgba16Snorm, VK_FORMAT_R16G16B16A16_SNORM},
      {Format::Rgba16Uint, VK_FORMAT_R16G16B16A16_UINT},
      {Format::Rgba16Sint, VK_FORMAT_R16G16B16A16_SINT},
      {Format::Rgba16Float, VK_FORMAT_R16G16B16A16_SFLOAT},
      {Format::R32Uint, VK_FORMAT_R32_UINT},
      {Format::R32Sint, VK_FORMAT_R32_SINT},
      {Format::R32Float, VK_FORMAT_R32_SFLOAT},
      {Format::Rg32Uint, VK_FORMAT_R32G32_UINT},
      {Format::Rg32Sint, VK_FORMAT_R32G32_SINT},
      {Format::Rg32Float, VK_FORMAT_R32G32_SFLOAT},
      {Format::Rgba32Uint, VK_FORMAT_R32G32B32A32_UINT},
      {Format::Rgba32Sint, VK_FORMAT_R32G32B32A32_SINT},
      {Format::Rgba32Float, VK_FORMAT_R32G32B32A32_SFLOAT},
      {Format::Rgba8Srgb, VK_FORMAT_R8G8B8A8_SRGB},
      {Format::Bgra8Unorm, VK_FORMAT_B8G8R8A8_UNORM},
      {Format::Bgra8Srgb, VK_FORMAT_B8G8R8A8_SRGB},
      {Format::Rgb10A2Unorm, VK_FORMAT_A2B10G10R10_UNORM_PACK32},
      {Format::Rgb10A2Uint, VK_FORMAT_A2B10G10R10_UINT_PACK32},
      {Format::Rg11B10Float, VK_FORMAT_B10G11R11_UFLOAT_PACK32},
      {Format::B5G6R5Unorm, VK_FORMAT_R5G6B5_UNORM_PACK16},
      {Format::D16Unorm, VK_FORMAT_D16_UNORM},
      {Format::D32Float, VK_FORMAT_D32_SFLOAT},
      {Format::R8Srgb, VK_FORMAT_R8_SRGB},
      {Format::Rg8Srgb, VK_FORMAT_R8G8_SRGB},
      {Format::Rgb8Unorm, VK_FORMAT_R8G8B8_UNORM},
      {Format::Bgr8Unorm, VK_FORMAT_B8G8R8_UNORM},
      {Format::Rgb8Srgb, VK_FORMAT_R8G8B8_SRGB},
      {Format::Rgb16Float, VK_FORMAT_R16G16B16_SFLOAT},
      {Format::Rgb32Float, VK_FORMAT_R32G32B32_SFLOAT},
      {Format::Bc1Unorm, VK_FORMAT_BC1_RGBA_UNORM_BLOCK},
      {Format::Bc1Srgb, VK_FORMAT_BC1_RGBA_SRGB_BLOCK},
      {Format::Bc1RgbUnorm, VK_FORMAT_BC1_RGB_UNORM_BLOCK},
      {Format::Bc1RgbSrgb, VK_FORMAT_BC1_RGB_SRGB_BLOCK},
      {Format::Bc2Unorm, VK_FORMAT_BC2_UNORM_BLOCK},
      {Format::Bc2Srgb, VK_FORMAT_BC2_SRGB_BLOCK},
      {Format::Bc3Unorm, VK_FORMAT_BC3_UNORM_BLOCK},
      {Format::Bc3Srgb, VK_FORMAT_BC3_SRGB_BLOCK},
      {Format::Bc4Unorm, VK_FORMAT_BC4_UNORM_BLOCK},
      {Format::Bc4Snorm, VK_FORMAT_BC4_SNORM_BLOCK},
      {Format::Bc5Unorm, VK_FORMAT_BC5_UNORM_BLOCK},
      {Format::Bc5Snorm, VK_FORMAT_BC5_SNORM_BLOCK},
      {Format::Bc6hUfloat, VK_FORMAT_BC6H_UFLOAT_BLOCK},
      {Format::Bc6hSfloat, VK_FORMAT_BC6H_SFLOAT_BLOCK},
      {Format::Bc7Unorm, VK_FORMAT_BC7_UNORM_BLOCK},
      {Format::Bc7Srgb, VK_FORMAT_BC7_SRGB_BLOCK},
  };
  if (vulkan_number_of(format) != unsigned(formats.at(format)))
    throw std::runtime_error(text(format, " has a wrong number"));
  return formats.at(format);
}

VkImageViewType vulkan_view_type(Shape shape) { return terms_of(shape).view_type; }

VkComponentMapping vulkan_swizzle(const Swizzle& swizzle) {
  auto component = [](Channel channel) {
    if (channel == Channel::Zero) return VK_COMPONENT_SWIZZLE_ZERO;
    if (channel == Channel::One) return VK_COMPONENT_SWIZZLE_ONE;
    return VkComponentSwizzle(VK_COMPONENT_SWIZZLE_R + int(channel) - int(Channel::R));
  };
  return {component(swizzle.r), component(swizzle.g), component(swizzle.b), component(swizzle.a)};
}

VkSamplerCreateInfo vulkan_sampler(const SamplerDesc& desc, bool integer) {
  return {.magFilter = VkFilter(desc.filter),
          .minFilter = VkFilter(desc.filter),
          .mipmapMode = VkSamplerMipmapMode(desc.mip_filter),
          .addressModeU = vulkan_address(desc.address.x),
          .addressModeV = vulkan_address(desc.address.y),
          .addressModeW = vulkan_address(desc.address.z),
          .mipLodBias = desc.lod_bias,
          .compareEnable = desc.compare != Compare::None,
          .compareOp = VkCompareOp(std::max(int(desc.compare), 0)),
          .minLod = desc.min_lod,
          .maxLod = desc.max_lod,
          .borderColor = VkBorderColor(2 * int(desc.border_color) + integer),
          .unnormalizedCoordinates = !desc.normalized};
}

std::string glsl_format(Format format) {
  FormatInfo info = format_info(format);
  if (format == Format::Rg11B10Float) return "r11f_g11f_b10f";
  if (info.order != ChannelOrder::Rgba || info.numeric == Numeric::Srgb) return "";
  constexpr const char* kSuffixes[] = {"", "_snorm", "ui", "i", "f"};
  return text(
      info.bits[0] == 10 ? "rgb10_a2" : text(std::string("rgba", info.channels), info.bits[0]),
      kSuffixes[int(info.numeric)]);
}

std::vector<std::string> shader_macros(Shape shape, Format format, Operation operation) {
  constexpr const char* kOperations[] = {"LOAD",        "SIZES",          "SAMPLE", "SAMPLE_LEVEL",
                                         "SAMPLE_GRAD", "SAMPLE_OFFSET",  "GATHER", "GATHER_OFFSET",
                                         "COMPARE",     "GATHER_COMPARE", "STORE",  "LOAD_WRITABLE",
                                         "ATOMIC"};
  const ShapeTerms& terms = terms_of(shape);
  Numeric numeric = format_info(format).numeric;
  std::string prefix = numeric == Numeric::Sint ? "i" : numeric == Numeric::Uint ? "u" : "";
  std::vector<std::string> macros = {
      text("-D", kOperations[int(operation)]),
      text("-DSAMPLER=", prefix, "sampler", terms.glsl),
      text("-DSHADOW=sampler", terms.glsl, "Shadow"),
      text("-DIMAGE=", prefix, "image", terms.glsl),
      text("-DVALUE=", prefix, "vec4"),
      text("-DAT=", terms.at),
      text("-DCOORD=", terms.coord),
      text("-DGRADIENT=", terms.gradient),
      text("-DCOMPARE_ARGUMENTS=", terms.compare_arguments),
      text("-DOFFSET=ivec3(", kOffset[0], ',', kOffset[1], ',', kOffset[2], ')')};
  if (operation > Operation::Store) macros.push_back("-DFORMAT=" + glsl_format(format));
  if (prefix.empty()) macros.emplace_back("-DFLOAT");
  if (shape == Shape::ImageBuffer) macros.emplace_back("-DBUFFER");
  if (shape >= Shape::Image2DMS) macros.emplace_back("-DMULTISAMPLE");
  return macros;
}

}  // namespace differential
