#include "agreement.hpp"

#include <cmath>
#include <cstring>

#include "fail.hpp"
#include "queries.hpp"

namespace differential {
namespace {

using namespace hipimage;
using hipimage::detail::text;

float float_of(unsigned bits) {
  float value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

// Lavapipe decodes sRGB with a polynomial. The exact curve has its own test.
constexpr float kSrgbError = 0.002F;

// Weights have 8 bits, so each axis that blends may be off by 1/256 of the texels' range.
float filtering_error(const Case& test) {
  if (!test.uses_sampler() || test.gathers() ||
      test.sampler.reduction != Reduction::WeightedAverage)
    return 0;
  int axes = test.sampler.mip_filter == Filter::Linear && test.view.levels > 1;
  if (test.sampler.filter == Filter::Linear)
    axes += 1 + (test.image.height > 0) + (test.image.depth > 0);
  FormatInfo info = format_info(test.image.format);
  float range = info.numeric == Numeric::Snorm ? 2 : 1;
  if (info.numeric == Numeric::Float && info.order != ChannelOrder::Depth) range = 2 * kFloatRange;
  if (info.numeric == Numeric::Float && is_compressed(test.image.format)) range = 2 * 65504;
  return float(axes) * range / 256;
}

// BC6H and BC7 are exact. For the others, lavapipe interpolates between endpoints in 8 bits.
float decoding_error(Format format) {
  if (!is_compressed(format) || (format >= Format::Bc6hUfloat && format <= Format::Bc7Srgb))
    return 0;
  constexpr float kCodes = 2, kSteepestSrgb = 2.3F;
  const Numeric numeric = format_info(format).numeric;
  return kCodes / (numeric == Numeric::Snorm ? 127.0F : 255.0F) *
         (numeric == Numeric::Srgb ? kSteepestSrgb : 1);
}

bool channels_agree(const Case& test, unsigned ours, unsigned theirs) {
  if (ours == theirs) return true;
  if (test.scalar() != 0 || test.operation == Operation::Sizes) return false;
  Numeric numeric = format_info(test.image.format).numeric;
  float a = float_of(ours), b = float_of(theirs);
  float allowed = filtering_error(test) + decoding_error(test.image.format) +
                  (numeric == Numeric::Srgb ? kSrgbError : 0);
  bool converts = numeric != Numeric::Float && !test.compares();
  return std::fabs(a - b) <= allowed || (converts && std::nextafter(a, b) == b);
}

// Stores may round to either neighbouring code, but for integers and 32-bit floats.
bool codes_agree(const FormatInfo& info, int bits, unsigned ours, unsigned theirs) {
  if (ours == theirs) return true;
  if (bits == 32 || info.numeric == Numeric::Uint || info.numeric == Numeric::Sint) return false;
  auto value = [&](unsigned code) {
    return info.numeric == Numeric::Snorm ? int(code << (32 - bits)) >> (32 - bits) : int(code);
  };
  return std::abs(value(ours) - value(theirs)) <= 1;
}

std::string texel_disagreement(const Case& test, const Bytes& ours, const Bytes& theirs) {
  if (ours.size() != theirs.size()) return "the images differ in size";
  FormatInfo info = format_info(test.image.format);
  for (size_t offset = 0; offset < ours.size(); offset += info.bytes) {
    unsigned __int128 a = 0, b = 0;
    std::memcpy(&a, &ours[offset], info.bytes);
    std::memcpy(&b, &theirs[offset], info.bytes);
    for (int c = 0; c < info.channels; a >>= info.bits[c], b >>= info.bits[c], ++c) {
      unsigned mask = ~0U >> (32 - info.bits[c]), our_code = a & mask, their_code = b & mask;
      if (codes_agree(info, info.bits[c], our_code, their_code)) continue;
      return text("texel ", offset / info.bytes, " holds ", our_code, " in channel ", c,
                  ", and in lavapipe ", their_code);
    }
  }
  return "";
}

}  // namespace

std::string disagreement(const Case& test, const Outcome& ours, const Outcome& lavapipe) {
  for (int i = 0; i < kQueries; ++i) {
    const Query& q = test.queries[i];
    for (int c = 0; c < 4; ++c) {
      unsigned a = ours.results[i].bits[c], b = lavapipe.results[i].bits[c];
      if (channels_agree(test, a, b)) continue;
      bool real = test.scalar() == 0 && test.operation != Operation::Sizes;
      return text("query ", i, " gives ", real ? text(float_of(a)) : text(a), " in channel ", c,
                  ", and lavapipe ", real ? text(float_of(b)) : text(b), "; texel ", q.at[0], ' ',
                  q.at[1], ' ', q.at[2], ' ', q.at[3], " coordinate ", q.coord[0], ' ', q.coord[1],
                  ' ', q.coord[2], ' ', q.coord[3], " lod ", q.lod, " variant ", q.variant);
    }
  }
  return texel_disagreement(test, ours.texels, lavapipe.texels);
}

}  // namespace differential
