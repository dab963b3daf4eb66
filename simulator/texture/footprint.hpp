// The texels around one coordinate in one level, after addressing, and the weight of each.
#pragma once

#include "texture/image.hpp"
#include "texture/sampler.hpp"

namespace hipimage::sim {

struct Footprint {
  // A coordinate that no image has, which marks a texel as border.
  static constexpr uint32_t kBorder = UINT32_MAX;
  static constexpr int kNoCorner = -1;

  // In the order of memory: x changes fastest.
  std::array<Extent, 8> texels;
  std::array<float, 8> weights;
  int count;
  // Where three faces of a cube meet there is no fourth texel. Its weight is shared by the others.
  int missing_corner;
};

struct SamplePoint {
  std::array<float, 3> coordinates;
  uint32_t offsets;
  uint32_t level;
  Sampler::Filter filter;
};

void find_footprint(const Image& image, const Sampler& sampler, const SamplePoint& point,
                    Footprint& footprint);

}  // namespace hipimage::sim
