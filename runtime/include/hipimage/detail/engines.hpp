// The two ways to reach texels. EngineOf<type> is the one for a handle's type on this GPU.
//
// Both take a texel's position with its layer checked, and a filtered read's as the user gave it.
#pragma once

#include <hipimage/detail/coordinates.hpp>
#include <hipimage/detail/operations.hpp>
#include <hipimage/detail/quad.hpp>
#include <hipimage/detail/shape.hpp>
#include <hipimage/detail/storage.hpp>

// Parsing the software engine is a tenth of a small compilation. The comgr hook defines this where
// it expects no Layout::Plain, and compiles again without it if that fails.
#if HIPIMAGE_TEXTURE_UNIT && defined(HIPIMAGE_DETAIL_EXPECT_NO_PLAIN)
#define HIPIMAGE_DETAIL_SOFTWARE_ENGINE 0
#else
#define HIPIMAGE_DETAIL_SOFTWARE_ENGINE 1
#include <hipimage/detail/software/handle_source.hpp>
#include <hipimage/detail/software/texels.hpp>
#endif

namespace hipimage {
namespace detail {

// How many numbers give a place in one layer: a direction, or a face and a place on it, in a cube.
template <abi::u32 kType>
constexpr int kCoordinatesOf = ShapeOf<kType>::kIsCube ? 3 : ShapeOf<kType>::kAxes;

// Abstract operations, which the passes lower to image instructions.
template <abi::u32 kType>
struct TextureUnit {
  static constexpr bool kWritesSrgb = false;

  static HIPIMAGE_DEVICE op::Float4 load(const abi::ImageWords& image, op::Int4 at, int sample) {
    return op::load(kType, op::operand(image), at, sample);
  }

  static HIPIMAGE_DEVICE op::Float4 load_level(const abi::ImageWords& image, op::Int4 at,
                                               int level) {
    return op::load_level(kType, op::operand(image), at, level);
  }

  static HIPIMAGE_DEVICE void store(const abi::ImageWords& image, op::Int4 at, int sample,
                                    op::Float4 texel) {
    op::store(kType, op::operand(image), at, sample, texel);
  }

  template <op::Atomic kMode>
  static HIPIMAGE_DEVICE int atomic(const abi::ImageWords& image, op::Int4 at, int sample,
                                    int value, int expected) {
    return op::atomic(kType, op::operand(image), at, sample, kMode, value, expected);
  }

  template <abi::u32 kMode>
  static HIPIMAGE_DEVICE op::Float4 sample(const abi::ImageWords& image, op::Float4 at, float layer,
                                           const abi::SamplerWords& sampler,
                                           const op::SampleOptions& options) {
    return op::sample(kType, op::operand(image), position_of(image, at, layer),
                      op::operand(sampler), int(sampler.words[4]), kMode,
                      (kMode & op::kLevel) != 0 ? exact(options.level) : 0, options.dx, options.dy,
                      options.reference, options.offset);
  }

  static HIPIMAGE_DEVICE op::Float4 query_lod(const abi::ImageWords& image, op::Float4 at,
                                              const abi::SamplerWords& sampler) {
    const op::Float4 position = position_of(image, at, 0);
    op::Float4 lod = op::query_lod(kType, op::operand(image), position, op::operand(sampler),
                                   int(sampler.words[4]));
    // The texture unit gives 0 for the logarithm of a zero gradient. Under -ffast-math clang warns
    // of an infinity by name.
    if (is_one_point<kCoordinatesOf<kType>>(position))
      lod.y = __builtin_bit_cast(float, 0xff800000U);
    return lod;
  }

 private:
  using Shape = ShapeOf<kType>;

  // The texture unit clamps a layer but does not round it. On a cube it takes a face, coordinates
  // from 1 to 2, and eight slices to a cube, so that its own clamp would land on another face.
  static HIPIMAGE_DEVICE op::Float4 position_of(const abi::ImageWords& image, op::Float4 at,
                                                float layer) {
    if (!Shape::kIsCube) {
      if (Shape::kIsArray) at[int(Shape::kAxes)] = __builtin_rintf(layer);
      return at;
    }
    const FacePlace place = place_on_face(at, 1);
    if (!Shape::kIsArray) return {place.s, place.t, place.face, 0};
    const float cube = __builtin_fminf(__builtin_rintf(layer), float(image.layers - 1));
    return {place.s, place.t, 8 * __builtin_fmaxf(cube, 0) + place.face, 0};
  }

  // LLVM turns a constant negative level into 0, which is wrong beside a positive lod_bias.
  static HIPIMAGE_DEVICE float exact(float lod) {
#if defined(__AMDGCN__)
    if (__builtin_constant_p(lod) && lod < 0) __asm__("" : "+v"(lod));
#endif
    return lod;
  }
};

// Ordinary device code, which needs no plugin. The notes tell one what the binding table records.
template <abi::u32 kType>
struct Software;

#if HIPIMAGE_DETAIL_SOFTWARE_ENGINE
template <abi::u32 kType>
struct Software {
  static constexpr bool kWritesSrgb = true;

  static HIPIMAGE_DEVICE op::Float4 load(const abi::ImageWords& image, op::Int4 at, int sample) {
    return software::load(Formats::hinted(image), software::Level<kType>(image), at, sample);
  }

  static HIPIMAGE_DEVICE op::Float4 load_level(const abi::ImageWords& image, op::Int4 at,
                                               int level) {
    return software::load(Formats::hinted(image), software::Level<kType>(image, level & 31), at, 0);
  }

  static HIPIMAGE_DEVICE void store(const abi::ImageWords& image, op::Int4 at, int sample,
                                    op::Float4 texel) {
    software::store<kType>(Formats::hinted(image), at, sample, texel);
  }

  template <op::Atomic kMode>
  static HIPIMAGE_DEVICE int atomic(const abi::ImageWords& image, op::Int4 at, int sample,
                                    int value, int expected) {
    op::note_atomic(kType, op::operand(image));
    return software::atomic<kType, kMode>(image, at, sample, value, expected);
  }

  template <abi::u32 kMode>
  static HIPIMAGE_DEVICE op::Float4 sample(const abi::ImageWords& image, op::Float4 at, float layer,
                                           const abi::SamplerWords& sampler,
                                           const op::SampleOptions& options) {
    op::note_sample(kType, op::operand(image), op::operand(sampler), int(sampler.words[4]), kMode);
    using Source = software::HandleSource<kType, kMode>;
    return software::Filter<kType, kMode, Source>(Source(image, sampler)).read(at, layer, options);
  }

  static HIPIMAGE_DEVICE op::Float4 query_lod(const abi::ImageWords& image, op::Float4 at,
                                              const abi::SamplerWords& sampler) {
    // Like a gather, it filters nothing.
    op::note_sample(kType, op::operand(image), op::operand(sampler), int(sampler.words[4]),
                    op::kGather);
    constexpr int kCount = kCoordinatesOf<kType>;
    const op::Float4 first = from_quad<0, kCount>(at);
    return software::query_lod<kType>(
        image, sampler, gradient_in_slice<kType>(first, from_quad<1, kCount>(at) - first),
        gradient_in_slice<kType>(first, from_quad<2, kCount>(at) - first));
  }

 private:
  using Formats = software::FormatsOf<kType>;
};
#endif
#undef HIPIMAGE_DETAIL_SOFTWARE_ENGINE

template <abi::u32 kType, Storage = storage_of(kType)>
struct EngineOf : Software<kType> {};

template <abi::u32 kType>
struct EngineOf<kType, Storage::TextureUnit> : TextureUnit<kType> {};

}  // namespace detail
}  // namespace hipimage
