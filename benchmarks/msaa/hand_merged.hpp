// The workloads with image_msaa_load placed by hand, for the fewest image instructions. Each knows
// its sample count at compile time.
#pragma once

#include "bare_images.hpp"
#include "workloads.hpp"

#define ON_DEVICE static __device__ __forceinline__

namespace msaa::by_hand {

// Calls `use(sample, value)` for one channel of each sample.
template <int kSamples, class Image, class Use>
ON_DEVICE void for_samples(const Image& image, int2 at, Use use) {
#pragma unroll
  for (int first = 0; first < kSamples; first += 4) {
    Quad values = image.four_samples(at, first);
#pragma unroll
    for (int i = 0; i < 4 && i < kSamples; ++i) use(first + i, float(values[i]));
  }
}

// The same for red, green and blue of samples `first` to `first` + 3.
template <class Image, class Use>
ON_DEVICE void for_four_colors(const Image& image, int2 at, int first, Use use) {
  Quad r = image.template four_samples<0>(at, first), g = image.template four_samples<1>(at, first),
       b = image.template four_samples<2>(at, first);
#pragma unroll
  for (int i = 0; i < 4; ++i) use(first + i, float4(r[i], g[i], b[i], 1));
}

// Four channels of four samples take four instructions either way.
using msaa::Box;
using msaa::SampleOfLane;

template <int kSamples>
struct ToneMapped {
  template <class In>
  ON_DEVICE float4 pixel(const In& in, int2 at, Parameters parameters) {
    using Plain = msaa::ToneMapped<kSamples>;
    if (kSamples == 2) return Plain::pixel(in, at, parameters);
    float4 sum(0, 0, 0, 0);
    for (int first = 0; first < kSamples; first += 4) {
      for_four_colors(in.color, at, first, [&](int, float4 c) { Plain::add(sum, c); });
    }
    return sum / sum.w;
  }
};

template <int kSamples>
struct DepthMinMax {
  template <class In>
  ON_DEVICE float4 pixel(const In& in, int2 at, Parameters) {
    float4 range(1, 0, 0, 1);
    for_samples<kSamples>(
        in.depth, at, [&](int, float z) { range = {fminf(range.x, z), fmaxf(range.y, z), 0, 1}; });
    return range;
  }
};

template <int kSamples>
struct DepthReduction {
  template <class In>
  ON_DEVICE float4 pixel(const In& in, int2 at, Parameters) {
    float4 range(1, 0, 0, 1);
    for_samples<kSamples>(in.depth, at,
                          [&](int, float z) { msaa::DepthReduction<kSamples>::add(range, z); });
    return range;
  }
};

template <int kSamples>
struct ShadowMoments {
  template <class In>
  ON_DEVICE float4 pixel(const In& in, int2 at, Parameters) {
    float4 sum(0, 0, 0, 0);
    for_samples<kSamples>(in.depth, at,
                          [&](int, float z) { sum += msaa::ShadowMoments<kSamples>::moments(z); });
    return sum / float(kSamples);
  }
};

// Three merged loads beat plain ones only where all four samples are inside the filter.
template <int kSamples>
struct WideFilter {
  template <class In>
  ON_DEVICE float4 pixel(const In& in, int2 at, Parameters parameters) {
    using Plain = msaa::WideFilter<kSamples>;
    if (kSamples == 2) return Plain::pixel(in, at, parameters);
    return Plain::filter(
        in, at, parameters.diameter, [&](float4& sum, int2 neighbour, int dx, int dy) {
          auto weight = [&](int s) { return Plain::weight(dx, dy, s, parameters.diameter); };
          auto add = [&](int s, float4 c) { sum += float4(c.x, c.y, c.z, 1) * weight(s); };
#pragma unroll
          for (int first = 0; first < kSamples; first += 4) {
            if (weight(first) > 0 && weight(first + 1) > 0 && weight(first + 2) > 0 &&
                weight(first + 3) > 0) {
              for_four_colors(in.color, neighbour, first, add);
              continue;
            }
#pragma unroll
            for (int s = first; s < first + 4; ++s) {
              if (weight(s) > 0) add(s, in.color.load(neighbour, s));
            }
          }
        });
  }
};

template <int kSamples>
struct EdgeClassification {
  template <class In>
  ON_DEVICE float4 pixel(const In& in, int2 at, Parameters) {
    float depth = 0;
    unsigned material = 0;
    bool edge = false;
#pragma unroll
    for (int first = 0; first < kSamples; first += 4) {
      if (edge) break;
      Quad depths = in.depth.four_samples(at, first), ids = in.ids.four_samples(at, first);
#pragma unroll
      for (int i = 0; i < 4 && i < kSamples; ++i) {
        unsigned own = __float_as_uint(ids[i]) >> 8;
        if (first + i == 0) depth = depths[0], material = own;
        edge |= msaa::EdgeClassification<kSamples>::differ(depths[i], depth) || own != material;
      }
    }
    return {edge ? 1.0F : 0.0F, 0, 0, 1};
  }
};

template <int kSamples>
struct VisibilityBuffer {
  template <class In>
  ON_DEVICE float4 pixel(const In& in, int2 at, Parameters parameters) {
    unsigned ids[kSamples];
    for_samples<kSamples>(in.ids, at, [&](int s, float bits) { ids[s] = __float_as_uint(bits); });
    return msaa::VisibilityBuffer<kSamples>::list(
        parameters.pixels + (at.y * in.ids.width() + at.x) * kSamples,
        [&](int s) { return ids[s]; });
  }
};

template <int kSamples>
struct RepresentativeSample {
  template <class In>
  ON_DEVICE float4 pixel(const In& in, int2 at, Parameters) {
    int best = 0;
    float nearest = 2;
    for_samples<kSamples>(in.depth, at, [&](int s, float z) {
      if (z < nearest) best = s;
      nearest = fminf(nearest, z);
    });
    return in.color.load(at, best);
  }
};

}  // namespace msaa::by_hand
