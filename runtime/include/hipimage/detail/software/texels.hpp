// Loads, stores and atomics of single texels.
#pragma once

#include <hipimage/detail/software/level.hpp>
#include <hipimage/detail/software/samples.hpp>

namespace hipimage {
namespace detail {
namespace software {

template <u32 kType>
HIPIMAGE_SOFTWARE Float4 load(const abi::ImageWords& image, const Level<kType>& level,
                              Int4 position, int sample) {
  const Pointer inside = level.pixel(position);
  const Pointer pixel = level.contains(position) ? inside : zero_pixel();
  return FormatsOf<kType>::with(image, [&](auto format) HIPIMAGE_INLINED {
    Bits raw;
    format.with_size([&](auto size) HIPIMAGE_INLINED {
      constexpr int kBytes = decltype(size)::kBytes;
      raw = ShapeOf<kType>::kIsMultisampled
                ? read_sample<kType, kBytes>(pixel, sample, image.samples)
                : read_bits<kType, kBytes>(pixel);
    });
    return format.read(raw);
  });
}

// The handle has checked `sample`, here and below.
template <u32 kType>
HIPIMAGE_SOFTWARE void store(const abi::ImageWords& image, Int4 position, int sample,
                             Float4 texel) {
  const Level<kType> level(image);
  if (!level.contains(position)) return;
  const Pointer at = level.pixel(position) + u32(sample) * FormatsOf<kType>::bytes(image);
  FormatsOf<kType>::with(image, [&](auto format) HIPIMAGE_INLINED {
    const Bits raw = format.encode(texel);
    format.with_size([&](auto size)
                         HIPIMAGE_INLINED { write_bits<kType, decltype(size)::kBytes>(at, raw); });
  });
}

// On a texel of one 32-bit channel.
template <u32 kType, op::Atomic kMode>
HIPIMAGE_SOFTWARE int atomic(const abi::ImageWords& image, Int4 position, int sample, int value,
                             int expected) {
  const Level<kType> level(image);
  if (!level.contains(position)) return 0;
  const Pointer at = level.pixel(position) + u32(sample) * sizeof value;
  constexpr bool kIsSigned = abi::unpack(kType).scalar == abi::Scalar::Int;
  return kIsSigned ? update<kMode>(at, value, expected)
                   : int(update<kMode>(at, u32(value), u32(expected)));
}

}  // namespace software
}  // namespace detail
}  // namespace hipimage
