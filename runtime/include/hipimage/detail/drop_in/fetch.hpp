// Reads a texture object through an image handle.
#pragma once

#include <hipimage/detail/drop_in/objects.hpp>
#include <hipimage/detail/handle_over.hpp>

// Makes a function win over HIP's own of the same parameters, which need not be hidden then.
#define HIPIMAGE_OVERRIDES __attribute__((enable_if(true, "")))

namespace hipimage {
namespace detail {
namespace drop_in {

// An object does not change during a launch. As constant memory it is read once for a whole wave,
// and outside loops.
template <class Result, class Words>
HIPIMAGE_DEVICE Result constant(const Words& words) {
  using Constant = const __attribute__((address_space(4))) Words;
  Result result;
  __builtin_memcpy(static_cast<void*>(&result), (Constant*)&words, sizeof words);
  return result;
}

// How the channels of a T are read. An integer gets its sign from the texture, not from T.
template <class T>
struct Channels {
  static_assert(sizeof(T) == 0,
                "hipimage: a texture is read as float, or as an integer of 8, 16 or 32 bits, or as "
                "a HIP vector of them");
};

#define HIPIMAGE_CHANNEL(type, scalar)                          \
  template <>                                                   \
  struct Channels<type> {                                       \
    using Narrow = type;                                        \
    static constexpr abi::Scalar kScalar = abi::Scalar::scalar; \
    static constexpr int kCount = 1;                            \
  }
HIPIMAGE_CHANNEL(float, Float);
HIPIMAGE_CHANNEL(char, Uint);
HIPIMAGE_CHANNEL(signed char, Uint);
HIPIMAGE_CHANNEL(short, Uint);
HIPIMAGE_CHANNEL(int, Uint);
HIPIMAGE_CHANNEL(unsigned char, Uint);
HIPIMAGE_CHANNEL(unsigned short, Uint);
HIPIMAGE_CHANNEL(unsigned, Uint);
#undef HIPIMAGE_CHANNEL

template <class Channel, unsigned kRank>
struct Channels<HIP_vector_type<Channel, kRank>> : Channels<Channel> {
  static constexpr int kCount = kRank;
};

template <class T>
using Wide = typename ValueOf<Channels<T>::kScalar, Channels<T>::kCount>::Type;

template <class T>
HIPIMAGE_DEVICE T narrowed(op::Float4 dwords) {
  using Narrow = typename Channels<T>::Narrow;
  Narrow channels[4];
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const bool is_float = Channels<T>::kScalar == abi::Scalar::Float;
    channels[i] = is_float ? Narrow(dwords[i]) : Narrow(op::Int4(dwords)[i]);
  }
  T result;
  __builtin_memcpy(static_cast<void*>(&result), channels, Channels<T>::kCount * sizeof(Narrow));
  return result;
}

template <class Value>
HIPIMAGE_DEVICE op::Float4 dwords_of(const Value& value) {
  return Dwords<Value>::from_value(value);
}

HIPIMAGE_DEVICE const TextureWords& words_of(hipTextureObject_t texture) {
  return *reinterpret_cast<const TextureWords*>(texture);
}

constexpr int kEveryChannel = -1;

template <Storage>
struct In {};

// One call of a texture function that gives a Value. `read` takes a handle and a Sampler.
// kNative is the storage of arrays on this GPU, and chooses among the overloads that take an `In`.
template <class Value, template <class, Access, Layout> class Image, class Read, bool kAtLodZero,
          Storage kNative = kNativeStorage>
struct Fetch {
  using OnRadeon = In<Storage::TextureUnit>;
  using OnInstinct = In<Storage::Software>;
  static constexpr bool kIsFloat = TexelType<Value>::kScalar == abi::Scalar::Float;
  static constexpr abi::Shape kShape =
      Image<Value, Access::Read, Layout::Native>::detail_type().shape;

  HIPIMAGE_DEVICE op::Float4 from(hipTextureObject_t texture) const {
    return from(words_of(texture), In<kNative>());
  }

