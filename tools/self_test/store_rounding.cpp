// Finds how stores narrow a float to 16, 11 and 10 bits. Vulkan lets a GPU take either neighbour.
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>

#include "check.hpp"
#include "texels.hpp"

namespace hipimage::self_test {
namespace {

// Where a row's values lie between two small floats. A tie is left out, as either way is nearest.
constexpr double kPlacesBetween[] = {0, 1 / 64.0, 31 / 64.0, 33 / 64.0, 63 / 64.0};
constexpr int kProbesInRow = 64, kProbeRows = std::size(kPlacesBetween);

struct Probe {
  double given, toward_zero, nearest, stored;
};

// By a channel's bits, widest first.
using Probes = std::map<int, std::vector<Probe>, std::greater<>>;

Probe probe_beyond(double small_float, int bits, double place) {
  // Away from the highest exponent, where the next value may be infinite.
  const double inner = std::abs(small_float) < 32768 ? small_float : small_float / 2;
  const int fraction_bits = bits == 16 ? 10 : bits - 5;
  const double step = std::copysign(std::ldexp(1, std::ilogb(inner) - fraction_bits), inner);
  return {inner + place * step, inner, place < 0.5 ? inner : inner + step, 0};
}

void store_probes(const Kernel& kernel, Format format, Probes& probes) {
  constexpr size_t kCount = size_t{kProbesInRow} * kProbeRows;
  const FormatInfo info = format_info(format);
  const std::vector<uint8_t> small_floats = random_texels(format, kCount);
  const auto probe_at = [&](size_t i, int channel) {
    return probe_beyond(decode(format, &small_floats[i * info.bytes])[channel], info.bits[channel],
                        kPlacesBetween[i / kProbesInRow]);
  };
  Results<std::array<float, 4>> values(kCount);
  for (size_t i = 0; i < kCount; ++i) {
    for (int c = 0; c < info.channels; ++c) values.data()[i][c] = float(probe_at(i, c).given);
  }

  Image image({format, kProbesInRow, kProbeRows});
  kernel.launch(kProbeRows, kProbesInRow,
                Bindings(kernel).write_image(0, image).buffer(0, values.data()));
  const std::vector<uint8_t> stored = image.download<uint8_t>();
  for (size_t i = 0; i < kCount; ++i) {
    for (int c = 0; c < info.channels; ++c) {
      Probe& probe = probes[info.bits[c]].emplace_back(probe_at(i, c));
      probe.stored = decode(format, &stored[i * info.bytes])[c];
    }
  }
}

// Throws if it is neither of the two that GPUs are known to use.
const char* rounding_of(int bits, const std::vector<Probe>& probes) {
  const auto first_unlike = [&](double Probe::* wanted) {
    return std::find_if(probes.begin(), probes.end(),
                        [&](const Probe& probe) { return probe.stored != probe.*wanted; });
  };
  const auto not_nearest = first_unlike(&Probe::nearest);
  if (not_nearest == probes.end()) return "to nearest";
  const auto not_cut = first_unlike(&Probe::toward_zero);
  if (not_cut == probes.end()) return "toward zero";
  const auto example = [](const Probe& probe) {
    return text(probe.given, " is stored as ", probe.stored);
  };
  fail("floats of ", bits,
       " bits round neither to nearest nor toward zero: ", example(*not_nearest),
       not_cut == not_nearest ? "" : ", and " + example(*not_cut));
}

}  // namespace

std::string check_store_rounding() {
  const Kernel kernel = compile("store_rounding.hip", Layout::Native).module.kernel("store");
  Probes probes;
  for (Format format : all_formats()) {
    const FormatInfo info = format_info(format);
    if (info.numeric == Numeric::Float && info.bits[0] < 32) store_probes(kernel, format, probes);
  }
  std::string found;
  for (const auto& [bits, of_width] : probes) {
    found += text(found.empty() ? "floats of " : ", of ", bits, " bits ",
                  found.empty() ? "round " : "", rounding_of(bits, of_width));
  }
  return found;
}

}  // namespace hipimage::self_test
