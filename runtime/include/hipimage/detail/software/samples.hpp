// Reads one sample of a multisampled pixel, whose samples lie side by side.
#pragma once

#include <hipimage/detail/software/memory.hpp>

namespace hipimage {
namespace detail {
namespace software {

// A sample that the image lacks gives one that it has. A null handle's count is zero.
HIPIMAGE_SOFTWARE Pointer sample_in(Pointer pixel, u32 bytes, int sample, int samples) {
  return pixel + u32(sample & 7 & (samples - 1)) * bytes;
}

template <abi::Kind kKind>
HIPIMAGE_SOFTWARE Bits read_small_texel(Pointer at, u32 bytes) {
  constexpr u32 kType = abi::pack({kKind, {}, abi::Layout::Plain, {}, 0, 0});
  if (bytes == 8) return read_bits<kType, 8>(at);
  if (bytes == 4) return read_bits<kType, 4>(at);
  return bytes == 2 ? read_bits<kType, 2>(at) : read_bits<kType, 1>(at);
}

// An operation, like those of operations.hpp. The passes merge these into wide loads.
HIPIMAGE_DEVICE u64 read_small_sample(u32 type, u32 bytes, op::Int2 pixel, int sample,
                                      int samples) __asm__("hipimage.read_sample");
HIPIMAGE_DEVICE u64 read_small_sample(u32 type, u32 bytes, op::Int2 pixel, int sample,
                                      int samples) {
  const Pointer at = sample_in(Pointer(__builtin_bit_cast(u64, pixel)), bytes, sample, samples);
  const Bits bits = abi::unpack(type).kind == abi::Kind::ReadImage
                        ? read_small_texel<abi::Kind::ReadImage>(at, bytes)
                        : read_small_texel<abi::Kind::ReadWriteImage>(at, bytes);
  return __builtin_bit_cast(u64, Bits2(bits.xy));
}

template <u32 kType, int kBytes>
HIPIMAGE_SOFTWARE Bits read_sample(Pointer pixel, int sample, int samples) {
  if (kBytes > 8 || kBytes % 3 == 0)
    return read_bits<kType, kBytes>(sample_in(pixel, kBytes, sample, samples));
  const u64 bits = read_small_sample(kType, kBytes > 8 ? 8 : kBytes,
                                     __builtin_bit_cast(op::Int2, u64(pixel)), sample, samples);
  return {u32(bits), u32(bits >> 32), 0, 0};
}

}  // namespace software
}  // namespace detail
}  // namespace hipimage
