// What an ImageView holds. Programs copy it and read parts of it inline, so its layout is frozen.
#pragma once

#include <cstddef>
#include <cstdint>

#include <hipimage/detail/abi.hpp>
#include <hipimage/image_desc.hpp>

namespace hipimage::detail {

enum class Generation { Gfx10_3, Gfx11, Gfx12, Instinct, Nvidia };

constexpr int kLinearTiling = 0;

// The memory of a whole image, and how the texture unit addresses it.
struct Surface {
  ImageDesc desc;
  Generation generation = Generation::Gfx10_3;
  int tiling = kLinearTiling;  // the descriptor's sw_mode
  int device = 0;
  std::uint64_t address = 0;
  std::size_t size_bytes = 0;
  Pitch pitch;  // of the first level, if the surface is linear
};

// Part of a surface. A slice is a layer, or a cube's face.
struct View {
  Surface surface;
  abi::Shape shape = abi::Shape::Absent;  // Absent when there is no image
  Format format = Format::Undefined;
  Swizzle swizzle;
  int first_level = 0;
  int levels = 0;
  int first_slice = 0;
  int slices = 0;
  std::uint64_t allocation = 0;  // HIP's number for the memory of an Image, and otherwise 0
  bool is_foreign = false;       // a Vulkan driver's own image, which is only read
  bool is_compressed = false;
  std::uint8_t unused[6] = {};
  std::uint64_t reserved[2] = {};  // for later versions
};

}  // namespace hipimage::detail