  // The usual read comes first, so that it does not wait for the test, and so that what it takes
  // from the object can leave a loop.
  HIPIMAGE_DEVICE op::Float4 from(const TextureWords& words, OnRadeon) const {
    const op::Float4 texel = by_texture_unit(words, constant<abi::SamplerWords>(words.sampler));
    if (__builtin_expect(kind_of(words) == u32(kShape), 1)) return texel;
    return finish(*this, reinterpret_cast<abi::u64>(&words), texel);
  }

  HIPIMAGE_DEVICE op::Float4 from(const TextureWords& words, OnInstinct) const {
    const op::Float4 texel = usual_in_software(words);
    // The copies of a loop for common formats then leave out what is rare.
    constexpr op::Int8 kUsualKind = {int(kShape), 0, 0, 0, 0, 0, 0, 0};
    if (__builtin_expect(op::common_word(kind_of(words), kUsualKind) == u32(kShape), 1))
      return texel;
    // A called function's registers can add to the kernel's, past what fits a block.
    return in_passes(words, texel);
  }

  HIPIMAGE_DEVICE op::Float4 usual_in_software(const TextureWords& words) const {
    auto sampler = constant<abi::SamplerWords>(words.sampler);
    const auto image =
        constant<abi::ImageWords>(kAtLodZero ? words.at_lod_zero : words.for_software);
    if (!kAtLodZero) return by_software(words, image, sampler);
    // The host has chosen the level. What is left is one of the common samplers.
    sampler_words::mip_filter().set(sampler, 1 - sampler_words::unnormalized().get(sampler));
    sampler_words::min_lod().set(sampler, 0);
    sampler_words::max_lod().set(sampler, 0);
    sampler_words::lod_bias().set(sampler, 0);
    return by_software(words, image, sampler);
  }

  // The flags that can matter to this call, and whether they may make it read again.
  static constexpr u32 flags(OnRadeon) { return ~(kAtLodZero ? 0 : kBlendsLevelsAtLodZero); }
  static constexpr u32 flags(OnInstinct) { return flags(OnRadeon()) & ~kReadBySoftware; }
  static constexpr bool may_read_again(OnRadeon) { return kShape == abi::Shape::Image2D; }
  static constexpr bool may_read_again(OnInstinct) { return kAtLodZero; }

  static HIPIMAGE_DEVICE u32 kind_of(const TextureWords& words) {
    constexpr u32 kFlags = flags(In<kNative>());
    return constant<u32>(words.kind) & kFlags;
  }

  // All that is rare on a Radeon, in one copy for all calls. It takes the wave's objects one at a
  // time, which keeps them in scalar registers: a kernel pays for its registers, called or not.
  static __attribute__((device, noinline, const)) op::Float4 finish(Fetch fetch, abi::u64 object,
                                                                    op::Float4 texel) {
    for (abi::u64 waiting = __ballot(1); waiting != 0;) {
      const int lane = __builtin_ctzll(waiting);
      const abi::u64 turn = u32(__builtin_amdgcn_readlane(int(object), lane)) |
                            abi::u64(__builtin_amdgcn_readlane(int(object >> 32), lane)) << 32;
      const auto& words = *reinterpret_cast<const TextureWords*>(turn);
      const op::Float4 result = fetch.in_passes(words, texel);
      texel = object == turn ? result : texel;
      waiting &= ~__ballot(object == turn);
    }
    return texel;
  }

  // The first pass has a black border, and `texel` is its result unless a flag says otherwise. For
  // a border of another colour, a second has a white one.
  HIPIMAGE_DEVICE op::Float4 in_passes(const TextureWords& words, op::Float4 texel) const {
    constexpr u32 kReadAgain = kReadBySoftware | kBlendsLevelsAtLodZero;
    const u32 kind = kind_of(words);
    // CUDA leaves it undefined to read a texture as another shape.
    if ((kind & ~(kReadAgain | kHasOwnBorder)) != u32(kShape)) __builtin_trap();
    constexpr bool kMayReadAgain = may_read_again(In<kNative>());
    const bool reads_again = kMayReadAgain && (kind & kReadAgain) != 0;
    const bool software = kNative == Storage::Software || reads_again;
    const bool has_own_border = kShape != abi::Shape::ImageBuffer && (kind & kHasOwnBorder) != 0;
    op::Float4 black = texel;
#pragma nounroll
    for (int pass = reads_again ? 0 : 1; pass <= int(has_own_border); ++pass) {
      const TextureWords& own = anew(words, pass);
      auto sampler = constant<abi::SamplerWords>(own.sampler);
      sampler_words::border().set(
          sampler, u32(pass == 0 ? BorderColor::TransparentBlack : BorderColor::OpaqueWhite));
      auto image = constant<abi::ImageWords>(own.for_software);
      // The code for particular formats would cost every kernel its registers.
      image.descriptor[abi::kUnswizzledFormatWord] = 0;
      black = texel;
      texel = software ? anew(pass).by_software(words, image, sampler)
                       : by_texture_unit(words, sampler);
    }
    return has_own_border ? with_own_border(words, black, texel) : texel;
  }

