// Sampling, by Vulkan's rules, with the eight fraction bits that hardware keeps of a coordinate.
#pragma once

#include "texture/image.hpp"
#include "texture/sampler.hpp"

namespace hipimage::sim {

// Everything is floats but the offsets.
struct SampleRequest {
  uint32_t lanes = 0;
  // The third is the depth, the layer, or 8 * cube + face. On a face the others run from 1 to 2.
  std::array<const Lanes*, 3> coordinates{};
  const Lanes* offsets = &kZeros;  // a signed six-bit number in each byte
  const Lanes* bias = &kZeros;
  const Lanes* reference = nullptr;  // to compare with
  const Lanes* least_lod = nullptr;
  // With neither of these, the gradients are differences within each group of four lanes.
  const Lanes* lod = nullptr;
  bool has_gradients = false;
  std::array<const Lanes*, 3> gradients[2] = {};
};

void sample_texels(const Image& image, const Sampler& sampler, const SampleRequest& request,
                   uint32_t channel_mask, Texels& values);

// One channel of the four texels that a linear filter would blend.
void gather_texels(const Image& image, const Sampler& sampler, const SampleRequest& request,
                   int channel, Texels& values);

// The level of detail after and before clamping.
void query_lod(const Image& image, const Sampler& sampler, const SampleRequest& request,
               Texels& values);

}  // namespace hipimage::sim
