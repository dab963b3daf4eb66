// An image as its eight-dword descriptor gives it, checked and ready to address.
#pragma once

#include <algorithm>

#include "core/address_space.hpp"
#include "texture/format.hpp"
#include "texture/surface_layout.hpp"

namespace hipimage::sim {

// In the order of the descriptor's type field and of an instruction's dim.
enum class ImageType { Line, Flat, Volume, Cube, LineArray, FlatArray, Samples, SamplesArray };

const char* name_of(ImageType type);

constexpr bool is_multisampled(ImageType type) { return type >= ImageType::Samples; }

constexpr bool is_layered(ImageType type) {
  return type >= ImageType::Cube && type != ImageType::Samples;
}

constexpr int axis_count(ImageType type) {
  if (type == ImageType::Line || type == ImageType::LineArray) return 1;
  return type == ImageType::Volume ? 3 : 2;
}

struct Image {
  static constexpr int kDescriptorDwords = 8;

  // What an all-zero descriptor gives: it has no texels, and reads as zeros.
  Image() = default;
  // Throws a Fault for a descriptor that hardware would not take, or that reaches outside the
  // allocation in which it starts.
  Image(const GpuModel& model, const uint32_t* words, MemoryView& memory);

  bool is_null() const { return levels == 0; }
  void check_writable() const;

  // Of a level of the view. The third number is the depth, or the number of layers or faces.
  Extent extent(uint32_t level) const {
    const auto reduced = [&](uint32_t size) { return std::max(size >> (first_level + level), 1U); };
    return {reduced(full_extent[0]), reduced(full_extent[1]),
            depth_shrinks ? reduced(full_extent[2]) : full_extent[2] - first_layer};
  }

  ImageType type = ImageType::Flat;
  TexelView view;
  uint32_t border_swizzle = 0;
  Extent full_extent{};
  bool depth_shrinks = false;
  uint32_t first_layer = 0;
  uint32_t first_level = 0;
  uint32_t levels = 0;
  uint32_t samples = 1;
  float least_lod = 0;  // counted from the view's first level

  SurfaceLayout layout;
  std::shared_ptr<uint8_t> texels;
  bool writable = true;
};

}  // namespace hipimage::sim
