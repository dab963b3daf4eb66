// The runtime's own kernels. Each takes any shape, by a branch that all lanes take alike.
#include <type_traits>

#include <hipimage/detail/checked/dispatch.hpp>
#include <hipimage/detail/handle_over.hpp>

#include "kernels/arguments.hpp"
#include "kernels/block_decoder.hpp"

namespace hipimage::detail {
namespace {

#define INLINE __device__ __forceinline__

// Calls `use(handle, coordinates...)` with the place's own type of handle.
template <class T, Access kAccess, Storage kStorage, class Use>
INLINE auto with_texel(const Place& place, Triple at, int sample, Use use) {
  int x = place.origin.x + at.x, y = place.origin.y + at.y, z = place.origin.z + at.z;
#define HANDLE(shape) handle_over<kStorage, shape, T, kAccess>(place.image)
  switch (place.shape) {
    case abi::Shape::Image1D:
      return use(HANDLE(Image1D), x);
    case abi::Shape::Image1DArray:
      return use(HANDLE(Image1DArray), x, z);
    case abi::Shape::ImageBuffer:
      return use(HANDLE(ImageBuffer), x);
    case abi::Shape::Image2D:
      return use(HANDLE(Image2D), int2{x, y});
    case abi::Shape::Image2DArray:
      return use(HANDLE(Image2DArray), int2{x, y}, z);
    case abi::Shape::Image3D:
      return use(HANDLE(Image3D), int3{x, y, z});
    case abi::Shape::Image2DMS:
      return use(HANDLE(Image2DMS), int2{x, y}, sample);
    default:
      return use(HANDLE(Image2DMSArray), int2{x, y}, z, sample);
  }
#undef HANDLE
}

// The descriptor decides how a register's bits are converted, so floats carry integers too.
using Texel = float __attribute__((ext_vector_type(4)));
using Bits = unsigned __attribute__((ext_vector_type(4)));
using SignedBits = int __attribute__((ext_vector_type(4)));

// Software reads every shape as a multisampled array, of which the others are special cases.
template <abi::Kind kKind>
using AnySoftware = Software<abi::pack(
    {kKind, abi::Shape::Image2DMSArray, abi::Layout::Plain, abi::Scalar::Any, 0, 0})>;

template <Storage kStorage>
using In = std::integral_constant<Storage, kStorage>;

// Calls `use(In<storage>)` with the place's. Only the kinds that this GPU has are compiled.
template <class Use, Storage kNative = kNativeStorage>
INLINE auto with_storage(const Place& place, Use use) {
  if (storage_of(place.image.type) == Storage::Software) return use(In<Storage::Software>());
  return use(In<kNative>());
}

INLINE op::Int4 position(const Place& place, Triple at) {
  return {place.origin.x + at.x, place.origin.y + at.y, place.origin.z + at.z, 0};
}

template <Storage kStorage>
INLINE Texel load_in(const Place& place, Triple at, int sample) {
  if constexpr (kStorage == Storage::Software) {
    return AnySoftware<abi::Kind::ReadImage>::load(place.image, position(place, at), sample);
  } else {
    const float4 value = with_texel<float4, Access::Read, kStorage>(
        place, at, sample, [](auto image, auto... where) { return image.load(where...); });
    return {value.x, value.y, value.z, value.w};
  }
}

// Raw formats are never sRGB, and an integer T spares the texture unit's test for it.
template <Storage kStorage, class T = float4>
INLINE void store_in(const Place& place, Triple at, int sample, Texel texel) {
  if constexpr (kStorage == Storage::Software) {
    AnySoftware<abi::Kind::WriteImage>::store(place.image, position(place, at), sample, texel);
  } else {
    const T value = Dwords<T>::to_value(texel);
    with_texel<T, Access::Write, kStorage>(
        place, at, sample, [&](auto image, auto... where) { image.store(where..., value); });
  }
}

INLINE Texel load(const Place& place, Triple at, int sample = 0) {
  return with_storage(place, [&](auto storage) { return load_in<storage>(place, at, sample); });
}

INLINE void store(const Place& place, Triple at, int sample, Texel texel) {
  with_storage(place, [&](auto storage) { store_in<storage>(place, at, sample, texel); });
}

// A copy takes images in software as plain memory, so any other is in the texture unit.
INLINE bool is_memory(const Place& place) {
  return kNativeStorage == Storage::Software || place.shape == abi::Shape::Absent;
}

template <class T>
using Global = __attribute__((address_space(1))) T*;

INLINE abi::u64 address_of(const Job& job, const Place& place, Triple at, int sample) {
  return place.address + at.z * place.slice_pitch + at.y * place.row_pitch +
         abi::u64(at.x * job.samples + sample) * job.texel_bytes;
}

// The user's memory is aligned to no more than a dword.
INLINE Bits read_memory(abi::u64 address, int bytes) {
  const auto* words = Global<unsigned>(address);
  if (bytes == 4) return words[0];
  if (bytes == 16) return {words[0], words[1], words[2], words[3]};
  if (bytes == 8) return {words[0], words[1], 0, 0};
  if (bytes == 2) return unsigned(*Global<unsigned short>(address));
  return unsigned(*Global<unsigned char>(address));
}

INLINE void write_memory(abi::u64 address, int bytes, Bits bits) {
  auto* words = Global<unsigned>(address);
  if (bytes == 4) {
    words[0] = bits.x;
  } else if (bytes == 16) {
    for (int i = 0; i < 4; ++i) words[i] = bits[i];
  } else if (bytes == 8) {
    for (int i = 0; i < 2; ++i) words[i] = bits[i];
  } else if (bytes == 2) {
    *Global<unsigned short>(address) = bits.x;
  } else {
    *Global<unsigned char>(address) = bits.x;
  }
}

INLINE bool find_pixel(const Job& job, Triple& at) {
  at = {int(blockIdx.x * blockDim.x + threadIdx.x), int(blockIdx.y * blockDim.y + threadIdx.y),
        int(blockIdx.z)};
  return at.x < job.extent.x && at.y < job.extent.y;
}

// The source texels that one texel of the next level covers, along one axis.
struct Coverage {
  INLINE Coverage(int at, int size, int source_size) : first(2 * at), count(2) {
    if (source_size == size) {
      first = at;
      count = 1;
    } else if (source_size % 2 != 0) {
      count = 3;
      leading = float(size - at);
      middle = float(size);
      trailing = float(at + 1);
    }
  }