  // Hides that the coordinates are the same in each pass. The compiler would otherwise work out
  // those of every address mode ahead of the loop, and run out of registers.
  HIPIMAGE_DEVICE Fetch anew([[gnu::unused]] int pass) const {
    Fetch copy = *this;
#if HIPIMAGE_DEVICE_PASS
    u32 dwords[sizeof read / 4];
    __builtin_memcpy(dwords, static_cast<const void*>(&read), sizeof read);
#pragma unroll
    for (u32& dword : dwords) __asm__("" : "+v"(dword) : "v"(pass));
    __builtin_memcpy(static_cast<void*>(&copy.read), dwords, sizeof read);
#endif
    return copy;
  }

  // The same for the object, since what follows from its sizes is held in vector registers too.
  static HIPIMAGE_DEVICE const TextureWords& anew(const TextureWords& words,
                                                  [[gnu::unused]] int pass) {
    u32 zero = 0;
#if HIPIMAGE_DEVICE_PASS
    __asm__("" : "+v"(zero) : "v"(pass));
    zero = u32(__builtin_amdgcn_readfirstlane(int(zero)));
#endif
    return (&words)[zero];
  }

  HIPIMAGE_DEVICE op::Float4 by_texture_unit(const TextureWords& words,
                                             abi::SamplerWords sampler) const {
    const auto image = constant<abi::ImageWords>(words.for_texture_unit);
    return dwords_of(
        read(handle_over<kNative, Image, Value>(image), Sampler::detail_from_words(sampler)));
  }

  // It is told what no texture can need, and so gets no code for that. On a Radeon it reads only
  // pitched memory, which has one level.
  HIPIMAGE_DEVICE op::Float4 by_software(const TextureWords& words, const abi::ImageWords& image,
                                         abi::SamplerWords sampler) const {
    sampler_words::reduction().set(sampler, u32(Reduction::WeightedAverage));
    if (kNative == Storage::TextureUnit) {
      sampler_words::mip_filter().set(sampler, 0);
      sampler_words::anisotropy_log2().set(sampler, 0);
    }
    const op::Float4 texel = dwords_of(read(handle_over<Storage::Software, Image, Value>(image),
                                            Sampler::detail_from_words(sampler)));
    const int distance = constant<int>(words.sign_distance);
    return kIsFloat ? texel : op::Float4(op::Int4(texel) << distance >> distance);
  }

  // A white border gives more than a black one by the border's share of the result.
  HIPIMAGE_DEVICE op::Float4 with_own_border(const TextureWords& words, op::Float4 black,
                                             op::Float4 white) const {
    const op::Float4 own = gathered == kEveryChannel ? constant<op::Float4>(words.border)
                                                     : constant<float>(words.border[gathered & 3]);
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      if (op::Int4(white)[i] == op::Int4(black)[i]) continue;
      black[i] = kIsFloat ? black[i] + (white[i] - black[i]) * own[i] : own[i];
    }
    return black;
  }

  Read read;
  int gathered;
};

template <class T, template <class, Access, Layout> class Image, bool kAtLodZero = false,
          class Read>
HIPIMAGE_DEVICE T fetch(hipTextureObject_t texture, Read read, int gathered = kEveryChannel) {
  return narrowed<T>(Fetch<Wide<T>, Image, Read, kAtLodZero>{read, gathered}.from(texture));
}

}  // namespace drop_in
}  // namespace detail
}  // namespace hipimage
