// How a texel's channels lie in the data registers of an image or formatted buffer instruction.
#pragma once

#include "core/wave.hpp"
#include "texture/format.hpp"

namespace hipimage::sim {

struct TexelRegisters {
  int first = 0;
  uint32_t channel_mask = 0;  // the channels that are present, one after the other
  bool halves = false;        // d16: two channels to a register
  bool has_status = false;    // tfe: one more register

  int count() const;

  // For a store. The generation decides what the absent channels hold.
  void read(const Wave& wave, int half, const Format& format, Texels& values) const;
  void write(Wave& wave, int half, const Format& format, const Texels& values) const;
};

}  // namespace hipimage::sim
