#include "texture/compression.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "common/bits.hpp"
#include "common/text.hpp"
#include "texture/block_layouts.hpp"

namespace hipimage::sim {
namespace {

using Colour = std::array<double, 4>;

// Takes a block's bits in order, from the lowest.
class BitStream {
 public:
  explicit BitStream(const std::array<uint32_t, 4>& words) : words_(words) {}

  uint32_t take(uint32_t count) {
    uint32_t value = 0;
    for (uint32_t i = 0; i < count; ++i, ++next_)
      value |= (words_[next_ / 32] >> next_ % 32 & 1) << i;
    return value;
  }

  // Takes a field for each of the 16 texels, and gives that of one.
  uint32_t take_for(uint32_t texel, uint32_t bits, std::string_view subsets = {}) {
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < 16; ++i) {
      const uint32_t value = take(bits - (!subsets.empty() && subsets[i] < 'a' ? 1 : 0));
      if (i == texel) wanted = value;
    }
    return wanted;
  }

 private:
  const std::array<uint32_t, 4>& words_;
  uint32_t next_ = 0;
};

Colour take_colour(BitStream& bits, uint32_t texel, bool has_punch_through) {
  const uint32_t ends[] = {bits.take(16), bits.take(16)};
  const bool has_four = !has_punch_through || ends[0] > ends[1];
  const uint32_t code = bits.take_for(texel, 2);
  if (!has_four && code == 3) return {};
  const double of_second[] = {0, 1, has_four ? 1.0 / 3 : 0.5, 2.0 / 3};
  const auto channel = [&](uint32_t first, uint32_t width) {
    return (field(ends[0], first, width) * (1 - of_second[code]) +
            field(ends[1], first, width) * of_second[code]) /
           low_mask(width);
  };
  return {channel(11, 5), channel(5, 6), channel(0, 5), 1};
}

double take_channel(BitStream& bits, uint32_t texel, bool is_signed) {
  int32_t ends[2];
  for (int32_t& end : ends)
    end = is_signed ? sign_extend(bits.take(8), 8) : static_cast<int32_t>(bits.take(8));
  const auto real = [&](int32_t end) {
    return is_signed ? std::max(end / 127.0, -1.0) : end / 255.0;
  };
  double palette[8] = {real(ends[0]), real(ends[1]), 0, 0, 0, 0, is_signed ? -1.0 : 0.0, 1};
  const int parts = ends[0] > ends[1] ? 7 : 5;
  for (int i = 1; i < parts; ++i)
    palette[i + 1] = (palette[0] * (parts - i) + palette[1] * i) / parts;
  return palette[bits.take_for(texel, 3)];
}

int32_t interpolate(int32_t first, int32_t second, uint32_t index, uint32_t index_bits) {
  constexpr int32_t kWeights[3][16] = {
      {0, 21, 43, 64},
      {0, 9, 18, 27, 37, 46, 55, 64},
      {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64}};
  const int32_t weight = kWeights[index_bits - 2][index];
  return ((64 - weight) * first + weight * second + 32) >> 6;
}

size_t subset_at(std::string_view subsets, uint32_t texel) { return (subsets[texel] | ' ') - 'a'; }

// For each endpoint and channel of a BC6H mode: where its bits lie in the block, the lowest first.
using Bc6hPlaces = std::array<std::array<std::map<uint32_t, uint32_t>, 3>, 4>;

const Bc6hPlaces* bc6h_places(uint32_t mode) {
  static const auto* modes = [] {
    auto* all = new std::map<uint32_t, Bc6hPlaces>;
    for (const auto& [number, fields] : kBc6hLayouts) {
      uint32_t place = number < 2 ? 2 : 5;
      for (const std::string_view name : split(fields, ' ')) {
        auto& places = (*all)[number][name[1] - 'w'][std::string_view("rgb").find(name[0])];
        const std::vector<std::string_view> range = split(name.substr(2), '-');
        const uint32_t last = parse_integer(range.back()).value_or(0);
        for (uint32_t bit = parse_integer(range.front()).value_or(0);; bit < last ? ++bit : --bit) {
          places[bit] = place++;
          if (bit == last) break;
        }
      }
    }
    return all;
  }();
  const auto found = modes->find(mode);
  return found != modes->end() ? &found->second : nullptr;
}

int32_t unquantise(int32_t value, uint32_t bits, bool is_signed) {
  if (bits == 16 || value == 0) return value;
  if (!is_signed) return value == (1 << bits) - 1 ? 0xffff : ((value << 16) + 0x8000) >> bits;
  const int32_t size = std::abs(value);
  const int32_t wide =
      size >= (1 << (bits - 1)) - 1 ? 0x7fff : ((size << 15) + 0x4000) >> (bits - 1);
  return value < 0 ? -wide : wide;
}

Colour bc6h(const std::array<uint32_t, 4>& block, uint32_t texel, bool is_signed) {
  const uint32_t mode = block[0] & ((block[0] & 2) == 0 ? 3 : 31);
  const Bc6hPlaces* places = bc6h_places(mode);
  if (places == nullptr) return {};
  const bool has_two = mode % 4 != 3, has_deltas = mode != 30 && mode != 3;
  BitStream bits(block);
  for (int left = has_two ? 77 : 65; left > 0; --left) bits.take(1);
  const std::string_view subsets = has_two ? kTwoSubsets[bits.take(5)] : kOneSubset;
  const uint32_t index_bits = has_two ? 3 : 4, index = bits.take_for(texel, index_bits, subsets);

  Colour colour = {};
  for (size_t channel = 0; channel < 3; ++channel) {
    const auto width_of = [&](size_t end) {
      return static_cast<uint32_t>((*places)[end][channel].size());
    };
    const auto stored = [&](size_t end) {
      uint32_t value = 0;
      for (const auto& [bit, place] : (*places)[end][channel])
        value |= (block[place / 32] >> place % 32 & 1) << bit;
      return value;
    };
    const uint32_t width = width_of(0);
    const auto endpoint = [&](size_t end) {
      uint32_t value = stored(end);
      if (has_deltas && end > 0)
        value = (stored(0) + sign_extend(value, width_of(end))) & low_mask(width);
      return unquantise(is_signed ? sign_extend(value, width) : static_cast<int32_t>(value), width,
                        is_signed);
    };
    const size_t subset = subset_at(subsets, texel);
    const int32_t mixed =
        interpolate(endpoint(2 * subset), endpoint(2 * subset + 1), index, index_bits);
    colour[channel] = std::copysign(from_half(std::abs(mixed) * 31 / (is_signed ? 32 : 64)), mixed);
  }
  return colour;
}

Colour bc7(BitStream& bits, uint32_t texel) {
  uint32_t mode = 0;
  while (mode < 8 && bits.take(1) == 0) ++mode;
  if (mode == 8) return {};
  // Each string has a digit for every mode.
  const auto of_mode = [&](std::string_view digits) {
    return static_cast<uint32_t>(digits[mode] - '0');
  };
  const uint32_t subset_count = of_mode("32321112"), partition = bits.take(of_mode("46660006"));
  const uint32_t rotation = bits.take(of_mode("00002200")),
                 selection = bits.take(of_mode("00001000"));
  const uint32_t colour_bits = of_mode("46575775"), alpha_bits = of_mode("00006875");
  const uint32_t own_bit = of_mode("10010011"), shared_bit = of_mode("01000000");
  const uint32_t index_bits[] = {of_mode("33222242"), of_mode("00003200")};

  uint32_t endpoints[6][4] = {}, lowest[6] = {};
  for (int channel = 0; channel < 4; ++channel) {
    for (uint32_t end = 0; end < 2 * subset_count; ++end)
      endpoints[end][channel] = bits.take(channel < 3 ? colour_bits : alpha_bits);
  }
  for (uint32_t end = 0; end < 2 * subset_count; ++end) {
    lowest[end] =
        shared_bit != 0 && end % 2 != 0 ? lowest[end - 1] : bits.take(own_bit + shared_bit);
  }
  const std::string_view subsets = subset_count == 1   ? kOneSubset
                                   : subset_count == 2 ? kTwoSubsets[partition]
                                                       : kThreeSubsets[partition];
  uint32_t indices[2] = {bits.take_for(texel, index_bits[0], subsets), 0};
  if (index_bits[1] != 0) indices[1] = bits.take_for(texel, index_bits[1], subsets);

  Colour colour = {0, 0, 0, 1};
  for (int channel = 0; channel < (alpha_bits != 0 ? 4 : 3); ++channel) {
    const uint32_t extra = own_bit + shared_bit,
                   width = (channel < 3 ? colour_bits : alpha_bits) + extra;
    const auto byte_of = [&](size_t end) {
      const uint32_t value = endpoints[end][channel] << extra | lowest[end];
      return static_cast<int32_t>(value << (8 - width) | value >> (2 * width - 8));
    };
    const uint32_t which = index_bits[1] == 0 ? 0 : channel < 3 ? selection : 1 - selection;
    const size_t subset = subset_at(subsets, texel);
    colour[channel] = interpolate(byte_of(2 * subset), byte_of(2 * subset + 1), indices[which],
                                  index_bits[which]) /
                      255.0;
  }
  if (rotation != 0) std::swap(colour[3], colour[rotation - 1]);
  return colour;
}

Colour colour_of(const Compression& compression, const std::array<uint32_t, 4>& block,
                 uint32_t texel) {
  BitStream bits(block);
  const bool is_signed = compression.is_signed;
  switch (compression.number) {
    case 1:
      return take_colour(bits, texel, true);
    case 2:
    case 3: {
      const double alpha = compression.number == 2 ? bits.take_for(texel, 4) / 15.0
                                                   : take_channel(bits, texel, false);
      Colour colour = take_colour(bits, texel, false);
      colour[3] = alpha;
      return colour;
    }
    case 4:
      return {take_channel(bits, texel, is_signed)};
    case 5:
      return {take_channel(bits, texel, is_signed), take_channel(bits, texel, is_signed)};
    case 6:
      return bc6h(block, texel, is_signed);
    default:
      return bc7(bits, texel);
  }
}

}  // namespace

std::array<float, 4> decompress(const Format& format, const std::array<uint32_t, 4>& block,
                                uint32_t texel) {
  const Colour colour = colour_of(format.compression, block, texel);
  std::array<float, 4> result{};
  for (size_t i = 0; i < 4; ++i) {
    result[i] = static_cast<float>(format.compression.is_srgb && i < 3 ? linear_of_srgb(colour[i])
                                                                       : colour[i]);
  }
  return result;
}

}  // namespace hipimage::sim
