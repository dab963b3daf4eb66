// A sampler as its four-dword descriptor gives it.
#pragma once

#include <array>
#include <cstdint>

#include "common/gpu_model.hpp"

namespace hipimage::sim {

// The values are the descriptor's.
enum class AddressMode {
  Repeat,
  Mirror,
  Edge,
  MirrorOnceEdge,
  HalfBorder,
  MirrorOnceHalfBorder,
  Border,
  MirrorOnceBorder,
};
enum class MipFilter { None, Nearest, Linear };
enum class Reduction { Blend, Minimum, Maximum };
enum class BorderColour { Transparent, Black, White };

struct Sampler {
  struct Filter {
    bool linear = false;
    bool linear_in_depth = false;
    bool anisotropic = false;
  };

  // Throws a Fault for a descriptor that hardware would not take.
  Sampler(Generation generation, const uint32_t* words);

  bool passes_comparison(float reference, float texel) const;

  std::array<AddressMode, 3> address{};
  Filter magnification;
  Filter minification;
  MipFilter mip_filter;
  Reduction reduction;
  BorderColour border;
  uint32_t comparison;
  uint32_t max_anisotropy;
  bool isotropic_without_levels;
  bool unnormalized;
  bool truncates;  // coordinates, which are otherwise rounded, to eight fraction bits
  bool seamless;
  float min_lod;
  float max_lod;
  float lod_bias;
};

}  // namespace hipimage::sim
