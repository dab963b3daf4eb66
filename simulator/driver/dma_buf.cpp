#include "driver/dma_buf.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <sstream>

#include "common/bits.hpp"

namespace hipimage::sim {

std::optional<DmaBuf> DmaBuf::of(int descriptor) {
  constexpr uint64_t kPage = 4096;
  char name[512] = {};
  struct stat status = {};
  const std::string link = "/proc/self/fd/" + std::to_string(descriptor);
  if (readlink(link.c_str(), name, sizeof name - 1) < 0 ||
      std::string_view(name).substr(0, 7) != "/memfd:" || fstat(descriptor, &status) != 0 ||
      status.st_size == 0) {
    return std::nullopt;
  }
  DmaBuf buffer{align_up(uint64_t(status.st_size), kPage), {}};
  std::istringstream words(name);
  if (std::string first; words >> first && first == "/memfd:metadata") {
    for (uint32_t word = 0; words >> std::hex >> word;) buffer.metadata.push_back(word);
  }
  return buffer;
}

}  // namespace hipimage::sim
