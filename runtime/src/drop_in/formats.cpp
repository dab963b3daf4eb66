#include "drop_in/formats.hpp"

#include <algorithm>
#include <optional>

#include <hipimage/capabilities.hpp>

#include "fail.hpp"
#include "surface/shapes.hpp"

namespace hipimage::detail::drop_in {
namespace {

// By hipChannelFormatKind.
constexpr Numeric kByKind[] = {Numeric::Sint, Numeric::Uint, Numeric::Float};

struct ChannelType {
  hipArray_Format type;
  int bits;
  hipChannelFormatKind kind;
};
constexpr ChannelType kChannelTypes[] = {
    {HIP_AD_FORMAT_UNSIGNED_INT8, 8, hipChannelFormatKindUnsigned},
    {HIP_AD_FORMAT_UNSIGNED_INT16, 16, hipChannelFormatKindUnsigned},
    {HIP_AD_FORMAT_UNSIGNED_INT32, 32, hipChannelFormatKindUnsigned},
    {HIP_AD_FORMAT_SIGNED_INT8, 8, hipChannelFormatKindSigned},
    {HIP_AD_FORMAT_SIGNED_INT16, 16, hipChannelFormatKindSigned},
    {HIP_AD_FORMAT_SIGNED_INT32, 32, hipChannelFormatKindSigned},
    {HIP_AD_FORMAT_HALF, 16, hipChannelFormatKindFloat},
    {HIP_AD_FORMAT_FLOAT, 32, hipChannelFormatKindFloat}};

std::optional<Format> find_format(const int (&bits)[4], Numeric numeric) {
  static const auto* formats = new std::vector<Format>(all_formats());
  for (Format format : *formats) {
    FormatInfo info = format_info(format);
    if (std::equal(bits, bits + 4, info.bits) && info.numeric == numeric &&
        info.order == ChannelOrder::Rgba && bits[0] % 8 == 0) {
      return format;
    }
  }
  return std::nullopt;
}

}  // namespace

Format format_of(const hipChannelFormatDesc& channels) {
  std::optional<Format> format;
  if (auto kind = unsigned(channels.f); kind < std::size(kByKind)) {
    format = find_format({channels.x, channels.y, channels.z, channels.w}, kByKind[kind]);
  }
  if (format) return *format;
  fail("the channels have ", channels.x, ", ", channels.y, ", ", channels.z, " and ", channels.w,
       " bits and are of kind ", int(channels.f),
       ", but must be 1, 2 or 4 equal integers of 8, 16 or 32 bits, or floats of 16 or 32");
}

// The enumerators come in threes, for 1, 2 and 4 channels.
Format format_of(hipResourceViewFormat format) {
  constexpr std::pair<int, Numeric> kChannels[] = {
      {8, Numeric::Uint},  {8, Numeric::Sint},  {16, Numeric::Uint},  {16, Numeric::Sint},
      {32, Numeric::Uint}, {32, Numeric::Sint}, {16, Numeric::Float}, {32, Numeric::Float}};
  unsigned index = unsigned(format) - hipResViewFormatUnsignedChar1;
  if (index / 3 >= std::size(kChannels)) {
    constexpr Format kCompressed[] = {Format::Bc1Unorm, Format::Bc2Unorm,   Format::Bc3Unorm,
                                      Format::Bc4Unorm, Format::Bc4Snorm,   Format::Bc5Unorm,
                                      Format::Bc5Snorm, Format::Bc6hUfloat, Format::Bc6hSfloat,
                                      Format::Bc7Unorm};
    index -= 3 * std::size(kChannels);
    if (index < std::size(kCompressed)) return kCompressed[index];
    fail("the view's format is ", int(format), ", which is no hipResourceViewFormat");
  }
  auto [bits, numeric] = kChannels[index / 3];
  int second = index % 3 > 0 ? bits : 0, rest = index % 3 > 1 ? bits : 0;
  return find_format({bits, second, rest, rest}, numeric).value_or(Format::Undefined);
}

hipChannelFormatDesc channels_of(DriverFormat format) {
  const unsigned count = format.channels;
  if (count != 1 && count != 2 && count != 4)
    fail("there are ", count, " channels, but must be 1, 2 or 4");
  for (const auto& [type, bits, kind] : kChannelTypes) {
    const int rest = count > 2 ? bits : 0;
    if (type == format.type) return {bits, count > 1 ? bits : 0, rest, rest, kind};
  }
  fail("the format is ", int(format.type), ", which is no hipArray_Format");
}

DriverFormat driver_format_of(const hipChannelFormatDesc& channels) {
  const unsigned count = channels.z != 0 ? 4 : channels.y != 0 ? 2 : 1;
  for (const auto& [type, bits, kind] : kChannelTypes) {
    if (bits == channels.x && kind == channels.f) return {type, count};
  }
  fail("the channels have ", channels.x, " bits and are of kind ", int(channels.f),
       ", which is no hipArray_Format");
}

// As in CUDA, integers of 32 bits are never normalised.
Format read_format(Format stored, const hipTextureDesc& desc) {
  FormatInfo info = format_info(stored);
  if (is_compressed(stored)) {
    for (const Format format : compressed_formats()) {
      if (desc.sRGB != 0 && format != stored && without_srgb(format) == stored) return format;
    }
    return stored;
  }
  if (desc.readMode != hipReadModeNormalizedFloat || info.numeric == Numeric::Float) return stored;
  const bool is_srgb = desc.sRGB != 0 && info.bits[0] == 8;
  const Numeric numeric = info.numeric == Numeric::Sint ? Numeric::Snorm
                          : is_srgb                     ? Numeric::Srgb
                                                        : Numeric::Unorm;
  return find_format(info.bits, numeric).value_or(stored);
}

Format unsigned_format(Format format) {
  return find_format(format_info(format).bits, Numeric::Uint).value_or(format);
}

}  // namespace hipimage::detail::drop_in
