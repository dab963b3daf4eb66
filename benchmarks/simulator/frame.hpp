// The frame that both sides resolve. fill.comp writes the same values.
#pragma once

constexpr int kWidth = 1920, kHeight = 1080, kSamples = 4;

constexpr unsigned char texel(int x, int y, int sample, int channel) {
  return (x + 3 * y + 50 * channel) % 200 + 16 * sample;
}

inline bool is_resolved(const unsigned char* pixels) {
  for (int i = 0; i < 4 * kWidth * kHeight; ++i) {
    if (pixels[i] != texel(i / 4 % kWidth, i / 4 / kWidth, 0, i % 4) + 24) return false;
  }
  return true;
}
