// sample_cubic, against the B-spline's own sum over four texels on each axis.
#include <algorithm>
#include <cmath>

#include "kernels.hpp"

namespace hipimage {
namespace {

double spline(double distance) {
  const double d = std::fabs(distance);
  return d < 1 ? 2.0 / 3 - d * d + d * d * d / 2 : d < 2 ? std::pow(2 - d, 3) / 6 : 0;
}

// -1 for the border.
int addressed(int index, int size, Address address) {
  if (address == Address::ClampToBorder) return index >= 0 && index < size ? index : -1;
  if (address == Address::ClampToEdge) return std::clamp(index, 0, size - 1);
  const int period = address == Address::Repeat ? size : 2 * size,
            within = (index % period + period) % period;
  return within < size ? within : period - 1 - within;
}

struct Volume {
  // `at` is in texels, and the border is white.
  double cubic(Four at, Address address, int layer) const {
    double sum = 0;
    for (int tap = 0; tap < 1 << 2 * axes; ++tap) {
      double weight = 1;
      int index[3] = {0, 0, layer};
      for (int axis = 0; axis < axes; ++axis) {
        const int texel = int(std::floor(at[axis] - 0.5)) - 1 + (tap >> 2 * axis & 3);
        weight *= spline(at[axis] - 0.5 - texel);
        index[axis] = addressed(texel, sizes[axis], address);
      }
      const bool is_border = std::min({index[0], index[1], index[2]}) < 0;
      sum +=
          weight * (is_border ? 1 : texels[(index[2] * sizes[1] + index[1]) * sizes[0] + index[0]]);
    }
    return sum;
  }

  int axes;
  std::array<int, 3> sizes;
  std::vector<float> texels;
};

TEST(Cubic, IsTheBSplineOfTheFirstLevelWhateverTheSamplersFilter) {
  Random random(1);
  for (int trial = 0; trial < 48; ++trial) {
    const int axes = 1 + trial % 3;
    const std::array<int, 3> sizes = {random.between(2, 19), axes > 1 ? random.between(1, 9) : 1,
                                      axes > 1 ? random.between(1, 5) : 1};
    const Image image({Format::R32Float, sizes[0], axes > 1 ? sizes[1] : 0,
                       axes == 3 ? sizes[2] : 0, axes == 2 ? sizes[2] : 0, 2});
    Volume volume = {axes, sizes, std::vector<float>(size_t{1} * sizes[0] * sizes[1] * sizes[2])};
    for (float& texel : volume.texels) texel = float(random.one_in(2));
    clear(image, {100});
    image.upload(volume.texels);

    const Address address = random.pick(
        {Address::Repeat, Address::MirroredRepeat, Address::ClampToEdge, Address::ClampToBorder});
    SamplerDesc desc = {random.pick({Filter::Nearest, Filter::Linear}), Filter::Nearest, address};
    desc.normalized = address < Address::ClampToEdge || random.one_in(2);
    desc.min_lod = desc.normalized ? 1 : 0;
    desc.reduction = Reduction::Max;
    desc.border_color = BorderColor::OpaqueWhite;
    const int layer = axes == 2 ? random.between(0, sizes[2] - 1) : 0;
    Fours places = random_places(random, -0.5F, 1.5F), in_texels = places;
    for (size_t i = 0; i < places.size(); ++i) {
      for (int axis = 0; axis < axes; ++axis) in_texels[i][axis] *= float(sizes[axis]);
      if (!desc.normalized) places[i] = in_texels[i];
      if (axes == 2) places[i][2] = float(layer);
    }
    const Fours got = sample_cubic(image, Sampler(desc), places);
    for (size_t i = 0; i < places.size(); ++i) {
      ASSERT_NEAR(got[i][0], volume.cubic(in_texels[i], address, layer), axes / 512.0 + 1e-5)
          << "trial " << trial;
    }
  }
}

}  // namespace
}  // namespace hipimage
