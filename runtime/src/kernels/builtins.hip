// The runtime's own kernels. Each takes any shape, by a branch that all lanes take alike.
#include <hipimage/device.hpp>

#include "kernels/arguments.hpp"

namespace hipimage::detail {
namespace {

#define INLINE __device__ __forceinline__

template <class Handle>
INLINE Handle handle(const Place& place) {
  Handle result;
  __builtin_memcpy(static_cast<void*>(&result), &place.image, sizeof result);
  return result;
}

// Calls `use(handle, coordinates...)` with the place's own type of handle.
template <class T, Access kAccess, class Use>
INLINE auto with_texel(const Place& place, Triple at, int sample, Use use) {
  int x = place.origin.x + at.x, y = place.origin.y + at.y, z = place.origin.z + at.z;
  switch (place.shape) {
    case abi::Shape::Image1D:
      return use(handle<Image1D<T, kAccess>>(place), x);
    case abi::Shape::Image1DArray:
      return use(handle<Image1DArray<T, kAccess>>(place), x, z);
    case abi::Shape::ImageBuffer:
      return use(handle<ImageBuffer<T, kAccess>>(place), x);
    case abi::Shape::Image2D:
      return use(handle<Image2D<T, kAccess>>(place), int2(x, y));
    case abi::Shape::Image2DArray:
      return use(handle<Image2DArray<T, kAccess>>(place), int2(x, y), z);
    case abi::Shape::Image3D:
      return use(handle<Image3D<T, kAccess>>(place), int3(x, y, z));
    case abi::Shape::Image2DMS:
      return use(handle<Image2DMS<T, kAccess>>(place), int2(x, y), sample);
    default:
      return use(handle<Image2DMSArray<T, kAccess>>(place), int2(x, y), z, sample);
  }
}

// The descriptor decides how a register's bits are converted, so floats carry integers too.
using Texel = float __attribute__((ext_vector_type(4)));
using Bits = unsigned __attribute__((ext_vector_type(4)));
using SignedBits = int __attribute__((ext_vector_type(4)));

INLINE Texel texel_of(float4 value) { return {value.x, value.y, value.z, value.w}; }

INLINE Texel load(const Place& place, Triple at, int sample = 0) {
  return texel_of(with_texel<float4, Access::Read>(
      place, at, sample, [](auto image, auto... where) { return image.load(where...); }));
}

INLINE void store(const Place& place, Triple at, int sample, Texel texel) {
  float4 value(texel.x, texel.y, texel.z, texel.w);
  with_texel<float4, Access::Write>(
      place, at, sample, [&](auto image, auto... where) { image.store(where..., value); });
}

// Raw formats are never sRGB, and an integer handle spares the test for it.
INLINE void store_raw(const Place& place, Triple at, int sample, Bits bits) {
  uint4 value(bits.x, bits.y, bits.z, bits.w);
  with_texel<uint4, Access::Write>(
      place, at, sample, [&](auto image, auto... where) { image.store(where..., value); });
}

template <class T>
using Global = __attribute__((address_space(1))) T*;
using Bits2 = unsigned __attribute__((ext_vector_type(2), aligned(4)));
using Bits4 = unsigned __attribute__((ext_vector_type(4), aligned(4)));

INLINE abi::u64 address_of(const Job& job, const Place& place, Triple at, int sample) {
  return place.address + at.z * place.slice_pitch + at.y * place.row_pitch +
         abi::u64(at.x * job.samples + sample) * job.texel_bytes;
}

INLINE Bits read_memory(abi::u64 address, int bytes) {
  if (bytes == 4) return *Global<unsigned>(address);
  if (bytes == 16) return *Global<Bits4>(address);
  if (bytes == 8) return Global<Bits2>(address)->xyxy;
  if (bytes == 2) return unsigned(*Global<unsigned short>(address));
  return unsigned(*Global<unsigned char>(address));
}

INLINE void write_memory(abi::u64 address, int bytes, Bits bits) {
  if (bytes == 4) {
    *Global<unsigned>(address) = bits.x;
  } else if (bytes == 16) {
    *Global<Bits4>(address) = bits;
  } else if (bytes == 8) {
    *Global<Bits2>(address) = bits.xy;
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

INLINE Texel combine(const Job& job, Texel a, Texel b) {
  if (job.mode == Resolve::Average) return a + b;
  bool least = job.mode == Resolve::Min;
  auto extreme = [&](auto p, auto q) {
    return Texel(least ? __builtin_elementwise_min(p, q) : __builtin_elementwise_max(p, q));
  };
  if (job.scalar == abi::Scalar::Uint) return extreme(Bits(a), Bits(b));
  if (job.scalar == abi::Scalar::Int) return extreme(SignedBits(a), SignedBits(b));
  return extreme(a, b);
}

template <class T, int kCount>
INLINE void load_samples(const Place& source, Triple at, Texel* texels) {
  auto image = handle<Image2DMSArray<T>>(source);
#pragma unroll
  for (int i = 0; i < kCount; ++i) {
    T value = image.load({at.x, at.y}, at.z, i);
    texels[i] = 0;
    __builtin_memcpy(&texels[i], static_cast<void*>(&value), sizeof value);
  }
}

// A constant count and no more channels than are stored let the loads merge.
template <int kSamples>
INLINE Texel reduce(const Job& job, Triple at) {
  Texel texels[kSamples];
  if (job.channels == 1) {
    load_samples<float, kSamples>(job.source, at, texels);
  } else {
    load_samples<float4, kSamples>(job.source, at, texels);
  }
  // Scaling first is exact, and keeps the sum of the largest floats finite.
  float scale = 1.0F / kSamples;
#pragma unroll
  for (Texel& texel : texels) texel = job.mode == Resolve::Average ? texel * scale : texel;
#pragma unroll
  for (int step = 1; step < kSamples; step *= 2) {
#pragma unroll
    for (int i = 0; i < kSamples; i += 2 * step)
      texels[i] = combine(job, texels[i], texels[i + step]);
  }
  return texels[0];
}

}  // namespace

#define KERNEL extern "C" __global__ __launch_bounds__(256) void

KERNEL hipimage_copy(const Job job) {
  Triple at;
  if (!find_pixel(job, at)) return;
  for (int sample = 0; sample < job.samples; ++sample) {
    Bits bits = job.source.shape == abi::Shape::None
                    ? read_memory(address_of(job, job.source, at, sample), job.texel_bytes)
                    : Bits(load(job.source, at, sample));
    if (job.destination.shape == abi::Shape::None) {
      write_memory(address_of(job, job.destination, at, sample), job.texel_bytes, bits);
    } else {
      store_raw(job.destination, at, sample, bits);
    }
  }
}

KERNEL hipimage_clear(const Job job) {
  Triple at;
  if (!find_pixel(job, at)) return;
  Bits color = {job.color[0], job.color[1], job.color[2], job.color[3]};
  for (int sample = 0; sample < job.samples; ++sample)
    store(job.destination, at, sample, Texel(color));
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
  Texel texel = job.mode == Resolve::SampleZero ? reduce<1>(job, at)
                : job.samples == 4              ? reduce<4>(job, at)
                : job.samples == 8              ? reduce<8>(job, at)
                                                : reduce<2>(job, at);
  store(job.destination, at, 0, texel);
}

}  // namespace hipimage::detail
