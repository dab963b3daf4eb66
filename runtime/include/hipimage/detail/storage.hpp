// The two ways in which texels are kept, and what the host guarantees of the second. The host, the
// device header and the passes all take that from here. Stored code depends on it.
#pragma once

#include <hipimage/detail/abi.hpp>
#include <hipimage/detail/macros.hpp>

namespace hipimage {
namespace detail {

enum class Storage {
  TextureUnit,  // as a descriptor says, perhaps in tiles
  Software,     // in rows of pixels (abi::SoftwareWord)
};

// `native` is that of Layout::Native on some GPU.
constexpr Storage storage_of(Storage native, abi::Layout layout) {
  return layout == abi::Layout::Plain ? Storage::Software : native;
}

enum class GpuMaker { Amd, Nvidia };

// Of the GPU that this code is compiled for.
constexpr Storage kNativeStorage = HIPIMAGE_TEXTURE_UNIT ? Storage::TextureUnit : Storage::Software;
#if defined(__NVPTX__)
constexpr GpuMaker kGpuMaker = GpuMaker::Nvidia;
#else
constexpr GpuMaker kGpuMaker = GpuMaker::Amd;
#endif

constexpr Storage storage_of(abi::u32 type) {
  return storage_of(kNativeStorage, abi::unpack(type).layout);
}

// What holds for an image in Storage::Software. Layout::Plain never promises more than Native.
struct Guarantee {
  abi::u32 alignment;  // of its address and pitches
  abi::u32 slack;      // the bytes that may be read after its last pixel
};

constexpr Guarantee guarantee_of(GpuMaker maker, abi::Layout layout, abi::u32 texel_bytes,
                                 abi::u32 samples) {
  // NVIDIA's loads, of up to 16 bytes, fault unless they are aligned. AMD's take any address.
  // Three channels are loaded one at a time there.
  const abi::u32 pixel_bytes = (texel_bytes % 3 == 0 ? texel_bytes / 3 : texel_bytes) * samples;
  if (maker == GpuMaker::Nvidia) return {pixel_bytes < 16 ? pixel_bytes : 16, 0};
  if (layout == abi::Layout::Plain) return {1, 0};
  // With the slack, one load reads four samples even if a pixel has two.
  return {texel_bytes < 4 ? texel_bytes : 4, samples > 1 ? 8U : 0};
}

}  // namespace detail
}  // namespace hipimage
