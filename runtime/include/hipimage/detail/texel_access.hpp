// The members of a handle that address one texel: loads, stores and atomics.
//
// Each class adds members to a Handle and no data. `Coord` is the shape's integer coordinate, and
// the packs `Layer` and `Index` are the int parameters that follow it.
#pragma once

#include <hipimage/detail/checked/checks.hpp>
#include <hipimage/detail/engines.hpp>
#include <hipimage/detail/handle.hpp>
#include <hipimage/detail/srgb.hpp>

namespace hipimage {

// The first kCount samples of a pixel.
template <class Value, int kCount>
struct Samples {
  Value values[kCount];

  HIPIMAGE_HOST_DEVICE Value& operator[](int sample) { return values[sample]; }
  HIPIMAGE_HOST_DEVICE const Value& operator[](int sample) const { return values[sample]; }
  HIPIMAGE_HOST_DEVICE const Value* begin() const { return values; }
  HIPIMAGE_HOST_DEVICE const Value* end() const { return values + kCount; }
};

namespace detail {

template <class Base, class Coord, class... Index>
class TexelAccess : public Base {
 public:
  using typename Base::Value;

  // Out of bounds, a load reads a zero texel and a store is dropped.
  HIPIMAGE_DEVICE Value load(Coord at, Index... index) const {
    HIPIMAGE_CHECK_THAT(
        checked::texel_access<Base::kType>(this->detail_words(), false, pack(at), 0, index...));
    const Place place = locate(at, index...);
    return loaded(Engine::load(this->detail_words(), place.position, place.sample));
  }

  HIPIMAGE_DEVICE void store(Coord at, Index... index, Value value) const {
    static_assert(Base::kAccess != Access::Read,
                  "hipimage: store needs a handle with Access::Write or Access::ReadWrite");
    HIPIMAGE_CHECK_THAT(
        checked::texel_access<Base::kType>(this->detail_words(), true, pack(at), 0, index...));
    op::Float4 texel = Dwords<Value>::from_value(value);
    if (kMayConvertSrgb && is_srgb(this->format(), Texel::kChannels)) texel = encode_srgb(texel);
    const Place place = locate_for_writing(at, index...);
    Engine::store(this->detail_words(), place.position, place.sample, texel);
  }

  // Each gives the texel's earlier value.
#define HIPIMAGE_ATOMIC(name, mode)                                         \
  HIPIMAGE_DEVICE Value name(Coord at, Index... index, Value value) const { \
    return atomic<op::Atomic::mode>(at, index..., value, value);            \
  }
  HIPIMAGE_ATOMIC(atomic_add, Add)
  HIPIMAGE_ATOMIC(atomic_sub, Sub)
  HIPIMAGE_ATOMIC(atomic_min, Min)
  HIPIMAGE_ATOMIC(atomic_max, Max)
  HIPIMAGE_ATOMIC(atomic_and, And)
  HIPIMAGE_ATOMIC(atomic_or, Or)
  HIPIMAGE_ATOMIC(atomic_xor, Xor)
  HIPIMAGE_ATOMIC(atomic_exchange, Exchange)
#undef HIPIMAGE_ATOMIC

  HIPIMAGE_DEVICE Value atomic_compare_exchange(Coord at, Index... index, Value expected,
                                                Value desired) const {
    return atomic<op::Atomic::CompareExchange>(at, index..., desired, expected);
  }

 protected:
  using typename Base::Texel;
  using Engine = EngineOf<Base::kType>;

  struct Place {
    op::Int4 position;
    int sample;
  };

  HIPIMAGE_DEVICE Value loaded(op::Float4 texel) const {
    static_assert(Base::kAccess != Access::Write,
                  "hipimage: load needs a handle with Access::Read or Access::ReadWrite");
    if (kMayConvertSrgb && is_srgb(this->format(), Texel::kChannels)) texel = decode_srgb(texel);
    return Dwords<Value>::to_value(texel);
  }

  HIPIMAGE_DEVICE Place locate(Coord at) const { return {pack(at), 0}; }
  HIPIMAGE_DEVICE Place locate(Coord at, int layer_or_sample) const {
    if (Base::kShape == abi::Shape::Image2DMS) return {pack(at), layer_or_sample};
    return locate(at, layer_or_sample, 0);
  }
  HIPIMAGE_DEVICE Place locate(Coord at, int layer, int sample) const {
    const int slices = this->layers() * (Base::Shape::kIsCube ? int(kCubeFaces) : 1);
    return {outside_unless_below(pack(at, layer), layer, slices), sample};
  }