  // Whole numbers, so that they add up to total() without rounding.
  INLINE float weight(int i) const { return i == 0 ? leading : i == 1 ? middle : trailing; }
  INLINE float total() const { return count == 3 ? leading + middle + trailing : float(count); }

  int first, count;
  float leading = 1, middle = 1, trailing = 0;
};

struct Reducing {
  Resolve mode;
  abi::Scalar scalar;
};

INLINE Texel combine(Reducing how, Texel a, Texel b) {
  if (how.mode == Resolve::Average) return a + b;
  bool least = how.mode == Resolve::Min;
  auto extreme = [&](auto p, auto q) {
    return Texel(least ? __builtin_elementwise_min(p, q) : __builtin_elementwise_max(p, q));
  };
  if (how.scalar == abi::Scalar::Uint) return extreme(Bits(a), Bits(b));
  if (how.scalar == abi::Scalar::Int) return extreme(SignedBits(a), SignedBits(b));
  return extreme(a, b);
}

// Combines samples in pairs, then pairs of pairs, so that the average of equal ones is exact.
class Reducer {
 public:
  INLINE Reducer(Reducing how, int count)
      // Scaling first is exact, and keeps the sum of the largest floats finite.
      : how_(how),
        scale_(count == 8   ? 0.125F
               : count == 4 ? 0.25F
               : count == 2 ? 0.5F
                            : 1) {}

