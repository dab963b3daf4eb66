// How kernels read the words of a texture or surface object, and the types of its texels.
#pragma once

#include <hipimage/detail/drop_in/object_checks.hpp>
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

// That of a handle which reads a texture as a T.
template <class T>
constexpr u32 type_of(abi::Shape shape, abi::Layout layout) {
  return abi::pack(
      {abi::Kind::ReadImage, shape, layout, Channels<T>::kScalar, u32(Channels<T>::kCount), 0});
}

constexpr abi::Shape stored_as(abi::Shape shape) {
  if (shape == abi::Shape::Image1D) return abi::Shape::Image2D;
  return shape == abi::Shape::Image1DArray ? abi::Shape::Image2DArray : shape;
}

constexpr u32 with(u32 type, abi::Shape shape, abi::Layout layout) {
  abi::ResourceType other = abi::unpack(type);
  other.shape = shape, other.layout = layout;
  return abi::pack(other);
}

// Reads objects with `sample<kMode>` or `load`, on a GPU whose arrays have that storage.
template <Storage, u32 kType>
struct FetchFrom;

}  // namespace drop_in
}  // namespace detail
}  // namespace hipimage
