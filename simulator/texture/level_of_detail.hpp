// Chooses the mip levels, the filter and the anisotropic taps for one lane.
#pragma once

#include "texture/filter.hpp"

namespace hipimage::sim {

struct LevelChoice {
  float raw_lod = 0;
  bool is_point = false;  // both gradients are zero
  uint32_t level = 0;
  float next_level_weight = 0;
  Sampler::Filter filter;
  // The taps are spread evenly along the longer gradient.
  uint32_t taps = 1;
  std::array<float, 3> long_axis{};
};

LevelChoice choose_levels(const Image& image, const Sampler& sampler, const SampleRequest& request,
                          int lane);

}  // namespace hipimage::sim
