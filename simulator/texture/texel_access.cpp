#include "texture/texel_access.hpp"

#include <cstring>

#include "texture/compression.hpp"

namespace hipimage::sim {
namespace {

void locate_in_level(const Image& image, const TexelCoordinates& at, uint32_t level, uint32_t lanes,
                     TexelPlaces& __restrict places) {
  const SurfaceLayout& layout = image.layout;
  const LevelLayout& in_level = layout.levels[image.first_level + level];
  const auto [width, height, depth] = image.extent(level);
  const Lanes& xs = *at.x;
  const Lanes& ys = *at.y;
  const Lanes& zs = *at.z;
  const Lanes& samples = *at.sample;
  const uint32_t log2_side = image.view.format->log2_side();
  uint32_t pixels = 0;
  uint32_t found = 0;
  for (int i = 0; i < kLanes; ++i) {
    const uint32_t x = xs[i];
    const uint32_t y = ys[i];
    const uint32_t z = zs[i] + image.first_layer;
    const uint32_t pixel = all_ones_if(has_lane(lanes, i)) & all_ones_if(x < width) &
                           all_ones_if(y < height) & all_ones_if(zs[i] < depth);
    const uint32_t texel = pixel & all_ones_if(samples[i] < image.samples);
    places.block[i] |= layout.block_of(in_level, x >> log2_side, y >> log2_side, z) & texel;
    places.byte[i] |=
        layout.byte_in_block(in_level, x >> log2_side, y >> log2_side, z, samples[i]) & texel;
    pixels |= pixel & kLaneBit[i];
    found |= texel & kLaneBit[i];
  }
  for (const int i : LanesOf(log2_side != 0 ? found : 0))
    places.in_element[i] = ys[i] % 4 * 4 + xs[i] % 4;
  places.found |= found;
  places.lacking_sample |= pixels & ~found;
}

void locate(const Image& image, const TexelCoordinates& at, uint32_t lanes, TexelPlaces& places) {
  copy_all_lanes(places.block, kZeros);
  copy_all_lanes(places.byte, kZeros);
  places.found = places.lacking_sample = 0;
  if (at.level == &kZeros && !image.is_null()) return locate_in_level(image, at, 0, lanes, places);
  const Lanes& levels = *at.level;
  while (lanes != 0) {
    const uint32_t level = levels[*LanesOf(lanes)];
    uint32_t alike = 0;
    for (int i = 0; i < kLanes; ++i) alike |= kLaneBit[i] & all_ones_if(levels[i] == level);
    if (level < image.levels) locate_in_level(image, at, level, lanes & alike, places);
    lanes &= ~alike;
  }
}

void step_sample(const Image& image, const TexelPlaces& first, uint32_t step,
                 TexelPlaces& __restrict places) {
  places.found = step < image.samples ? first.found : 0;
  places.lacking_sample = first.lacking_sample | (first.found & ~places.found);
  const uint32_t moved = step << (image.layout.log2_strip + image.layout.log2_element);
  copy_all_lanes(places.block, first.block);
  for (int i = 0; i < kLanes; ++i) {
    places.byte[i] = first.byte[i] ^ (moved & all_ones_if(has_lane(places.found, i)));
  }
}

// Lanes without a texel read the image's first, which spares a branch, and are cleared afterwards.
template <uint32_t kBytes>
void read_sized(const Image& image, const TexelPlaces& places, Texels& __restrict raw) {
  constexpr uint32_t kWords = divide_up(kBytes, 4);
  for (int i = 0; i < kLanes; ++i) {
    uint32_t words[kWords] = {};
    std::memcpy(words, places.texel(image, i), kBytes);
    for (uint32_t word = 0; word < kWords; ++word) raw[word][i] = words[word];
  }
  for (uint32_t word = 0; places.found != ~0U && word < kWords; ++word) {
    copy_lanes(raw[word], kZeros, ~places.found);
  }
}

template <uint32_t kBytes>
void write_sized(const Image& image, const TexelPlaces& places, const Texels& raw) {
  uint8_t* const texels = image.texels.get();
  const uint32_t log2_block_bytes = image.layout.log2_block_bytes;
  for (const int i : LanesOf(places.found)) {
    uint32_t words[divide_up(kBytes, 4)];
    for (size_t word = 0; word < std::size(words); ++word) words[word] = raw[word][i];
    std::memcpy(texels + (uint64_t{places.block[i]} << log2_block_bytes) + places.byte[i], words,
                kBytes);
  }
}

}  // namespace

void locate_texels(const Image& image, const TexelCoordinates& at, uint32_t lanes,
                   TexelPlaces& places) {
  vectorised<locate>()(image, at, lanes, places);
}

void locate_later_sample(const Image& image, const TexelPlaces& first, uint32_t step,
                         TexelPlaces& places) {
  vectorised<step_sample>()(image, first, step, places);
}

void read_texels(const Image& image, const TexelPlaces& places, Texels& raw) {
  if (places.found == 0) {
    raw = {};
    return;
  }
  static const std::array kBySize = {vectorised<read_sized<1>>(), vectorised<read_sized<2>>(),
                                     vectorised<read_sized<4>>(), vectorised<read_sized<8>>(),
                                     vectorised<read_sized<16>>()};
  kBySize[image.layout.log2_element](image, places, raw);
  const Format& format = *image.view.format;
  for (const int i : LanesOf(format.is_compressed() ? places.found : 0)) {
    std::array<uint32_t, 4> block{};
    for (uint32_t word = 0; word < format.bytes / 4; ++word) block[word] = raw[word][i];
    const std::array<float, 4> texel = decompress(format, block, places.in_element[i]);
    for (size_t channel = 0; channel < 4; ++channel) raw[channel][i] = as_bits(texel[channel]);
  }
  for (int channel = 2; format.is_compressed() && channel < 4; ++channel)
    copy_lanes(raw[channel], kZeros, ~places.found);
}

void write_texels(const Image& image, const TexelPlaces& places, const Texels& raw) {
  static constexpr std::array kBySize = {write_sized<1>, write_sized<2>, write_sized<4>,
                                         write_sized<8>, write_sized<16>};
  kBySize[image.layout.log2_element](image, places, raw);
}

}  // namespace hipimage::sim
