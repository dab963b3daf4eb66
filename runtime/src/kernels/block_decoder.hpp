// Decodes one texel of a BC1 to BC7 block, as the Khronos Data Format Specification defines them.
// Texels count from 0 to 15, row by row. sRGB is left encoded.
#pragma once

#include <hipimage/detail/macros.hpp>
#include <hipimage/format.hpp>

#include "block_tables.hpp"

namespace hipimage::detail::blocks {

using Texel = float __attribute__((ext_vector_type(4)));
using Block = unsigned __attribute__((ext_vector_type(4)));
using u64 = unsigned long long;

// A count of zero gives zero.
HIPIMAGE_DEVICE unsigned bits_at(Block block, unsigned first, unsigned count) {
  const u64 low = block.x | u64(block.y) << 32, high = block.z | u64(block.w) << 32;
  const u64 from_first =
      first < 64 ? low >> first % 64 | high << 1 << (63 - first % 64) : high >> first % 64;
  return unsigned(from_first) & ((1U << count) - 1);
}

HIPIMAGE_DEVICE int with_sign(unsigned value, unsigned bits) {
  return int(value << (32 - bits)) >> (32 - bits);
}

HIPIMAGE_DEVICE Texel from_565(unsigned colour) {
  return {float(colour >> 11) / 31, float(colour >> 5 & 63) / 63, float(colour & 31) / 31, 1};
}

// BC1, and the colours of BC2 and BC3, which always have four.
HIPIMAGE_DEVICE Texel decode_colour(unsigned ends, unsigned codes, unsigned texel,
                                    bool may_have_three) {
  const unsigned first = ends & 0xffff, last = ends >> 16, code = codes >> 2 * texel & 3;
  const bool has_three = may_have_three && first <= last;
  if (has_three && code == 3) return 0;
  const float share = code < 2 ? float(code) : has_three ? 0.5F : float(code - 1) / 3;
  return from_565(first) + (from_565(last) - from_565(first)) * share;
}

// BC4, each half of BC5, and the alpha of BC3.
HIPIMAGE_DEVICE float decode_channel(unsigned low, unsigned high, unsigned texel, bool is_signed) {
  const int first = is_signed ? with_sign(low, 8) : int(low & 255);
  const int last = is_signed ? with_sign(low >> 8, 8) : int(low >> 8 & 255);
  const int code = int((low | u64(high) << 32) >> (16 + 3 * texel)) & 7,
            steps = first > last ? 7 : 5;
  if (code > steps) return code == 7 ? 1.0F : is_signed ? -1.0F : 0.0F;
  const int step = code == 0 ? 0 : code == 1 ? steps : code - 1;
  const int sum =
      (first < -127 ? -127 : first) * (steps - step) + (last < -127 ? -127 : last) * step;
  return float(sum) / float(steps * (is_signed ? 127 : 255));
}

// How a BC6H or BC7 block is parted into subsets, each with its own two ends.
struct Partition {
  HIPIMAGE_DEVICE unsigned subset_of(unsigned texel) const {
    return subsets == 1   ? 0
           : subsets == 2 ? kTwoSubsets[number] >> texel & 1
                          : kThreeSubsets[number] >> 2 * texel & 3;
  }

  // The texel's weight in 64ths. One texel of each subset has an index that is a bit shorter.
  HIPIMAGE_DEVICE int weight_of(Block block, unsigned first_bit, unsigned index_bits,
                                unsigned texel) const {
    const unsigned anchors = kAnchors[number];
    const unsigned shorter =
        1 | (subsets == 1   ? 0
             : subsets == 2 ? 1U << (anchors >> 8)
                            : 1U << (anchors >> 4 & 15) | 1U << (anchors & 15));
    const unsigned before = texel * index_bits - __builtin_popcount(shorter & ((1U << texel) - 1));
    const unsigned index = bits_at(block, first_bit + before, index_bits - (shorter >> texel & 1));
    const unsigned last = (1U << index_bits) - 1;
    return int((128 * index + last) / (2 * last));
  }