 private:
  static constexpr bool kMayConvertSrgb =
      !Engine::kWritesSrgb && Base::kAccess != Access::Read && !Base::kIsInteger;
  static constexpr Format kAtomicFormat = Texel::kScalar == abi::Scalar::Int    ? Format::R32Sint
                                          : Texel::kScalar == abi::Scalar::Uint ? Format::R32Uint
                                                                                : Format::R32Float;

  // A sample that the image lacks would alias one that it has.
  HIPIMAGE_DEVICE Place locate_for_writing(Coord at, Index... index) const {
    Place place = locate(at, index...);
    if (Base::Shape::kIsMultisampled) {
      place.position = outside_unless_below(place.position, place.sample, this->samples());
    }
    return place;
  }

  template <op::Atomic kMode>
  HIPIMAGE_DEVICE Value atomic(Coord at, Index... index, Value value, Value expected) const {
    static_assert(Base::kAccess == Access::ReadWrite,
                  "hipimage: atomics need a handle with Access::ReadWrite");
    static_assert(Texel::kChannels == 1 && Texel::kScalar != abi::Scalar::Half &&
                      (Texel::kFormat == Format::Undefined || Texel::kFormat == kAtomicFormat),
                  "hipimage: atomics need texels of one 32-bit channel, as in format::R32Uint");
    static_assert(Base::kIsInteger || kMode == op::Atomic::Exchange,
                  "hipimage: the only atomic on float texels is atomic_exchange");
    HIPIMAGE_CHECK_THAT(
        checked::texel_access<Base::kType>(this->detail_words(), true, pack(at), 0, index...));
    HIPIMAGE_CHECK_THAT(checked::has_atomic_format(this->detail_words(), kAtomicFormat));
    // The texture unit would treat a narrower texel and its neighbours as one dword.
    if (this->format() != kAtomicFormat) return Dwords<Value>::to_value(0);
    const Place place = locate_for_writing(at, index...);
    const op::Int4 earlier = Engine::template atomic<kMode>(
        this->detail_words(), place.position, place.sample, bits_of(value), bits_of(expected));
    return Dwords<Value>::to_value(op::Float4(earlier));
  }

  static HIPIMAGE_DEVICE int bits_of(Value value) {
    return op::Int4(Dwords<Value>::from_value(value)).x;
  }
};

template <class Base, class Coord, class... Layer>
class LevelAccess : public TexelAccess<Base, Coord, Layer...> {
 public:
  using typename Base::Value;

  HIPIMAGE_DEVICE Value load_level(Coord at, Layer... layer, int level) const {
    HIPIMAGE_CHECK_THAT(
        checked::texel_access<Base::kType>(this->detail_words(), false, pack(at), level, layer...));
    const op::Int4 position =
        outside_unless_below(this->locate(at, layer...).position, level, this->levels());
    return this->loaded(EngineOf<Base::kType>::load_level(this->detail_words(), position, level));
  }
};

template <class Base, class... Layer>
class SampleAccess : public TexelAccess<Base, int2, Layer..., int> {
 public:
  using typename Base::Value;

  // Samples 0 to kCount - 1, in as few instructions as the GPU allows.
  template <int kCount>
  HIPIMAGE_DEVICE Samples<Value, kCount> load_samples(int2 at, Layer... layer) const {
    static_assert(kCount >= 1 && kCount <= 8, "hipimage: load_samples<N> needs an N from 1 to 8");
    Samples<Value, kCount> result;
#pragma unroll
    for (int sample = 0; sample < kCount; ++sample) {
      result[sample] = this->load(at, layer..., sample);
    }
    return result;
  }

  // Where Vulkan and Direct3D put a sample within its pixel, from (0, 0) to (1, 1).
  HIPIMAGE_DEVICE float2 sample_position(int sample) const {
    // Sixteenths of a pixel: a digit for each sample, with sample 0 last.
    const int count = this->samples();
    const unsigned xs = count == 8 ? 0xfb135d79 : count == 4 ? 0xa2e6 : count == 2 ? 0x4c : 8;
    const unsigned ys = count == 8 ? 0x1f7d39b5 : count == 4 ? 0xea62 : count == 2 ? 0x4c : 8;
    const int shift = 4 * (sample & 7);
    return {float(xs >> shift & 15) / 16, float(ys >> shift & 15) / 16};
  }
};

}  // namespace detail
}  // namespace hipimage
