// A file in memory, as from memfd_create, stands for a dma-buf that a graphics driver has exported.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace hipimage::sim {

struct DmaBuf {
  static std::optional<DmaBuf> of(int descriptor);

  uint64_t bytes;  // in whole pages
  // The hexadecimal words that follow "metadata" in the file's name.
  std::vector<uint32_t> metadata;
};

}  // namespace hipimage::sim
