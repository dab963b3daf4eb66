// The members of a handle that read through a Sampler.
//
// Each class adds members to a Handle and no data. `Coord` is the shape's float coordinate, and the
// pack `Layer` is the float parameter that follows it in an array.
#pragma once

#include <hipimage/detail/coordinates.hpp>
#include <hipimage/detail/cubic.hpp>
#include <hipimage/detail/handle.hpp>
#include <hipimage/sampler.hpp>

namespace hipimage {
namespace detail {

template <class Coord>
struct OffsetOf {
  using Type = int;
};
template <>
struct OffsetOf<float2> {
  using Type = int2;
};
template <>
struct OffsetOf<float3> {
  using Type = int3;
};

__attribute__((device, error("hipimage: gather's channel must be from 0 to 3"))) void
gather_channel_out_of_range();

template <class Base, class Coord, class... Layer>
class FilteredAccess : public Base {
 protected:
  using Offset = typename OffsetOf<Coord>::Type;
  using Gathered = typename ValueOf<Base::Texel::kScalar, 4>::Type;

 public:
  using typename Base::Value;

  // At level of detail 0. An offset is in texels, from -32 to 31.
  HIPIMAGE_DEVICE Value sample(const Sampler& sampler, Coord at, Layer... layer) const {
    return read<0>(sampler, at, layer..., {});
  }
  HIPIMAGE_DEVICE Value sample(const Sampler& sampler, Coord at, Layer... layer,
                               Offset offset) const {
    return read<op::kOffset>(sampler, at, layer..., {pack_offset(offset)});
  }

  HIPIMAGE_DEVICE Value sample_level(const Sampler& sampler, Coord at, Layer... layer,
                                     float lod) const {
    return read<op::kLevel>(sampler, at, layer..., {0, lod});
  }
  HIPIMAGE_DEVICE Value sample_level(const Sampler& sampler, Coord at, Layer... layer, float lod,
                                     Offset offset) const {
    return read<(op::kLevel | op::kOffset)>(sampler, at, layer..., {pack_offset(offset), lod});
  }

  // dx and dy are how the coordinate changes from one pixel to the next.
  HIPIMAGE_DEVICE Value sample_grad(const Sampler& sampler, Coord at, Layer... layer, Coord dx,
                                    Coord dy) const {
    return read<op::kGradients>(sampler, at, layer..., gradients(at, dx, dy, 0));
  }
  HIPIMAGE_DEVICE Value sample_grad(const Sampler& sampler, Coord at, Layer... layer, Coord dx,
                                    Coord dy, Offset offset) const {
    return read<(op::kGradients | op::kOffset)>(sampler, at, layer...,
                                                gradients(at, dx, dy, pack_offset(offset)));
  }

  // A cubic B-spline through the first level. Of the sampler, only the address modes, the border
  // colour and `normalized` count.
  HIPIMAGE_DEVICE Value sample_cubic(const Sampler& sampler, Coord at, Layer... layer) const {
    static_assert(Base::kAccess == Access::Read,
                  "hipimage: reading through a Sampler needs a handle with Access::Read");
    static_assert(!Base::kIsInteger && !Base::Shape::kIsCube,
                  "hipimage: sample_cubic needs a 1D, 2D or 3D image that reads as floats");
    HIPIMAGE_CHECK_THAT(
        checked::filtered_access<Base::kType, 0>(this->detail_words(), sampler.detail_words()));
    constexpr int kAxes = Base::Shape::kAxes;
    const abi::SamplerWords linear = linear_at_first_level(sampler.detail_words());
    const bool is_normalized = sampler_words::unnormalized().get(linear) == 0;
    const int sizes[] = {this->width(), this->height(), this->depth()};
    CubicTaps taps[kAxes];
#pragma unroll
    for (int axis = 0; axis < kAxes; ++axis) {
      taps[axis] = CubicTaps::around(pack(at)[axis],
                                     float(is_normalized && sizes[axis] > 0 ? sizes[axis] : 1));
    }
    op::Float4 sum = 0;
#pragma unroll
    for (int tap = 0; tap < 1 << kAxes; ++tap) {
      op::Float4 place = 0;
      float weight = 1;
#pragma unroll
      for (int axis = 0; axis < kAxes; ++axis) {
        place[axis] = taps[axis].places[tap >> axis & 1];
        weight *= taps[axis].weights[tap >> axis & 1];
      }
      sum += weight * Base::Engine::template sample<0>(this->detail_words(), place,
                                                       layer_or_zero(layer...), linear, {});
    }
    return Dwords<Value>::to_value(sum);
  }

  // Compares each texel's first channel with `reference`, and filters the ones and zeros.
  HIPIMAGE_DEVICE float sample_compare(const Sampler& sampler, Coord at, Layer... layer,
                                       float reference) const {
    return issue<op::kCompare>(sampler, at, layer..., {0, 0, reference}).x;
  }
  HIPIMAGE_DEVICE float sample_compare(const Sampler& sampler, Coord at, Layer... layer,
                                       float reference, Offset offset) const {
    return issue<(op::kCompare | op::kOffset)>(sampler, at, layer...,
                                               {pack_offset(offset), 0, reference})
        .x;
  }