  // Takes the samples in order. After the last it gives the result.
  INLINE Texel add(int sample, Texel texel) {
    if (how_.mode == Resolve::Average) texel *= scale_;
    if ((sample & 1) == 0) return one_ = texel;
    texel = combine(how_, one_, texel);
    if ((sample & 2) == 0) return two_ = texel;
    texel = combine(how_, two_, texel);
    return (sample & 4) == 0 ? four_ = texel : combine(how_, four_, texel);
  }

 private:
  Reducing how_;
  float scale_;
  Texel one_ = 0, two_ = 0, four_ = 0;
};

// A constant count and no more channels than are stored let the loads merge.
template <Storage kStorage, class T, int kCount>
INLINE Texel reduce(const Job& job, Reducing how, Triple at) {
  const auto samples = handle_over<kStorage, Image2DMSArray, T>(job.source.image)
                           .template load_samples<kCount>({at.x, at.y}, at.z);
  Reducer reducer(how, kCount);
  Texel result;
#pragma unroll
  for (int i = 0; i < kCount; ++i) {
    result = reducer.add(i, Dwords<typename Image2DMSArray<T>::Value>::from_value(samples[i]));
  }
  return result;
}

template <Storage kStorage, class T>
INLINE Texel reduce(const Job& job, Reducing how, Triple at) {
  if (how.mode == Resolve::SampleZero) return reduce<kStorage, T, 1>(job, how, at);
  return job.samples == 4   ? reduce<kStorage, T, 4>(job, how, at)
         : job.samples == 8 ? reduce<kStorage, T, 8>(job, how, at)
                            : reduce<kStorage, T, 2>(job, how, at);
}

// Without a texture unit, choosing the format at run time would take longer than the memory does.
// Gives whether the job has this mode, and this format on both sides.
template <class T>
INLINE bool resolve_exactly(const Job& job, Resolve mode, Triple at) {
  const auto is_exact = [](const Place& place) {
    return Format(place.image.descriptor[abi::kUnswizzledFormatWord]) == T::kFormat;
  };
  if (job.mode != mode || !is_exact(job.source) || !is_exact(job.destination)) return false;
  const Texel texel = reduce<Storage::Software, T>(job, {mode, abi::Scalar::Float}, at);
  const auto out =
      handle_over<Storage::Software, Image2DArray, T, Access::Write>(job.destination.image);
  out.store({at.x, at.y}, at.z, Dwords<typename decltype(out)::Value>::to_value(texel));
  return true;
}

template <Storage kStorage>
INLINE Texel resolve(const Job& job, Triple at) {
  const Reducing how = {job.mode, job.scalar};
  if constexpr (kStorage == Storage::TextureUnit) {
    return job.channels == 1 ? reduce<kStorage, float>(job, how, at)
                             : reduce<kStorage, float4>(job, how, at);
  } else {
    const int count = job.mode == Resolve::SampleZero ? 1 : job.samples;
    Reducer reducer(how, count);
    Texel result = 0;
#pragma nounroll
    for (int i = 0; i < count; ++i) result = reducer.add(i, load_in<kStorage>(job.source, at, i));
    return result;
  }
}

// By value. A double holds every float and integer.
INLINE float converted(float channel, abi::Scalar from, abi::Scalar to) {
  const auto bits = __builtin_bit_cast(unsigned, channel);
  const double value = from == abi::Scalar::Float ? double(channel)
                       : from == abi::Scalar::Int ? double(int(bits))
                                                  : double(bits);
  if (to == abi::Scalar::Float) return float(value);
  const bool is_signed = to == abi::Scalar::Int;
  const double whole = __builtin_isnan(value) ? 0 : __builtin_rint(value);
  const double held = __builtin_fmin(__builtin_fmax(whole, is_signed ? -0x1p31 : 0),
                                     (is_signed ? 0x1p31 : 0x1p32) - 1);
  return __builtin_bit_cast(float, is_signed ? unsigned(int(held)) : unsigned(held));
}

}  // namespace

#define KERNEL extern "C" __global__ __launch_bounds__(256) void

KERNEL hipimage_copy(const Job job) {
  Triple at;
  if (!find_pixel(job, at)) return;
  for (int sample = 0; sample < job.samples; ++sample) {
    Bits bits = is_memory(job.source)
                    ? read_memory(address_of(job, job.source, at, sample), job.texel_bytes)
                    : Bits(load_in<kNativeStorage>(job.source, at, sample));
    if (is_memory(job.destination)) {
      write_memory(address_of(job, job.destination, at, sample), job.texel_bytes, bits);
    } else {
      store_in<kNativeStorage, uint4>(job.destination, at, sample, Texel(bits));
    }
  }
}

KERNEL hipimage_clear(const Job job) {
  Triple at;
  if (!find_pixel(job, at)) return;
  Bits color = {job.color[0], job.color[1], job.color[2], job.color[3]};
#pragma nounroll
  for (int sample = 0; sample < job.samples; ++sample)
    store(job.destination, at, sample, Texel(color));
}

// A merged load would reach past an image of one sample.
KERNEL HIPIMAGE_NO_MERGE hipimage_convert(const Job job) {
  Triple at;
  if (!find_pixel(job, at)) return;
#pragma nounroll
  for (int sample = 0; sample < job.samples; ++sample) {
    Texel texel = load(job.source, at, sample);
    if (job.scalar != job.stored_scalar) {
      for (int i = 0; i < 4; ++i) texel[i] = converted(texel[i], job.scalar, job.stored_scalar);
    }
    store(job.destination, at, sample, texel);
  }
}

// The source is memory that holds blocks. A texture unit needs none of this.
KERNEL hipimage_decode(const Job job) {
  if constexpr (kNativeStorage == Storage::Software) {
    Triple at;
    if (!find_pixel(job, at)) return;
    const Bits block =
        read_memory(address_of(job, job.source, {at.x / 4, at.y / 4, at.z}, 0), job.texel_bytes);
    store_in<Storage::Software>(job.destination, at, 0,
                                blocks::decode(job.compressed, block, at.y % 4 * 4 + at.x % 4));
  }
}

// Writes the number by which checked kernels know this device.
KERNEL hipimage_mark(const Job job) {
  *Global<abi::u64>(job.destination.address) = checked::device_mark();
}

KERNEL hipimage_downsample(const Job job) {
  Triple at;
  if (!find_pixel(job, at)) return;
  Coverage x(at.x, job.extent.x, job.source_extent.x), y(at.y, job.extent.y, job.source_extent.y),
      z(at.z, job.extent.z, job.source_extent.z);
  float scale = 1 / (x.total() * y.total() * z.total());
  Texel sum = 0;
  for (int k = 0; k < z.count; ++k) {
    for (int j = 0; j < y.count; ++j) {
      for (int i = 0; i < x.count; ++i) {
        sum += x.weight(i) * y.weight(j) * z.weight(k) * scale *
               load(job.source, {x.first + i, y.first + j, z.first + k});
      }
    }
  }
  store(job.destination, at, 0, sum);
}

// The source is always bound as an array.
KERNEL hipimage_resolve(const Job job) {
  Triple at;
  if (!find_pixel(job, at)) return;
  if (kNativeStorage == Storage::Software &&
      (resolve_exactly<format::Rgba8Unorm>(job, Resolve::Average, at) ||
       resolve_exactly<format::Rgba16Float>(job, Resolve::Average, at) ||
       resolve_exactly<format::R32Float>(job, Resolve::Average, at) ||
       resolve_exactly<format::R32Float>(job, Resolve::Min, at) ||
       resolve_exactly<format::R32Float>(job, Resolve::Max, at))) {
    return;
  }
  store(job.destination, at, 0,
        with_storage(job.source, [&](auto storage) { return resolve<storage>(job, at); }));
}

}  // namespace hipimage::detail
