#include "texture/level_of_detail.hpp"

#include <cmath>

namespace hipimage::sim {
namespace {

using Gradient = std::array<float, 3>;

Gradient gradient_of(const Image& image, const SampleRequest& request, int direction, int lane) {
  Gradient gradient{};
  const int corner = lane & ~3;
  for (int axis = 0; axis < axis_count(image.type); ++axis) {
    const Lanes& coordinate = *request.coordinates[axis];
    gradient[axis] = request.has_gradients ? as_float((*request.gradients[direction][axis])[lane])
                                           : as_float(coordinate[corner + 1 + direction]) -
                                                 as_float(coordinate[corner]);
  }
  return gradient;
}

double length_in_texels(const Image& image, const Sampler& sampler, const Gradient& gradient) {
  const Extent extent = image.extent(0);
  double sum = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double length = double{gradient[axis]} * (sampler.unnormalized ? 1 : extent[axis]);
    sum += length * length;
  }
  return std::sqrt(sum);
}

float lod_from_gradients(const Image& image, const Sampler& sampler, const SampleRequest& request,
                         int lane, LevelChoice& choice) {
  const Gradient gradients[2] = {gradient_of(image, request, 0, lane),
                                 gradient_of(image, request, 1, lane)};
  const double lengths[2] = {length_in_texels(image, sampler, gradients[0]),
                             length_in_texels(image, sampler, gradients[1])};
  const int longer = lengths[1] > lengths[0] ? 1 : 0;
  choice.is_point = lengths[0] == 0 && lengths[1] == 0;
  double ratio = 1;
  if (sampler.minification.anisotropic && lengths[longer] > 1 && std::isfinite(lengths[longer]) &&
      (image.levels > 1 || !sampler.isotropic_without_levels)) {
    // Taps need be no closer than a texel.
    ratio = std::fmin(lengths[longer] / std::fmax(lengths[1 - longer], 1), sampler.max_anisotropy);
    choice.taps = static_cast<uint32_t>(std::ceil(ratio));
    choice.long_axis = gradients[longer];
  }
  return static_cast<float>(std::log2(lengths[longer] / ratio));
}

// NaN becomes the lower bound, which also wins if the bounds are crossed.
float held_within(float value, float least, float most) {
  const float capped = value > most ? most : value;
  return capped > least ? capped : least;
}

}  // namespace

LevelChoice choose_levels(const Image& image, const Sampler& sampler, const SampleRequest& request,
                          int lane) {
  LevelChoice choice;
  const float base = request.lod ? as_float((*request.lod)[lane])
                                 : lod_from_gradients(image, sampler, request, lane, choice);
  choice.raw_lod = base + sampler.lod_bias + as_float((*request.bias)[lane]);
  const float least = request.least_lod
                          ? std::fmax(as_float((*request.least_lod)[lane]), sampler.min_lod)
                          : sampler.min_lod;
  const float lod = held_within(choice.raw_lod, least, sampler.max_lod);
  choice.filter = lod > 0 ? sampler.minification : sampler.magnification;

  const auto last_level = static_cast<float>(image.levels - 1);
  const float wanted = sampler.mip_filter == MipFilter::None ? 0 : lod;
  const float in_image = held_within(std::max(wanted, image.least_lod), 0, last_level);
  const auto fixed = static_cast<uint32_t>(in_image * 256);
  if (sampler.mip_filter == MipFilter::Linear) {
    choice.level = fixed / 256;
    choice.next_level_weight = static_cast<float>(fixed % 256) / 256;
  } else {
    choice.level = (fixed + 128) / 256;
  }
  return choice;
}

}  // namespace hipimage::sim