  unsigned subsets, number;
};

HIPIMAGE_DEVICE int mix(int first, int last, int weight) {
  return (first * (64 - weight) + last * weight + 32) >> 6;
}

HIPIMAGE_DEVICE Texel decode_bc7(Block block, unsigned texel) {
  if ((block.x & 255) == 0) return 0;
  const unsigned number = __builtin_ctz(block.x);
  const Bc7Mode mode = kBc7Modes[number];
  const unsigned choices = block.x >> (number + 1), ends = 2 * mode.subsets;
  const Partition partition = {mode.subsets, choices & ((1U << mode.partition_bits) - 1)};
  const bool has_two_indices = mode.second_index_bits != 0;
  const unsigned rotation = has_two_indices ? choices & 3 : 0;
  const unsigned colours =
      number + 1 + mode.partition_bits + (has_two_indices ? 2 : 0) + (number == 4);
  const unsigned low_bits = colours + ends * (3 * mode.colour_bits + mode.alpha_bits);
  const unsigned indices = low_bits + mode.low_bits;

  const int first_weight = partition.weight_of(block, indices, mode.index_bits, texel);
  const int second_weight =
      has_two_indices ? partition.weight_of(block, indices + 31, mode.second_index_bits, texel)
                      : first_weight;
  const bool swaps_indices = number == 4 && (choices & 4) != 0;
  const unsigned subset = partition.subset_of(texel);
  Texel result;
#pragma unroll
  for (unsigned channel = 0; channel < 4; ++channel) {
    const unsigned bits = channel < 3 ? mode.colour_bits : mode.alpha_bits;
    const auto end_at = [&](unsigned end) {
      const unsigned has_low = mode.low_bits != 0, width = bits + has_low;
      const unsigned high =
          bits_at(block, colours + channel * ends * mode.colour_bits + end * bits, bits);
      const unsigned low =
          bits_at(block, low_bits + (mode.low_bits == ends ? end : subset), has_low);
      const unsigned top = (high << has_low | low) << (8 - width);
      return bits == 0 ? 255 : int(top | top >> width);
    };
    const int weight = (channel == 3) != swaps_indices ? second_weight : first_weight;
    result[channel] = float(mix(end_at(2 * subset), end_at(2 * subset + 1), weight)) / 255;
  }
  return rotation == 0   ? result
         : rotation == 1 ? result.wyzx
         : rotation == 2 ? result.xwzy
                         : result.xywz;
}

// As it is stored, which for all but the first may be a difference from that one.
HIPIMAGE_DEVICE unsigned bc6h_end(Block block, const Bc6hMode& mode, unsigned channel,
                                  unsigned end) {
  const unsigned bits = mode.later_bits[channel], second = 35 + 10 * channel;
  if (end == 0) {
    // Bits past the tenth follow the second end, the highest first.
    const unsigned more = mode.bits > 10 ? mode.bits - 10 : 0;
    const unsigned high =
        __builtin_bitreverse32(bits_at(block, second + bits, more)) >> 16 >> (16 - more);
    return bits_at(block, 5 + 10 * channel, mode.bits - more) | high << 10;
  }
  if (end == 1) return bits_at(block, second, bits);
  if (channel == 0) return bits_at(block, end == 2 ? 65 : 71, bits);
  const unsigned part = 2 * (channel - 1) + (end - 2);
  unsigned value = 0;
  for (unsigned bit = 0; bit < bits; ++bit) {
    const unsigned place = part == 3 ? mode.last_blue[bit]
                           : bit < 4 ? 41 + 10 * part + bit
                                     : mode.high_bits[part][bit - 4];
    value |= bits_at(block, place, 1) << bit;
  }
  return value;
}

// Spreads an end over 16 bits, or 15 and a sign.
HIPIMAGE_DEVICE int widen_bc6h(unsigned stored, unsigned bits, bool is_signed) {
  const int value = is_signed ? with_sign(stored, bits) : int(stored & ((1U << bits) - 1));
  if (bits == 16 || value == 0) return value;
  const int size = value < 0 ? -value : value, used = int(bits) - is_signed, all = 16 - is_signed;
  const int wide = size >= (1 << used) - 1 ? (1 << all) - 1 : (2 * size + 1) << (all - 1) >> used;
  return value < 0 ? -wide : wide;
}

HIPIMAGE_DEVICE Texel decode_bc6h(Block block, unsigned texel, bool is_signed) {
  const unsigned kind = block.x & 3, number = kind < 2 ? kind : 8 * kind - 14 + (block.x >> 2 & 7);
  Texel result = {0, 0, 0, 1};
  if (number >= 14) return result;
  const Bc6hMode& mode = kBc6hModes[number];
  const bool has_two = number < 10;
  const Partition partition = {has_two ? 2U : 1U, bits_at(block, 77, 5)};
  const int weight = partition.weight_of(block, has_two ? 82 : 65, has_two ? 3 : 4, texel);
  const unsigned subset = partition.subset_of(texel);
#pragma unroll
  for (unsigned channel = 0; channel < 3; ++channel) {
    const unsigned first = bc6h_end(block, mode, channel, 0), bits = mode.later_bits[channel];
    const auto end_at = [&](unsigned end) {
      const unsigned stored = bc6h_end(block, mode, channel, end);
      const bool is_difference = end != 0 && bits != mode.bits;
      return widen_bc6h(is_difference ? first + with_sign(stored, bits) : stored, mode.bits,
                        is_signed);
    };
    const int mixed = mix(end_at(2 * subset), end_at(2 * subset + 1), weight);
    const int half =
        (mixed < 0 ? -mixed : mixed) * 31 >> (is_signed ? 5 : 6) | (mixed < 0 ? 0x8000 : 0);
    result[channel] = float(__builtin_bit_cast(_Float16, (unsigned short)half));
  }
  return result;
}

// `format` is not an sRGB one.
HIPIMAGE_DEVICE Texel decode(Format format, Block block, unsigned texel) {
  const bool is_signed =
      format == Format::Bc4Snorm || format == Format::Bc5Snorm || format == Format::Bc6hSfloat;
  if (format == Format::Bc7Unorm) return decode_bc7(block, texel);
  if (format == Format::Bc6hUfloat || format == Format::Bc6hSfloat)
    return decode_bc6h(block, texel, is_signed);
  if (format >= Format::Bc4Unorm && format <= Format::Bc5Snorm) {
    const float green =
        format >= Format::Bc5Unorm ? decode_channel(block.z, block.w, texel, is_signed) : 0;
    return {decode_channel(block.x, block.y, texel, is_signed), green, 0, 1};
  }
  const bool is_bc1 = format == Format::Bc1Unorm || format == Format::Bc1RgbUnorm;
  Texel colour =
      decode_colour(is_bc1 ? block.x : block.z, is_bc1 ? block.y : block.w, texel, is_bc1);
  if (format == Format::Bc1RgbUnorm) colour.w = 1;
  if (format == Format::Bc2Unorm) colour.w = float(bits_at(block, 4 * texel, 4)) / 15;
  if (format == Format::Bc3Unorm) colour.w = decode_channel(block.x, block.y, texel, false);
  return colour;
}

}  // namespace hipimage::detail::blocks
