#include "queries.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <set>

#include "surface/shapes.hpp"

namespace differential {
namespace {

using namespace hipimage;
using hipimage::detail::size_at_level;

unsigned bits_of(float value) {
  unsigned bits;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

// Floats are finite and normal, and small where they are filtered.
unsigned random_channel(Random& random, const Case& test, int bits) {
  FormatInfo info = format_info(test.image.format);
  unsigned any = random.bits() >> (32 - bits);
  if (info.numeric != Numeric::Float) return any;
  if (info.order == ChannelOrder::Depth) return bits_of(random.real(0, 1));
  int exponent_bits = bits == 32 ? 8 : 5, bias = (1 << (exponent_bits - 1)) - 1;
  int fraction_bits = bits - exponent_bits - (bits >= 16);
  unsigned exponent =
      test.uses_sampler() ? random.between(bias - 3, bias) : random.between(1, 2 * bias);
  unsigned mask = ((1U << exponent_bits) - 1) << fraction_bits;
  return (any & ~mask) | exponent << fraction_bits;
}

std::array<int, 3> sizes_at(const Case& test, int view_level) {
  int level = test.view.first_level + view_level;
  return {size_at_level(test.image.width, level), size_at_level(test.image.height, level),
          size_at_level(test.image.depth, level)};
}

// Stays off the centres and edges of texels in every level, where rounding picks the texels.
float random_coordinate(Random& random, const Case& test, int axis, float from, float to) {
  while (true) {
    float u = random.real(from, to);
    bool clear = true;
    for (int level = 0; level < test.view.levels; ++level) {
      float halves = 2 * u * float(sizes_at(test, level)[axis]);
      clear &= std::fabs(halves - std::round(halves)) > 0.02F;
    }
    if (clear) return u;
  }
}

// A random vector of that length over the first `axes` axes.
std::array<float, 3> random_step(Random& random, int axes, float length) {
  std::array<float, 3> step = {};
  for (int i = 0; i < axes; ++i) step[i] = random.real(0.2F, 1) * random.pick({-1.0F, 1.0F});
  float scale = length / std::hypot(step[0], step[1], step[2]);
  for (float& part : step) part *= scale;
  return step;
}

// Lavapipe approximates log2, so the longer gradient spans a power of two of texels. The sampler's
// bias then gives fractions of a level.
void set_gradients(Random& random, const Case& test, int axes, Query& query) {
  float longer = std::exp2(float(random.between(-1, test.view.levels)));
  std::array<float, 3> dx = random_step(random, axes, longer);
  std::array<float, 3> dy = random_step(random, axes, longer * random.real(0.1F, 0.9F));
  if (random.one_in(2)) std::swap(dx, dy);
  for (int i = 0; i < axes; ++i) {
    query.dx[i] = dx[i] / float(sizes_at(test, 0)[i]);
    query.dy[i] = dy[i] / float(sizes_at(test, 0)[i]);
  }
}

// Turns (s, t) on a face, and its gradients, into a direction of any length and its gradients.
void project_onto_cube(Random& random, Query& query) {
  int face = random.between(0, 5);
  float length = random.real(0.5F, 3);
  auto direction = [&](float* vector, float s, float t, float major) {
    const float by_face[6][3] = {{major, -t, -s}, {-major, -t, s}, {s, major, t},
                                 {s, -major, -t}, {s, -t, major},  {-s, -t, -major}};
    for (int i = 0; i < 3; ++i) vector[i] = by_face[face][i] * length;
  };
  float s = 2 * query.coord[0] - 1, t = 2 * query.coord[1] - 1;
  direction(query.coord, s, t, 1);
  for (float* gradient : {query.dx, query.dy}) {
    // A step along the direction itself moves nowhere on the face.
    float outwards = random.real(-0.3F, 0.3F);
    direction(gradient, 2 * gradient[0] + s * outwards, 2 * gradient[1] + t * outwards, outwards);
  }
}

// A cube's corner has three texels, and Vulkan lets an implementation make up the fourth.
void avoid_corners(Random& random, const Case& test, Query& query) {
  float rim = 0.5F / float(sizes_at(test, 0)[0]);
  int axis = random.between(0, 1);
  query.coord[axis] = random_coordinate(random, test, axis, rim, 1 - rim);
}

void aim_sampler(Random& random, const Case& test, Query& query) {
  int axes = 1 + (test.image.height > 0) + (test.image.depth > 0);
  float margin = test.image.cube ? 0 : random.pick({0.1F, 1.3F});
  for (int axis = 0; axis < axes; ++axis) {
    query.coord[axis] = random_coordinate(random, test, axis, -margin, 1 + margin);
    if (!test.sampler.normalized) query.coord[axis] *= float(sizes_at(test, 0)[axis]);
  }
  if (test.image.cube && test.gathers()) avoid_corners(random, test, query);
  query.coord[3] = float(random.between(-1, test.view.layers)) + random.real(-0.45F, 0.45F);
  // With the biases in use, never a whole or half level.
  query.lod = float(random.between(-8, 8 * test.view.levels)) / 8 + 1.0F / 16;
  query.reference = random.real(0, 1);
  query.variant = random.between(0, 3);
  set_gradients(random, test, axes, query);
  if (test.image.cube) project_onto_cube(random, query);
}

void aim_texel(Random& random, const Case& test, Query& query) {
  int level = random.between(0, test.view.levels - 1);
  std::array<int, 3> sizes = sizes_at(test, level);
  sizes[2] *= test.view.layers * (test.image.cube ? 6 : 1);
  for (int axis = 0; axis < 3; ++axis) query.at[axis] = random.between(0, sizes[axis] - 1);
  query.at[3] = level + random.between(0, test.image.samples - 1);
}

// Floats go past the format's range where it saturates. Integers stay within it.
unsigned random_value(Random& random, const FormatInfo& info, int channel) {
  int unused_bits = channel < info.channels ? 32 - info.bits[channel] : 0;
  if (info.numeric == Numeric::Uint) return random.bits() >> unused_bits;
  if (info.numeric == Numeric::Sint) return unsigned(int(random.bits()) >> unused_bits);
  float scale = info.numeric == Numeric::Float ? std::exp2(float(random.between(-6, 14))) : 1;
  return bits_of(random.real(-1.2F, 1.2F) * scale);
}

// Each mode of BC6H and BC7 is as likely as any other. The reserved ones are left out.
Bytes random_blocks(Random& random, Format format, size_t bytes) {
  Bytes blocks = random.bytes(bytes);
  for (size_t i = 0; i < bytes; i += 16) {
    if (format == Format::Bc7Unorm || format == Format::Bc7Srgb) {
      blocks[i] = (blocks[i] | 1) << random.between(0, 7);
    } else if (format == Format::Bc6hUfloat || format == Format::Bc6hSfloat) {
      const int mode = random.pick({0, 1, 2, 6, 10, 14, 18, 22, 26, 30, 3, 7, 11, 15});
      blocks[i] = (blocks[i] & ~(mode < 2 ? 3 : 31)) | mode;
    }
  }
  return blocks;
}

}  // namespace

std::vector<Bytes> random_texels(Random& random, const Case& test) {
  const ImageDesc& desc = test.image;
  FormatInfo info = format_info(desc.format);
  std::vector<Bytes> levels;
  for (int level = 0; level < desc.levels; ++level) {
    const detail::Elements slice = detail::elements_of(desc, size_at_level(desc.width, level),
                                                       size_at_level(desc.height, level));
    size_t texels = slice.columns * slice.rows * size_at_level(desc.depth, level) *
                    detail::slices_of(desc) * desc.samples;
    if (is_compressed(desc.format)) {
      levels.push_back(random_blocks(random, desc.format, texels * info.bytes));
      continue;
    }
    Bytes& bytes = levels.emplace_back(texels * info.bytes);
    for (size_t i = 0; i < texels; ++i) {
      unsigned __int128 texel = 0;
      for (int c = info.channels - 1; c >= 0; --c) {
        texel = texel << info.bits[c] | random_channel(random, test, info.bits[c]);
      }
      std::memcpy(&bytes[i * info.bytes], &texel, info.bytes);
    }
  }
  return levels;
}

std::vector<Query> random_queries(Random& random, const Case& test) {
  std::vector<Query> queries(kQueries);
  std::set<std::array<int, 4>> written;
  for (Query& query : queries) {
    if (test.uses_sampler()) {
      aim_sampler(random, test, query);
      continue;
    }
    aim_texel(random, test, query);
    // Lavapipe answers a size query for the first lane's level.
    if (test.operation == Operation::Sizes) query.at[3] = queries[0].at[3];
    if (!test.writes()) continue;
    for (int c = 0; c < 4; ++c)
      query.value[c] = random_value(random, format_info(test.image.format), c);
    query.variant = random.between(0, kAtomics - 1);
    // A second write to a texel would race, so it becomes one out of bounds, which is dropped.
    if (!written.insert({query.at[0], query.at[1], query.at[2], query.at[3]}).second) {
      query.at[0] = random.pick({-1, sizes_at(test, 0)[0]});
    }
  }
  return queries;
}

}  // namespace differential
