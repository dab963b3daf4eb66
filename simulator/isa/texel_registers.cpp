#include "isa/texel_registers.hpp"

#include "core/device.hpp"

namespace hipimage::sim {
namespace {

uint32_t widen(const Format& format, uint32_t half) {
  if (format.numeric == Numeric::Uint) return half;
  return format.numeric == Numeric::Sint ? sign_extend(half, 16) : as_bits(from_half(half));
}

// Integers saturate. Floats of 32 bits are cut short, and all else is rounded.
uint32_t narrow(const Format& format, uint32_t value) {
  if (format.numeric == Numeric::Uint) return std::min(value, 0xffffU);
  if (format.numeric == Numeric::Sint) return std::clamp<int32_t>(value, -32768, 32767) & 0xffff;
  return format.bits[0] == 32 ? to_half_toward_zero(as_float(value)) : to_half(as_float(value));
}

void read_registers(const TexelRegisters& from, const Wave& wave, int half, const Format& format,
                    Texels& values) {
  const Lanes* rows = &wave.vgpr[half][from.first];
  int slot = 0;
  for (const int channel : LanesOf(from.channel_mask)) {
    if (from.halves) {
      for (int i = 0; i < kLanes; ++i) {
        values[channel][i] = widen(format, field(rows[slot / 2][i], slot % 2 * 16, 16));
      }
    } else {
      copy_all_lanes(values[channel], rows[slot]);
    }
    ++slot;
  }
  const bool repeats_first = wave.device->model().generation >= Generation::Gfx12;
  for (const int channel : LanesOf(~from.channel_mask & 15)) {
    copy_all_lanes(values[channel], repeats_first ? values[*LanesOf(from.channel_mask)] : kZeros);
  }
}

void write_registers(const TexelRegisters& to, Wave& wave, int half, const Format& format,
                     const Texels& values) {
  Lanes* rows = &wave.vgpr[half][to.first];
  const uint32_t exec = wave.exec(half);
  int slot = 0;
  for (const int channel : LanesOf(to.channel_mask)) {
    if (to.halves) {
      for (const int i : LanesOf(exec)) {
        const uint32_t shift = slot % 2 * 16;
        uint32_t& word = rows[slot / 2][i];
        word = (word & 0xffff0000 >> shift) | narrow(format, values[channel][i]) << shift;
      }
    } else if (exec == ~0U) {
      copy_all_lanes(rows[slot], values[channel]);
    } else {
      copy_lanes(rows[slot], values[channel], exec);
    }
    ++slot;
  }
  // Every page is resident.
  if (to.has_status) copy_lanes(rows[to.count() - 1], kZeros, exec);
}

}  // namespace

int TexelRegisters::count() const {
  const int channels = __builtin_popcount(channel_mask);
  return (halves ? (channels + 1) / 2 : channels) + (has_status ? 1 : 0);
}

void TexelRegisters::read(const Wave& wave, int half, const Format& format, Texels& values) const {
  vectorised<read_registers>()(*this, wave, half, format, values);
}

void TexelRegisters::write(Wave& wave, int half, const Format& format, const Texels& values) const {
  vectorised<write_registers>()(*this, wave, half, format, values);
}

}  // namespace hipimage::sim
