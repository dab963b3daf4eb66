// Reads, writes and atomics on the raw bits of texels.
#pragma once

#include <hipimage/detail/software/math.hpp>
#include <hipimage/detail/storage.hpp>

namespace hipimage {
namespace detail {
namespace software {

#define HIPIMAGE_GLOBAL __attribute__((address_space(1)))
using Pointer = HIPIMAGE_GLOBAL char*;

// The largest pixel, all zero. Reading it in place of what is out of bounds spares a branch.
HIPIMAGE_SOFTWARE Pointer zero_pixel() {
  alignas(16) static char zeros[128];  // not const, which on NVIDIA is another address space
  return Pointer(zeros);
}

template <int kBytes>
struct Word;

#define HIPIMAGE_WORD(bytes, type, suffix, widen, narrow)                 \
  template <>                                                             \
  struct Word<bytes> {                                                    \
    using Type = type;                                                    \
    static HIPIMAGE_SOFTWARE Bits to_bits(Type word) { return widen; }    \
    static HIPIMAGE_SOFTWARE Type from_bits(Bits bits) { return narrow; } \
    HIPIMAGE_READ_ONLY(suffix)                                            \
  }
#if defined(__NVPTX__)
#define HIPIMAGE_READ_ONLY(suffix)                                  \
  static HIPIMAGE_SOFTWARE Type read_only(Pointer at) {             \
    return __nvvm_ldg_##suffix(reinterpret_cast<Type*>((char*)at)); \
  }
#else
#define HIPIMAGE_READ_ONLY(suffix)
#endif

using Bits2 = u32 __attribute__((ext_vector_type(2)));
HIPIMAGE_WORD(1, unsigned char, uc, (Bits{word, 0, 0, 0}), Type(bits.x));
HIPIMAGE_WORD(2, unsigned short, us, (Bits{word, 0, 0, 0}), Type(bits.x));
HIPIMAGE_WORD(4, u32, ui, (Bits{word, 0, 0, 0}), bits.x);
HIPIMAGE_WORD(8, Bits2, ui2, (Bits{word.x, word.y, 0, 0}), bits.xy);
HIPIMAGE_WORD(16, Bits, ui4, word, bits);

#undef HIPIMAGE_READ_ONLY
#undef HIPIMAGE_WORD

constexpr u32 alignment_of(u32 type, u32 bytes) {
  return guarantee_of(kGpuMaker, abi::unpack(type).layout, bytes, 1).alignment;
}

// The user's pointers, and views in other formats, may reach the same bytes as any type.
#define HIPIMAGE_USING_TEXEL_TYPE                                               \
  using Type __attribute__((aligned(alignment_of(kType, kBytes)), may_alias)) = \
      typename Word<kBytes>::Type

template <u32 kType, int kBytes>
HIPIMAGE_SOFTWARE Bits read_word(Pointer at) {
  HIPIMAGE_USING_TEXEL_TYPE;
  constexpr bool kReadOnly = abi::unpack(kType).kind == abi::Kind::ReadImage;
  if (!kReadOnly) return Word<kBytes>::to_bits(*(HIPIMAGE_GLOBAL Type*)at);
#if defined(__NVPTX__)
  return Word<kBytes>::to_bits(Word<kBytes>::read_only(at));
#else
  // The compiler knows that nothing writes the constant address space.
  return Word<kBytes>::to_bits(*(__attribute__((address_space(4))) Type*)at);
#endif
}

// Two texels of a Read handle. Only AMD can load them together.
HIPIMAGE_SOFTWARE Float2 read_float_pair(Pointer at) {
  using Type __attribute__((aligned(1), may_alias)) = Float2;
  return *(__attribute__((address_space(4))) Type*)at;
}

template <u32 kType, int kBytes>
HIPIMAGE_SOFTWARE void write_word(Pointer at, Bits bits) {
  HIPIMAGE_USING_TEXEL_TYPE;
  *(HIPIMAGE_GLOBAL Type*)at = Word<kBytes>::from_bits(bits);
}

// A texel of three channels is no word, and the bytes after it may belong to nobody.
template <u32 kType, int kEach>
HIPIMAGE_SOFTWARE Bits read_three(Pointer at) {
  const u32 third = read_word<kType, kEach>(at + 2 * kEach).x;
  Bits two;
  if (kGpuMaker == GpuMaker::Amd) {
    two = read_word<kType, 2 * kEach>(at);
  } else {
    const u32 first = read_word<kType, kEach>(at).x, second = read_word<kType, kEach>(at + kEach).x;
    two = {kEach < 4 ? first | second << 8 * kEach % 32 : first, second, 0, 0};
  }
  if (kEach == 1) return {two.x | third << 16, 0, 0, 0};
  return kEach == 2 ? Bits{two.x, third, 0, 0} : Bits{two.x, two.y, third, 0};
}

// kBytes of a handle of type kType, followed by zeros.
template <u32 kType, int kBytes>
HIPIMAGE_SOFTWARE Bits read_bits(Pointer at) {
  constexpr int kWord = kBytes % 3 == 0 ? kBytes / 3 : kBytes;
  if (kWord == kBytes) return read_word<kType, kWord>(at);
  // All the other sizes share one instance, which is never called.
  return read_three<(kWord == kBytes ? 0 : kType), (kWord == kBytes ? 1 : kWord)>(at);
}

template <u32 kType, int kBytes>
HIPIMAGE_SOFTWARE void write_bits(Pointer at, Bits bits) {
  constexpr int kWord = kBytes % 3 == 0 ? kBytes / 3 : kBytes;
  if (kWord == kBytes) return write_word<kType, kWord>(at, bits);
#pragma unroll
  for (int byte = 0; byte < kBytes; byte += kWord) {
    write_word<kType, kWord>(at + byte, Bits(bits[byte / 4] >> 8 * byte % 32));
  }
}

// Gives the earlier value. As on the texture unit, it orders no other access.
template <op::Atomic kMode, class T>
HIPIMAGE_SOFTWARE T update(Pointer at, T value, T expected) {
  constexpr int kOrder = __ATOMIC_RELAXED, kDevice = 4;
  auto* word = (HIPIMAGE_GLOBAL T*)at;
  switch (kMode) {
    case op::Atomic::Add:
      return __hip_atomic_fetch_add(word, value, kOrder, kDevice);
    case op::Atomic::Sub:
      return __hip_atomic_fetch_add(word, T(0U - u32(value)), kOrder, kDevice);
    case op::Atomic::Min:
      return __hip_atomic_fetch_min(word, value, kOrder, kDevice);
    case op::Atomic::Max:
      return __hip_atomic_fetch_max(word, value, kOrder, kDevice);
    case op::Atomic::And:
      return __hip_atomic_fetch_and(word, value, kOrder, kDevice);
    case op::Atomic::Or:
      return __hip_atomic_fetch_or(word, value, kOrder, kDevice);
    case op::Atomic::Xor:
      return __hip_atomic_fetch_xor(word, value, kOrder, kDevice);
    case op::Atomic::Exchange:
      return __hip_atomic_exchange(word, value, kOrder, kDevice);
    default:
      __hip_atomic_compare_exchange_strong(word, &expected, value, kOrder, kOrder, kDevice);
      return expected;
  }
}

#undef HIPIMAGE_USING_TEXEL_TYPE
#undef HIPIMAGE_GLOBAL

}  // namespace software
}  // namespace detail
}  // namespace hipimage
