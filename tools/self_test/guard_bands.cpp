// An image must stay inside the bytes that are reserved for it, and no two of its texels may share
// any. Each image here is moved between two bands of a known byte, and filled.
#include <algorithm>

#include "check.hpp"
#include "surface/shapes.hpp"
#include "surface/surface.hpp"
#include "texels.hpp"

namespace hipimage::self_test {
namespace {

constexpr size_t kBandBytes = 256 << 10;  // the largest tile of any generation
constexpr uint8_t kBandByte = 0xa5;

// Sizes just past a power of two, so that a wrong rounding shows. Format, width, height, depth,
// layers, levels, samples, cube:
constexpr ImageDesc kImages[] = {
    {{}, 1025, 0, 0, 3, 11},   {{}, 17, 9, 0, 0, 5},     {{}, 250, 129, 0, 0, 8},
    {{}, 65, 33, 0, 3, 7},     {{}, 33, 17, 17, 0, 6},   {{}, 33, 33, 0, 0, 6, 1, true},
    {{}, 129, 33, 0, 0, 1, 2}, {{}, 33, 17, 0, 2, 1, 4}, {{}, 33, 65, 0, 0, 1, 8},
};
constexpr Format kTexelSizes[] = {Format::R8Uint, Format::R16Uint, Format::R32Uint,
                                  Format::Rg32Uint, Format::Rgba32Uint};

bool is_untouched(const char* band) {
  static const std::vector<uint8_t> whole(kBandBytes, kBandByte);
  std::vector<uint8_t> bytes(kBandBytes);
  require_success(hipMemcpy(bytes.data(), band, kBandBytes, hipMemcpyDeviceToHost));
  return bytes == whole;
}

// What is wrong, or nothing.
std::string try_between_bands(const ImageDesc& desc, const std::vector<uint8_t>& noise) {
  detail::View view = Image(desc).detail_view();
  size_t size = view.surface.size_bytes;
  void* memory = nullptr;
  require_success(hipMalloc(&memory, size + 3 * kBandBytes));
  std::shared_ptr<void> owner(memory, hipFree);
  view.allocation = 0;
  view.surface.address =
      detail::round_up(reinterpret_cast<uint64_t>(memory) + kBandBytes, kBandBytes);
  char* start = reinterpret_cast<char*>(view.surface.address);
  for (char* band : {start - kBandBytes, start + size}) {
    require_success(hipMemset(band, kBandByte, kBandBytes));
  }

  const ImageView image(view);
  for (int level = 0; level < desc.levels; ++level) {
    image.level(level).upload(&noise[level], image.level(level).texel_bytes());
  }
  if (!is_untouched(start - kBandBytes)) return "writes before its memory";
  if (!is_untouched(start + size)) return text("writes past its ", size, " bytes");
  for (int level = 0; level < desc.levels; ++level) {
    std::vector<uint8_t> texels = image.download<uint8_t>(level);
    if (std::equal(texels.begin(), texels.end(), &noise[level])) continue;
    return text("loses texels of level ", level);
  }
  return "";
}

}  // namespace

std::string guard_bands(Layout layout) {
  // More than any level above holds.
  const std::vector<uint8_t> noise = random_texels(Format::R32Uint, 1 << 18);
  Tally tally;
  for (ImageDesc desc : kImages) {
    for (Format format : kTexelSizes) {
      desc.format = format;
      desc.layout = layout;
      std::string wrong = try_between_bands(desc, noise);
      wrong.empty() ? tally.pass() : tally.miss(detail::describe(desc), ' ', wrong);
    }
  }
  return tally.verdict("images stay inside their memory");
}

std::string check_guard_bands() { return guard_bands(Layout::Native); }

}  // namespace hipimage::self_test
