// Multisample workloads, as a user would write them. `In` holds the frame's images: hipimage's
// handles, their stand-ins for a stock compiler, or the host's arrays that check the results.
//
// Loops run to samples(), but where a renderer needs the count at compile time, for an array or a
// table of positions, they run to kSamples.
#pragma once

#include <hip/hip_runtime.h>

#define WORKLOAD static __host__ __device__ __forceinline__

namespace msaa {

constexpr int kTileWidth = 32, kTileHeight = 8;

struct Parameters {
  float diameter;    // of the wide filter, in pixels
  unsigned* pixels;  // room for a word for each sample
};

[[maybe_unused]] WORKLOAD int clamp_to(int value, int size) {
  return value < 0 ? 0 : value >= size ? size - 1 : value;
}

template <int kSamples>
WORKLOAD float2 offset_from_centre(int sample) {
  constexpr signed char kSixteenths[3][8][2] = {
      {{4, 4}, {-4, -4}},
      {{-2, -6}, {6, -2}, {-6, 2}, {2, 6}},
      {{1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7}}};
  const signed char* offset = kSixteenths[kSamples / 4][sample];
  return {float(offset[0]) / 16, float(offset[1]) / 16};
}

template <int kSamples>
struct Box {
  template <class In>
  WORKLOAD float4 pixel(const In& in, int2 at, Parameters) {
    float4 sum(0, 0, 0, 0);
    for (int s = 0; s < in.color.samples(); ++s) sum += in.color.load(at, s);
    return sum / float(in.color.samples());
  }
};

// Weighs samples down by their brightness, so that one highlight does not own the pixel.
template <int kSamples>
struct ToneMapped {
  WORKLOAD void add(float4& sum, float4 c) {
    float weight = 1 / (1 + fmaxf(c.x, fmaxf(c.y, c.z)));
    sum += float4(c.x, c.y, c.z, 1) * weight;
  }

  template <class In>
  WORKLOAD float4 pixel(const In& in, int2 at, Parameters) {
    float4 sum(0, 0, 0, 0);
    for (int s = 0; s < in.color.samples(); ++s) add(sum, in.color.load(at, s));
    return sum / sum.w;
  }
};

template <int kSamples>
struct DepthMinMax {
  template <class In>
  WORKLOAD float4 pixel(const In& in, int2 at, Parameters) {
    float nearest = 1, farthest = 0;
    for (int s = 0; s < in.depth.samples(); ++s) {
      float z = in.depth.load(at, s);
      nearest = fminf(nearest, z);
      farthest = fmaxf(farthest, z);
    }
    return {nearest, farthest, 0, 1};
  }
};

// The depth range of each tile without its background, as for fitting shadow cascades. The kernel
// reduces these through shared memory.
template <int kSamples>
struct DepthReduction {
  WORKLOAD void add(float4& range, float z) {
    if (z < 1) {
      range.x = fminf(range.x, z);
      range.y = fmaxf(range.y, z);
    }
  }

  template <class In>
  WORKLOAD float4 pixel(const In& in, int2 at, Parameters) {
    float4 range(1, 0, 0, 1);
    for (int s = 0; s < in.depth.samples(); ++s) add(range, in.depth.load(at, s));
    return range;
  }
};

// Exponential variance shadow moments.
template <int kSamples>
struct ShadowMoments {
  WORKLOAD float4 moments(float z) {
    float positive = expf(2 * (2 * z - 1)), negative = -expf(-2 * (2 * z - 1));
    return {positive, negative, positive * positive, negative * negative};
  }

  template <class In>
  WORKLOAD float4 pixel(const In& in, int2 at, Parameters) {
    float4 sum(0, 0, 0, 0);
    for (int s = 0; s < in.depth.samples(); ++s) sum += moments(in.depth.load(at, s));
    return sum / float(in.depth.samples());
  }
};

// A tent filter over the neighbours' samples that lie within the diameter.
template <int kSamples>
struct WideFilter {
  // Zero for a sample outside the filter.
  WORKLOAD float weight(int dx, int dy, int sample, float diameter) {
    float2 offset = offset_from_centre<kSamples>(sample);
    float x = fabsf(float(dx) + offset.x), y = fabsf(float(dy) + offset.y), radius = diameter / 2;
    return x < radius && y < radius ? (radius - x) * (radius - y) : 0;
  }

