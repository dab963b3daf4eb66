// The images that one thread has met in a launch, so that each descriptor is checked only once.
#pragma once

#include <array>
#include <cstring>
#include <vector>

#include "texture/image.hpp"

namespace hipimage::sim {

class ImageCache {
 public:
  ImageCache(const GpuModel& model, MemoryView& memory) : model_(model), memory_(memory) {}

  // The result is valid until the next call.
  const Image& find(const uint32_t* words) {
    for (const Entry& entry : entries_) {
      if (std::memcmp(entry.words.data(), words, sizeof entry.words) == 0) return entry.image;
    }
    return add(words);
  }

 private:
  struct Entry {
    std::array<uint32_t, Image::kDescriptorDwords> words;
    Image image;
  };

  const Image& add(const uint32_t* words);

  const GpuModel& model_;
  MemoryView& memory_;
  std::vector<Entry> entries_;
  size_t evictions_ = 0;
};

}  // namespace hipimage::sim