  HIPIMAGE_DEVICE float sample_compare_level(const Sampler& sampler, Coord at, Layer... layer,
                                             float reference, float lod) const {
    return issue<(op::kCompare | op::kLevel)>(sampler, at, layer..., {0, lod, reference}).x;
  }
  HIPIMAGE_DEVICE float sample_compare_level(const Sampler& sampler, Coord at, Layer... layer,
                                             float reference, float lod, Offset offset) const {
    return issue<(op::kCompare | op::kLevel | op::kOffset)>(sampler, at, layer...,
                                                            {pack_offset(offset), lod, reference})
        .x;
  }

  // One channel of the four texels that a linear filter would weigh at level 0, in the order
  // (x0, y1), (x1, y1), (x1, y0), (x0, y0).
  HIPIMAGE_DEVICE Gathered gather(const Sampler& sampler, Coord at, Layer... layer,
                                  int channel) const {
    return gather_channel<0>(sampler, at, layer..., channel, {});
  }
  HIPIMAGE_DEVICE Gathered gather(const Sampler& sampler, Coord at, Layer... layer, int channel,
                                  Offset offset) const {
    return gather_channel<op::kOffset>(sampler, at, layer..., channel, {pack_offset(offset)});
  }

  HIPIMAGE_DEVICE float4 gather_compare(const Sampler& sampler, Coord at, Layer... layer,
                                        float reference) const {
    return read<(op::kGather | op::kCompare), float4>(sampler, at, layer..., {0, 0, reference});
  }
  HIPIMAGE_DEVICE float4 gather_compare(const Sampler& sampler, Coord at, Layer... layer,
                                        float reference, Offset offset) const {
    return read<(op::kGather | op::kCompare | op::kOffset), float4>(
        sampler, at, layer..., {pack_offset(offset), 0, reference});
  }

  // x is the level that a read would use, y the level of detail before any clamp. Each group of
  // four lanes is a 2x2 block of pixels, and all four must make the call with the same handle.
  HIPIMAGE_DEVICE float2 query_lod(const Sampler& sampler, Coord at) const {
    static_assert(Base::kAccess == Access::Read,
                  "hipimage: query_lod needs a handle with Access::Read");
    HIPIMAGE_CHECK_THAT(checked::filtered_access<Base::kType, op::kGather>(this->detail_words(),
                                                                           sampler.detail_words()));
    return Dwords<float2>::to_value(
        Base::Engine::query_lod(this->detail_words(), pack(at), sampler.detail_words()));
  }

 private:
  using SampleOptions = op::SampleOptions;

  static HIPIMAGE_DEVICE float layer_or_zero(float layer = 0) { return layer; }

  static HIPIMAGE_DEVICE SampleOptions gradients(Coord at, Coord dx, Coord dy, int offset) {
    return {offset, 0, 0, gradient_in_slice<Base::kType>(pack(at), pack(dx)),
            gradient_in_slice<Base::kType>(pack(at), pack(dy))};
  }

  template <abi::u32 kMode>
  HIPIMAGE_DEVICE op::Float4 issue(const Sampler& sampler, Coord at, Layer... layer,
                                   const SampleOptions& options) const {
    static_assert(Base::kAccess == Access::Read,
                  "hipimage: reading through a Sampler needs a handle with Access::Read");
    static_assert(!(kMode & op::kOffset) || !Base::Shape::kIsCube,
                  "hipimage: a cube image takes no texel offset");
    static_assert(!(kMode & op::kCompare) || !Base::kIsInteger,
                  "hipimage: integer texels cannot be compared. Use a float or depth image");
    static_assert(!(kMode & op::kCompare) || Base::Shape::kAxes < 3,
                  "hipimage: a 3D image cannot be sampled with a comparison");
    static_assert(!(kMode & op::kGather) || Base::Shape::kAxes == 2,
                  "hipimage: gather needs a 2D or cube image");
    HIPIMAGE_CHECK_THAT(
        checked::filtered_access<Base::kType, kMode>(this->detail_words(), sampler.detail_words()));
    return Base::Engine::template sample<kMode>(
        this->detail_words(), pack(at), layer_or_zero(layer...), sampler.detail_words(), options);
  }

  template <abi::u32 kMode, class Result = Value>
  HIPIMAGE_DEVICE Result read(const Sampler& sampler, Coord at, Layer... layer,
                              const SampleOptions& options) const {
    return Dwords<Result>::to_value(issue<kMode>(sampler, at, layer..., options));
  }

  // The channel is part of the instruction.
  template <abi::u32 kMode>
  HIPIMAGE_DEVICE Gathered gather_channel(const Sampler& sampler, Coord at, Layer... layer,
                                          int channel, const SampleOptions& options) const {
    constexpr abi::u32 kFirst = kMode | op::kGather;
    constexpr abi::u32 kNext = 1 << op::kGatherChannelShift;
    if (__builtin_constant_p(channel) && unsigned(channel) > 3) gather_channel_out_of_range();
    switch (channel) {
      case 0:
        return read<kFirst, Gathered>(sampler, at, layer..., options);
      case 1:
        return read<kFirst + kNext, Gathered>(sampler, at, layer..., options);
      case 2:
        return read<kFirst + 2 * kNext, Gathered>(sampler, at, layer..., options);
      case 3:
        return read<kFirst + 3 * kNext, Gathered>(sampler, at, layer..., options);
      default:
        return Dwords<Gathered>::to_value(0);
    }
  }
};

}  // namespace detail
}  // namespace hipimage
