#include "texture/footprint.hpp"

#include <cmath>

#include "common/fault.hpp"

namespace hipimage::sim {
namespace {

constexpr int64_t kOne = 256;  // a texel, in fixed point
constexpr uint32_t kFaces = 6;

int64_t to_integer(float value, bool truncate) {
  constexpr float kFar = 0x1p60F;
  const float held = std::isnan(value) ? 0 : std::clamp(value, -kFar, kFar);
  return static_cast<int64_t>(truncate ? std::floor(held) : std::nearbyint(held));
}

int64_t modulo(int64_t value, int64_t size) { return (value % size + size) % size; }
int64_t mirrored(int64_t value) { return value < 0 ? -1 - value : value; }

uint32_t apply_address_mode(AddressMode mode, int64_t index, int64_t size) {
  if (index >= 0 && index < size) return index;
  switch (mode) {
    case AddressMode::Repeat:
      return modulo(index, size);
    case AddressMode::Mirror:
      return size - 1 - mirrored(modulo(index, 2 * size) - size);
    case AddressMode::Edge:
      return std::clamp<int64_t>(index, 0, size - 1);
    case AddressMode::MirrorOnceEdge:
      return std::min(mirrored(index), size - 1);
    case AddressMode::MirrorOnceHalfBorder:
    case AddressMode::MirrorOnceBorder:
      return mirrored(index) < size ? mirrored(index) : Footprint::kBorder;
    default:
      return Footprint::kBorder;
  }
}

// The first texel along an axis, before addressing, and the weight of the one after it.
struct AxisPosition {
  int64_t index = 0;
  float weight = 0;
};

AxisPosition position_along(const Sampler& sampler, AddressMode mode, float coordinate,
                            int32_t offset, uint32_t size, bool linear) {
  const float in_texels = sampler.unnormalized ? coordinate : coordinate * static_cast<float>(size);
  int64_t fixed = to_integer(in_texels * kOne, sampler.truncates) + offset * kOne;
  // The half-border modes stop at the image's edge, where a linear filter sees half of the border.
  if (mode == AddressMode::HalfBorder || mode == AddressMode::MirrorOnceHalfBorder) {
    const int64_t edge = size * kOne - (linear ? 0 : 1);
    fixed = std::clamp<int64_t>(fixed, mode == AddressMode::HalfBorder ? 0 : -edge, edge);
  }
  if (!linear) return {fixed >> 8, 0};
  fixed -= kOne / 2;
  return {fixed >> 8, static_cast<float>(fixed & (kOne - 1)) / kOne};
}

// Each face's s, t and major axes, as signed numbers of x, y and z counted from one.
constexpr int kFaceAxes[kFaces][3] = {{-3, -2, 1}, {3, -2, -1}, {1, 3, 2},
                                      {1, -3, -2}, {1, -2, 3},  {-1, -2, -3}};

// The texel on the next face that stands where (i, j) would, one step past this face's edge.
// Directions are in half texels from the cube's centre.
Extent cross_edge(uint32_t face, int64_t i, int64_t j, int64_t size) {
  const int64_t on_face[3] = {2 * i + 1 - size, 2 * j + 1 - size, size - 1};
  int64_t direction[3] = {};
  for (int k = 0; k < 3; ++k) {
    const int axis = kFaceAxes[face][k];
    direction[std::abs(axis) - 1] = axis < 0 ? -on_face[k] : on_face[k];
  }
  const auto along = [&](int axis) { return direction[std::abs(axis) - 1] * (axis < 0 ? -1 : 1); };
  uint32_t next = 0;
  while (along(kFaceAxes[next][2]) <= size) ++next;
  return {static_cast<uint32_t>((along(kFaceAxes[next][0]) + size - 1) / 2),
          static_cast<uint32_t>((along(kFaceAxes[next][1]) + size - 1) / 2), next};
}

void address_seamlessly(const AxisPosition* position, uint32_t slice, int64_t size, bool linear,
                        Footprint& footprint) {
  const uint32_t face = slice % kFaces;
  for (int corner = 0; corner < footprint.count; ++corner) {
    const int64_t wanted[2] = {position[0].index + corner % 2, position[1].index + corner / 2};
    const int64_t i = std::clamp<int64_t>(wanted[0], 0, size - 1);
    const int64_t j = std::clamp<int64_t>(wanted[1], 0, size - 1);
    const auto step = [](int64_t from, int64_t to) { return from + (to > from) - (to < from); };
    Extent& texel = footprint.texels[corner];
    texel = {static_cast<uint32_t>(i), static_cast<uint32_t>(j), slice};
    if (!linear || (i == wanted[0] && j == wanted[1])) continue;
    if (i != wanted[0] && j != wanted[1]) {
      footprint.missing_corner = corner;
    } else {
      texel = cross_edge(face, step(i, wanted[0]), step(j, wanted[1]), size);
      texel[2] += slice - face;
    }
  }
  if (footprint.missing_corner == Footprint::kNoCorner) return;
  const float share = footprint.weights[footprint.missing_corner] / 3;
  for (int corner = 0; corner < footprint.count; ++corner) footprint.weights[corner] += share;
  footprint.weights[footprint.missing_corner] = 0;
}

// With trunc_coord set, hardware truncates the layer too.
uint32_t slice_of(const Image& image, const Sampler& sampler, float coordinate, uint32_t slices) {
  if (!is_layered(image.type)) return 0;
  const int64_t index = to_integer(coordinate, sampler.truncates);
  if (image.type != ImageType::Cube) return std::clamp<int64_t>(index, 0, slices - 1);
  if (slices % kFaces != 0) fail("a cube image cannot have %u faces", slices);
  if ((index & 7) >= kFaces) {
    fail("the cube coordinate %g is no face; it must be 8 * cube + face", double{coordinate});
  }
  return std::clamp<int64_t>(index >> 3, 0, slices / kFaces - 1) * kFaces + (index & 7);
}

void find(const Image& image, const Sampler& sampler, const SamplePoint& point,
          Footprint& footprint) {
  const int axes = axis_count(image.type);
  const bool is_cube = image.type == ImageType::Cube;
  const bool seamless = is_cube && sampler.seamless;
  const Extent extent = image.extent(point.level);
  footprint.count = 1;
  footprint.missing_corner = Footprint::kNoCorner;
  footprint.weights[0] = 1;
  footprint.texels[0] = {0, 0, slice_of(image, sampler, point.coordinates[2], extent[2])};

  // Each filtered axis doubles the texels found so far.
  AxisPosition positions[3];
  for (int axis = 0; axis < axes; ++axis) {
    const AddressMode mode = seamless ? AddressMode::Edge : sampler.address[axis];
    const bool linear = axis == 2 ? point.filter.linear_in_depth : point.filter.linear;
    const AxisPosition& at = positions[axis] =
        position_along(sampler, mode, point.coordinates[axis] - (is_cube ? 1.0F : 0.0F),
                       sign_extend(point.offsets >> 8 * axis, 6), extent[axis], linear);
    const uint32_t first = apply_address_mode(mode, at.index, extent[axis]);
    for (int k = 0; k < footprint.count; ++k) footprint.texels[k][axis] = first;
    if (!linear) continue;
    const uint32_t second = apply_address_mode(mode, at.index + 1, extent[axis]);
    for (int k = 0; k < footprint.count; ++k) {
      footprint.texels[footprint.count + k] = footprint.texels[k];
      footprint.texels[footprint.count + k][axis] = second;
      footprint.weights[footprint.count + k] = footprint.weights[k] * at.weight;
      footprint.weights[k] *= 1 - at.weight;
    }
    footprint.count *= 2;
  }
  if (seamless) {
    address_seamlessly(positions, footprint.texels[0][2], extent[0], point.filter.linear,
                       footprint);
  }
}

}  // namespace

void find_footprint(const Image& image, const Sampler& sampler, const SamplePoint& point,
                    Footprint& footprint) {
  vectorised<find>()(image, sampler, point, footprint);
}

}  // namespace hipimage::sim
