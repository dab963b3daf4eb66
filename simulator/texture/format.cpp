#include "texture/format.hpp"

#include <cmath>
#include <cstdlib>
#include <map>

#include "common/bits.hpp"
#include "common/defect.hpp"
#include "common/fault.hpp"
#include "common/text.hpp"

namespace hipimage::sim {
namespace {

// Formats of one layout have consecutive numbers. gfx12 uses those of gfx11.
struct FormatRun {
  std::string_view layout;
  std::string_view numerics;
  uint32_t first_on_gfx10;
  uint32_t first_on_gfx11;
};

constexpr std::string_view kNumerics = "UNORM SNORM USCALED SSCALED UINT SINT FLOAT SRGB";
constexpr std::string_view kFixed = "UNORM SNORM USCALED SSCALED UINT SINT";
constexpr std::string_view kFixedOrFloat = "UNORM SNORM USCALED SSCALED UINT SINT FLOAT";
constexpr std::string_view kWide = "UINT SINT FLOAT";

constexpr FormatRun kFormatRuns[] = {
    {"8", kFixed, 1, 1},
    {"16", kFixedOrFloat, 7, 7},
    {"8_8", kFixed, 14, 14},
    {"32", kWide, 20, 20},
    {"16_16", kFixedOrFloat, 23, 23},
    {"10_11_11", "FLOAT", 36, 30},
    {"11_11_10", "FLOAT", 43, 31},
    {"10_10_10_2", "UNORM SNORM", 44, 32},
    {"10_10_10_2", "UINT SINT", 48, 34},
    {"2_10_10_10", kFixed, 50, 36},
    {"8_8_8_8", kFixed, 56, 42},
    {"32_32", kWide, 62, 48},
    {"16_16_16_16", kFixedOrFloat, 65, 51},
    {"32_32_32", kWide, 72, 58},
    {"32_32_32_32", kWide, 75, 61},
    {"8", "SRGB", 128, 64},
    {"8_8", "SRGB", 129, 65},
    {"8_8_8_8", "SRGB", 130, 66},
    {"5_6_5", "UNORM", 133, 68},
    {"1_5_5_5", "UNORM", 134, 69},
    {"5_5_5_1", "UNORM", 135, 70},
    {"4_4_4_4", "UNORM", 136, 71},
    {"8_24", "UNORM UINT", 141, 76},
};

Format describe(std::string_view layout, std::string_view numeric) {
  Format format;
  format.name = std::string(layout).append("_").append(numeric);
  const std::vector<std::string_view> numerics = split(kNumerics, ' ');
  format.numeric =
      static_cast<Numeric>(std::find(numerics.begin(), numerics.end(), numeric) - numerics.begin());
  const std::vector<std::string_view> widths = split(layout, '_');
  uint32_t total = 0;
  for (auto width = widths.rbegin(); width != widths.rend(); ++width) {
    format.first_bit[format.channels] = total;
    total += format.bits[format.channels++] = *parse_integer(*width);
  }
  format.bytes = total / 8;
  return format;
}

// Each has two forms: the second is signed for BC4 to BC6, and otherwise sRGB.
Format describe_compressed(int number, bool is_second) {
  constexpr std::string_view kLayouts[] = {"32", "32_32", "32_32_32"};
  const bool has_sign = number >= 4 && number <= 6;
  Format format = describe(has_sign ? kLayouts[number - 4] : "32_32_32_32", "FLOAT");
  format.name = "BC" + std::to_string(number);
  format.bytes = number == 1 || number == 4 ? 8 : 16;
  format.compression = {number, is_second && has_sign, is_second && !has_sign};
  return format;
}

using FormatTable = std::map<uint32_t, Format>;

const FormatTable* make_table(uint32_t FormatRun::* first, uint32_t first_compressed) {
  auto* table = new FormatTable;
  for (int i = 0; i < 14; ++i)
    (*table)[first_compressed + i] = describe_compressed(1 + i / 2, i % 2 != 0);
  for (const FormatRun& run : kFormatRuns) {
    uint32_t number = run.*first;
    for (const std::string_view numeric : split(run.numerics, ' ')) {
      (*table)[number++] = describe(run.layout, numeric);
    }
  }
  return table;
}

[[gnu::noinline]] const std::array<float, 256>& srgb_table() {
  static const std::array<float, 256> table = [] {
    std::array<float, 256> linear{};
    for (size_t code = 0; code < linear.size(); ++code) {
      linear[code] = static_cast<float>(linear_of_srgb(static_cast<double>(code) / 255));
    }
    return linear;
  }();
  return table;
}

void decode_lanes(const Format& format, const Texels& raw, int channel, Lanes& __restrict values) {
  const uint32_t bits = format.bits[channel];
  const uint32_t shift = format.first_bit[channel] % 32;
  const Lanes& words = raw[format.first_bit[channel] / 32];
  const uint32_t most = low_mask(bits);
  const auto convert = [&](auto function) {
    for (int i = 0; i < kLanes; ++i) values[i] = function(words[i] >> shift & most);
  };
  const auto real = [](int32_t code) { return static_cast<float>(code); };

  const bool is_linear_alpha = format.numeric == Numeric::Srgb && channel == 3;
  switch (is_linear_alpha ? Numeric::Unorm : format.numeric) {
    case Numeric::Unorm:
      return convert([&](uint32_t code) { return as_bits(real(code) / real(most)); });
    case Numeric::Snorm:
      return convert([&](uint32_t code) {
        return as_bits(std::max(real(sign_extend(code, bits)) / real(most / 2), -1.0F));
      });
    case Numeric::Uscaled:
      return convert([&](uint32_t code) { return as_bits(real(code)); });
    case Numeric::Sscaled:
      return convert([&](uint32_t code) { return as_bits(real(sign_extend(code, bits))); });
    case Numeric::Sint:
      return convert([&](uint32_t code) { return sign_extend(code, bits); });
    case Numeric::Srgb:
      return convert([&table = srgb_table()](uint32_t code) { return as_bits(table[code]); });
    case Numeric::Float:
      if (bits == 16) return convert([](uint32_t code) { return as_bits(from_half(code)); });
      if (bits == 32) break;
      return convert([&](uint32_t code) { return as_bits(from_small_float(code, bits - 5)); });
    case Numeric::Uint:
      break;
  }
  convert([](uint32_t code) { return code; });
}

// Negative values become zero, and finite ones stay finite.
uint32_t to_unsigned_float(uint32_t value, uint32_t mantissa_bits) {
  const uint32_t magnitude = value & 0x7fffffff;
  const uint32_t code = to_small_float(magnitude, mantissa_bits);
  if (magnitude > 0x7f800000) return code;
  if (value != magnitude) return 0;
  return magnitude == 0x7f800000 ? code : std::min(code, (31U << mantissa_bits) - 1);
}

// How a store narrows a float to 16 bits or fewer.
enum class Rounding { Nearest, TowardZero, AwayFromZero };

[[gnu::noinline]] Rounding store_rounding() {
  static const Rounding rounding = [] {
    if (has_defect("round-up")) return Rounding::AwayFromZero;
    const char* chosen = std::getenv("HIPIMAGE_SIM_FLOAT_STORES");
    const bool truncates = chosen != nullptr && std::string_view(chosen) == "truncate";
    return truncates ? Rounding::TowardZero : Rounding::Nearest;
  }();
  return rounding;
}

// Moves each value to a neighbour that the small float holds, so that encoding it rounds no more.
[[gnu::noinline]] Lanes rounded(const Lanes& given, uint32_t mantissa_bits, Rounding rounding) {
  Lanes values = given;
  for (int i = 0; i < kLanes; ++i) {
    uint32_t& value = values[i];
    const uint32_t magnitude = value & 0x7fffffff;
    if (magnitude >= 0x7f800000) continue;
    uint32_t code = to_small_float(magnitude, mantissa_bits);
    const uint32_t nearest = as_bits(from_small_float(code, mantissa_bits));
    if (rounding == Rounding::TowardZero && nearest > magnitude) --code;
    if (rounding == Rounding::AwayFromZero && nearest < magnitude) ++code;
    value = (value ^ magnitude) | as_bits(from_small_float(code, mantissa_bits));
  }
  return values;
}

// Adds one channel to the raw dwords. Values saturate, and round to nearest even.
void encode_lanes(const Format& format, const Lanes& values, int channel, Lanes& __restrict words) {
  const uint32_t bits = format.bits[channel];
  const uint32_t shift = format.first_bit[channel] % 32;
  const uint32_t most = low_mask(bits);
  const auto most_signed = static_cast<int32_t>(most / 2);
  const auto convert = [&](auto function) {
    for (int i = 0; i < kLanes; ++i) words[i] |= (function(values[i]) & most) << shift;
  };
  const auto quantise = [&](float least, float greatest, double scale) {
    convert([=](uint32_t value) {
      const float real = as_float(value);
      const float held = std::isnan(real) ? 0 : std::min(std::max(real, least), greatest);
      return static_cast<int32_t>(std::nearbyint(held * scale));
    });
  };

  switch (format.numeric) {
    case Numeric::Unorm:
      return quantise(0, 1, most);
    case Numeric::Snorm:
      return quantise(-1, 1, most_signed);
    case Numeric::Uint:
      return convert([&](uint32_t value) { return std::min(value, most); });
    case Numeric::Sint:
      return convert(
          [&](int32_t value) { return std::max(std::min(value, most_signed), ~most_signed); });
    case Numeric::Float:
      if (bits == 32) return convert([](uint32_t value) { return value; });
      if (bits == 16) return convert([](uint32_t value) { return to_half(as_float(value)); });
      return convert([&](uint32_t value) { return to_unsigned_float(value, bits - 5); });
    default:
      fail(
          "hardware cannot store to the format %s; convert in the kernel and store through a "
          "unorm or integer descriptor",
          format.name.c_str());
  }
}

void decode_view(const TexelView& view, const Texels& raw, uint32_t channel_mask, Texels& values) {
  for (const int channel : LanesOf(channel_mask)) {
    const Select source = view.source_of(channel);
    if (source.is_channel()) {
      decode_lanes(*view.format, raw, source.index(), values[channel]);
    } else {
      values[channel].fill(source.constant(*view.format));
    }
  }
}

void encode_view(const TexelView& view, const Texels& values, Texels& raw) {
  const Format& format = *view.format;
  for (uint32_t word = 0; word * 4 < format.bytes; ++word) copy_all_lanes(raw[word], kZeros);
  for (int stored = 0; stored < format.channels; ++stored) {
    int channel = 0;
    while (channel < 4 && view.select[channel].code != Select::channel(stored).code) ++channel;
    const Lanes& given = channel < 4 ? values[channel] : kZeros;
    Lanes& words = raw[format.first_bit[stored] / 32];
    const uint32_t bits = format.bits[stored];
    if (format.numeric == Numeric::Float && bits < 32 && store_rounding() != Rounding::Nearest) {
      const uint32_t mantissa_bits = bits == 16 ? 10 : bits - 5;
      encode_lanes(format, rounded(given, mantissa_bits, store_rounding()), stored, words);
    } else {
      encode_lanes(format, given, stored, words);
    }
  }
}

}  // namespace

double linear_of_srgb(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

const Format& Format::find(Generation generation, uint32_t number) {
  static const FormatTable* gfx10 = make_table(&FormatRun::first_on_gfx10, 169);
  static const FormatTable* gfx11 = make_table(&FormatRun::first_on_gfx11, 109);
  const FormatTable& table = generation == Generation::Gfx10 ? *gfx10 : *gfx11;
  const auto found = table.find(number);
  if (found == table.end()) fail("the descriptor has the unknown format %u", number);
  return found->second;
}

const Format& Format::placeholder() {
  static const Format* format = new Format(describe("32", "UINT"));
  return *format;
}

void Format::decode_channel(const Texels& raw, int channel, Lanes& values) const {
  vectorised<decode_lanes>()(*this, raw, channel, values);
}

TexelView::TexelView(const Format& texel_format, uint32_t swizzle) : format(&texel_format) {
  for (uint32_t channel = 0; channel < 4; ++channel) {
    select[channel].code = field(swizzle, 3 * channel, 3);
    if (!select[channel].is_valid()) {
      fail("the descriptor's dst_sel_%c has the reserved value %u", "xyzw"[channel],
           select[channel].code);
    }
  }
}

Select TexelView::source_of(int channel) const {
  const Select source = select[channel];
  if (source.index() >= format->channels) {
    const char* name = format->name.c_str();
    fail("the descriptor's dst_sel_%c picks channel %c, which the format %s lacks; pick 0 or 1",
         "xyzw"[channel], "XYZW"[source.index()], name);
  }
  return source;
}

void TexelView::decode(const Texels& raw, uint32_t channel_mask, Texels& values) const {
  vectorised<decode_view>()(*this, raw, channel_mask, values);
}

void TexelView::encode(const Texels& values, Texels& raw) const {
  vectorised<encode_view>()(*this, values, raw);
}

}  // namespace hipimage::sim
