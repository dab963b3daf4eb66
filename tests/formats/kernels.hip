#include "kernels.hpp"

namespace hipimage {
namespace {

template <class T, Access kAccess = Access::Read>
using Plain2D = Image2D<T, kAccess, Layout::Plain>;

__device__ float4 widened(float2 value) { return {value.x, value.y, 0, 1}; }
__device__ float4 widened(float3 value) { return {value.x, value.y, value.z, 1}; }
__device__ float4 widened(float4 value) { return value; }

template <class Handle>
__global__ void sample_at(Handle image, Sampler sampler, float4* places) {
  float4& at = places[threadIdx.x];
  at = widened(image.sample(sampler, {at.x, at.y}));
}

template <class Handle>
__global__ void cubic_at(Handle image, Sampler sampler, float4* places) {
  float4& at = places[threadIdx.x];
  constexpr auto kShape = Handle::detail_type().shape;
  if constexpr (kShape == detail::abi::Shape::Image1D) {
    at.x = image.sample_cubic(sampler, at.x);
  } else if constexpr (kShape == detail::abi::Shape::Image3D) {
    at.x = image.sample_cubic(sampler, float3(at.x, at.y, at.z));
  } else {
    at.x = image.sample_cubic(sampler, {at.x, at.y}, at.z);
  }
}

template <class Handle>
__global__ void store_at(Handle image, typename Handle::Value value) {
  image.store({1, 0}, value);
}

template <class Handle>
Fours run(void (*kernel)(Handle, Sampler, float4*), const std::common_type_t<Handle>& image,
          const Sampler& sampler, const Fours& places) {
  const DeviceArray<Four> texels(places);
  kernel<<<1, places.size()>>>(image, sampler, reinterpret_cast<float4*>(texels.data()));
  return texels.read();
}

}  // namespace

Fours sample(Image2D<float4> image, const Sampler& sampler, const Fours& places) {
  return run(sample_at<Image2D<float4>>, image, sampler, places);
}

Fours sample(Type type, const ImageView& image, const Sampler& sampler, const Fours& places) {
  const auto with = [&](auto handle) {
    return run(sample_at<decltype(handle)>, image, sampler, places);
  };
  const bool is_plain = image.desc().layout == Layout::Plain;
  if (type == Type::Float3) return is_plain ? with(Plain2D<float3>()) : with(Image2D<float3>());
  if (type == Type::Float4) return is_plain ? with(Plain2D<float4>()) : with(Image2D<float4>());
  switch (image.format()) {
    case Format::Bc1RgbUnorm:
      return with(Image2D<format::Bc1RgbUnorm>());
    case Format::Bc5Snorm:
      return with(Image2D<format::Bc5Snorm>());
    case Format::Bc7Srgb:
      return with(Image2D<format::Bc7Srgb>());
    case Format::Rgb8Unorm:
      return with(Plain2D<format::Rgb8Unorm>());
    case Format::Bgr8Unorm:
      return with(Plain2D<format::Bgr8Unorm>());
    case Format::Rgb8Srgb:
      return with(Plain2D<format::Rgb8Srgb>());
    case Format::Rgb16Float:
      return with(Plain2D<format::Rgb16Float>());
    default:
      return with(Plain2D<format::Rgb32Float>());
  }
}

Fours sample_cubic(const ImageView& image, const Sampler& sampler, const Fours& places) {
  const ImageDesc desc = image.desc();
  if (desc.depth > 0) return run(cubic_at<Image3D<float>>, image, sampler, places);
  if (desc.height > 0) return run(cubic_at<Image2DArray<format::R32Float>>, image, sampler, places);
  return run(cubic_at<Image1D<float>>, image, sampler, places);
}

void store_block(const ImageView& blocks, uint2 block) {
  store_at<Image2D<uint2, Access::Write>><<<1, 1>>>(blocks, block);
}

void store_grey(const ImageView& image, float value) {
  store_at<Image2D<float, Access::Write>><<<1, 1>>>(image, value);
}

void store_colour(Type type, const ImageView& image, float3 value) {
  if (type == Type::Exact) {
    store_at<Plain2D<format::Bgr8Unorm, Access::Write>><<<1, 1>>>(image, value);
  } else {
    store_at<Plain2D<float3, Access::Write>><<<1, 1>>>(image, value);
  }
}

}  // namespace hipimage