  template <class In, class AddPixel>
  WORKLOAD float4 filter(const In& in, int2 at, float diameter, AddPixel add_pixel) {
    int reach = int(diameter / 2 + 0.499F);
    float4 sum(0, 0, 0, 0);
    for (int dy = -reach; dy <= reach; ++dy) {
      for (int dx = -reach; dx <= reach; ++dx) {
        add_pixel(
            sum,
            int2(clamp_to(at.x + dx, in.color.width()), clamp_to(at.y + dy, in.color.height())), dx,
            dy);
      }
    }
    return sum / sum.w;
  }

  template <class In>
  WORKLOAD float4 pixel(const In& in, int2 at, Parameters parameters) {
    return filter(in, at, parameters.diameter, [&](float4& sum, int2 neighbour, int dx, int dy) {
#pragma GCC unroll 8
      for (int s = 0; s < kSamples; ++s) {
        float w = weight(dx, dy, s, parameters.diameter);
        if (w > 0) {
          float4 c = in.color.load(neighbour, s);
          sum += float4(c.x, c.y, c.z, 1) * w;
        }
      }
    });
  }
};

// Marks the pixels that a deferred renderer must shade for each sample.
template <int kSamples>
struct EdgeClassification {
  WORKLOAD bool differ(float a, float b) { return fabsf(a - b) > 0.01F; }

  template <class In>
  WORKLOAD float4 pixel(const In& in, int2 at, Parameters) {
    float depth = in.depth.load(at, 0);
    unsigned material = in.ids.load(at, 0) >> 8;
    for (int s = 1; s < in.depth.samples(); ++s) {
      if (differ(in.depth.load(at, s), depth) || in.ids.load(at, s) >> 8 != material)
        return {1, 0, 0, 1};
    }
    return {0, 0, 0, 1};
  }
};

// Lists each pixel's distinct triangles as it meets them, and counts them.
template <int kSamples>
struct VisibilityBuffer {
  template <class Load>
  WORKLOAD float4 list(unsigned* triangles, Load load) {
    unsigned seen[kSamples];
    int count = 0;
#pragma GCC unroll 8
    for (int s = 0; s < kSamples; ++s) {
      seen[s] = load(s);
      bool is_new = true;
      for (int earlier = 0; earlier < s; ++earlier) is_new &= seen[earlier] != seen[s];
      if (is_new) triangles[count++] = seen[s];
    }
    return {float(count), 0, 0, 1};
  }

  template <class In>
  WORKLOAD float4 pixel(const In& in, int2 at, Parameters parameters) {
    return list(parameters.pixels + (at.y * in.ids.width() + at.x) * kSamples,
                [&](int s) { return in.ids.load(at, s); });
  }
};

// The colour of the nearest sample, for buffers that must not be averaged.
template <int kSamples>
struct RepresentativeSample {
  template <class In>
  WORKLOAD float4 pixel(const In& in, int2 at, Parameters) {
    int best = 0;
    float nearest = 2;
    for (int s = 0; s < in.depth.samples(); ++s) {
      float z = in.depth.load(at, s);
      if (z < nearest) best = s;
      nearest = fminf(nearest, z);
    }
    return in.color.load(at, best);
  }
};

// The control: there is nothing to merge.
template <int kSamples>
struct SampleOfLane {
  template <class In>
  WORKLOAD float4 pixel(const In& in, int2 at, Parameters) {
    return in.color.load(at, (at.x + at.y) & (in.color.samples() - 1));
  }
};

// clang-format off
#define MSAA_WORKLOADS(X)                                                              \
  X(Box) X(ToneMapped) X(DepthMinMax) X(DepthReduction) X(ShadowMoments) X(WideFilter) \
  X(EdgeClassification) X(VisibilityBuffer) X(RepresentativeSample) X(SampleOfLane)
// clang-format on

}  // namespace msaa
