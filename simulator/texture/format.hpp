// Texel formats, and the conversion between their bits and a shader's four channels.
#pragma once

#include <array>
#include <string>

#include "common/gpu_model.hpp"
#include "common/lanes.hpp"

namespace hipimage::sim {

// For 32 lanes: four channels, or a texel's raw dwords.
using Texels = std::array<Lanes, 4>;

enum class Numeric { Unorm, Snorm, Uscaled, Sscaled, Uint, Sint, Float, Srgb };

double linear_of_srgb(double encoded);

struct Compression {
  int number = 0;  // 1 to 7 for BC1 to BC7
  bool is_signed = false;
  bool is_srgb = false;
};

// A compressed one has the bytes of a block, and is otherwise the floats that reading it gives.
struct Format {
  // Throws a Fault for a number that the generation lacks, or that is not simulated.
  static const Format& find(Generation generation, uint32_t number);
  // For a null descriptor, whose channels are all zero whatever the format.
  static const Format& placeholder();

  bool is_integer() const { return numeric == Numeric::Uint || numeric == Numeric::Sint; }
  bool is_compressed() const { return compression.number != 0; }
  // Of the texels on each side of an element.
  uint32_t log2_side() const { return is_compressed() ? 2 : 0; }
  uint32_t one() const { return is_integer() ? 1 : 0x3f800000; }

  // One channel as it lies in memory, before any swizzle.
  void decode_channel(const Texels& raw, int channel, Lanes& values) const;

  std::string name;  // AMD's, which lists the widths from the highest bit down
  Numeric numeric = Numeric::Uint;
  int channels = 0;
  uint32_t bytes = 0;
  std::array<uint32_t, 4> bits{};  // from the lowest bit up
  std::array<uint32_t, 4> first_bit{};
  Compression compression;
};

// A descriptor's dst_sel field: where one of the shader's channels comes from.
struct Select {
  static constexpr Select channel(int index) { return {4U + index}; }

  bool is_valid() const { return code != 2 && code != 3; }
  bool is_channel() const { return code >= 4; }
  int index() const { return static_cast<int>(code) - 4; }
  uint32_t constant(const Format& format) const { return code == 1 ? format.one() : 0; }

  uint32_t code = 0;
};

// A format as seen through a descriptor's swizzle.
struct TexelView {
  TexelView() = default;
  // The swizzle is the low twelve bits of a descriptor's fourth dword.
  TexelView(const Format& texel_format, uint32_t swizzle);

  // Throws a Fault if the swizzle takes this channel from one that the format lacks.
  Select source_of(int channel) const;

  void decode(const Texels& raw, uint32_t channel_mask, Texels& values) const;
  // A store applies the swizzle backwards.
  void encode(const Texels& values, Texels& raw) const;

  const Format* format = &Format::placeholder();
  std::array<Select, 4> select{};
};

}  // namespace hipimage::sim
