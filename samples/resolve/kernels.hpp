// Two resolves, each with sample merging and without.
#pragma once

#include <hipimage/hipimage.hpp>

namespace samples {

enum class Merging { Off, On };

// Averages the samples of each pixel.
void resolve_color(const hipimage::ImageView& samples, const hipimage::ImageView& out,
                   Merging merging);
// Keeps the nearest depth of each pixel.
void resolve_depth(const hipimage::ImageView& samples, const hipimage::ImageView& out,
                   Merging merging);

// The waves of those launches that hold a pixel. Each executes its instructions for all of its own.
constexpr int kLanesPerWave = 32;
constexpr long waves_with_pixels(int width, int height) {
  return long{(width + kLanesPerWave - 1) / kLanesPerWave} * height;
}

}  // namespace samples
