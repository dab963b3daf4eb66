// Facts about shapes and formats that the whole runtime shares.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include <hipimage/detail/scalar.hpp>
#include <hipimage/detail/shape.hpp>
#include <hipimage/detail/view.hpp>

#include "surface/units.hpp"

namespace hipimage::detail {

constexpr abi::Shape shape_of(const ImageDesc& desc) {
  using abi::Shape;
  bool array = desc.layers > 0;
  if (desc.cube) return array ? Shape::ImageCubeArray : Shape::ImageCube;
  if (desc.depth > 0) return Shape::Image3D;
  if (desc.samples > 1) return array ? Shape::Image2DMSArray : Shape::Image2DMS;
  if (desc.height > 0) return array ? Shape::Image2DArray : Shape::Image2D;
  return array ? Shape::Image1DArray : Shape::Image1D;
}

constexpr int slices_of(const ImageDesc& desc) {
  return std::max(desc.layers, 1) * (desc.cube ? kCubeFaces : 1);
}

constexpr int size_at_level(int size, int level) { return std::max(size >> level, 1); }

constexpr uint64_t round_up(uint64_t value, uint64_t step) {
  return (value + step - 1) / step * step;
}

constexpr int log2_of(uint64_t power_of_two) { return __builtin_ctzll(power_of_two); }

constexpr bool is_integer(Format format) { return scalar_of(format) != abi::Scalar::Float; }

// Any other format stays.
constexpr Format without_srgb(Format format) {
  constexpr std::pair<Format, Format> kPairs[] = {
      {Format::R8Srgb, Format::R8Unorm},       {Format::Rg8Srgb, Format::Rg8Unorm},
      {Format::Rgba8Srgb, Format::Rgba8Unorm}, {Format::Bgra8Srgb, Format::Bgra8Unorm},
      {Format::Bc1Srgb, Format::Bc1Unorm},     {Format::Bc1RgbSrgb, Format::Bc1RgbUnorm},
      {Format::Bc2Srgb, Format::Bc2Unorm},     {Format::Bc3Srgb, Format::Bc3Unorm},
      {Format::Bc7Srgb, Format::Bc7Unorm},     {Format::Rgb8Srgb, Format::Rgb8Unorm}};
  for (const auto& [srgb, unorm] : kPairs) {
    if (srgb == format) return unorm;
  }
  return format;
}

// That of a view whose texels are a compressed format's blocks.
constexpr Format block_format(Format compressed) {
  return raw_format(format_info(compressed).bytes);
}

constexpr bool is_buffer_format(Format format) {
  return FormatTraits::of(format).can(FormatTraits::Buffer);
}

}  // namespace hipimage::detail
