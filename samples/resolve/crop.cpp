#include "crop.hpp"

#include <algorithm>
#include <cmath>

namespace samples {
namespace {

struct Window {
  int x, y, width, height;
};

double difference(const Picture& a, const Picture& b, Window window) {
  double sum = 0;
  for (int y = window.y; y < window.y + window.height; ++y) {
    for (int x = window.x; x < window.x + window.width; ++x) {
      Rgba p = a.at(x, y), q = b.at(x, y);
      for (int c = 0; c < 3; ++c) sum += std::fabs(p[c] - q[c]);
    }
  }
  return sum;
}

Window most_different(const Picture& a, const Picture& b) {
  Window best = {0, 0, std::min(a.width, 96), std::min(a.height, 60)}, window = best;
  double most = 0;
  for (window.y = 0; window.y + window.height <= a.height; window.y += window.height) {
    for (window.x = 0; window.x + window.width <= a.width; window.x += window.width) {
      double sum = difference(a, b, window);
      if (sum > most) best = window;
      most = std::max(most, sum);
    }
  }
  return best;
}

}  // namespace

Picture before_and_after(const Picture& before, const Picture& after) {
  constexpr int kZoom = 5, kGap = 10;
  const Picture sides[] = {for_display(before), for_display(after)};
  Window window = most_different(sides[0], sides[1]);
  int width = window.width * kZoom;
  Picture result(Format::Rgba8Unorm, 2 * width + kGap, window.height * kZoom);
  std::fill(result.bytes.begin(), result.bytes.end(), 255);
  for (int side = 0; side < 2; ++side) {
    for (int y = 0; y < result.height; ++y) {
      for (int x = 0; x < width; ++x) {
        result.set(side * (width + kGap) + x, y,
                   sides[side].at(window.x + x / kZoom, window.y + y / kZoom));
      }
    }
  }
  return result;
}

}  // namespace samples
