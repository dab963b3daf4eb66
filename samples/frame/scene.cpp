#include "scene.hpp"

#include <cmath>

namespace frame {
namespace {

constexpr float kTurn = 6.2831853F;

// The camera is at the origin and looks along z, with y up.
struct Point {
  float x, y, z;
};
using Color = std::array<float, 4>;

Color hue(float turns) {
  auto channel = [&](float offset) { return 0.55F + 0.45F * std::cos(kTurn * (turns + offset)); };
  return {channel(0), channel(0.67F), channel(0.33F), 1};
}

class Builder {
 public:
  explicit Builder(float aspect) : aspect_(aspect) {}

  void triangle(Point a, Point b, Point c, const Color& color) {
    constexpr float kFocalLength = 1.8F, kNear = 1, kFar = 200;
    for (Point p : {a, b, c}) {
      vertices.push_back({{p.x * kFocalLength / aspect_, -p.y * kFocalLength,
                           (p.z - kNear) * kFar / (kFar - kNear), p.z},
                          color});
    }
  }

  void quad(Point a, Point b, Point c, Point d, const Color& color) {
    triangle(a, b, c, color);
    triangle(a, c, d, color);
  }

  void wire(Point a, Point b, float thickness, const Color& color) {
    float scale = thickness / 2 / std::hypot(b.x - a.x, b.y - a.y);
    float dx = (a.y - b.y) * scale, dy = (b.x - a.x) * scale;
    quad({a.x + dx, a.y + dy, a.z}, {b.x + dx, b.y + dy, b.z}, {b.x - dx, b.y - dy, b.z},
         {a.x - dx, a.y - dy, a.z}, color);
  }

  std::vector<Vertex> vertices;

 private:
  float aspect_;
};

void add_floor(Builder& scene) {
  auto corner = [](int i, int j) {
    return Point{0.96F * float(i) + 0.28F * float(j), -2, 0.96F * float(j) - 0.28F * float(i)};
  };
  for (int j = -20; j < 110; ++j) {
    for (int i = -110; i < 70; ++i) {
      float z = corner(i, j).z;
      if (z < 2 || z > 70 || std::fabs(corner(i, j).x) > z + 3) continue;
      Color color = (i + j) % 2 == 0 ? Color{0.9F, 0.88F, 0.82F, 1} : Color{0.16F, 0.18F, 0.24F, 1};
      scene.quad(corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1), color);
    }
  }
}

void add_wheel(Builder& scene) {
  constexpr int kSpokes = 72;
  const Point hub = {0, 0.9F, 8};
  auto rim = [&](float spoke) {
    float angle = kTurn * spoke / kSpokes;
    return Point{hub.x + 2.8F * std::cos(angle), hub.y + 2.8F * std::sin(angle),
                 hub.z + 0.9F * std::cos(angle)};
  };
  for (int i = 0; i < kSpokes; ++i) {
    scene.triangle(hub, rim(float(i)), rim(float(i) + 0.5F), hue(float(i) / kSpokes));
    scene.wire(rim(float(i)), rim(float(i) + 1), 0.02F, {1, 1, 1, 1});
  }
}

// Cables about a pixel wide, which pass through the wheel.
void add_bridges(Builder& scene) {
  for (float side : {-1.0F, 1.0F}) {
    scene.wire({6 * side, -2, 9}, {6 * side, 4.6F, 9}, 0.08F, {0.95F, 0.5F, 0.2F, 1});
    for (int i = 0; i < 24; ++i) {
      float t = float(i) / 23;
      scene.wire({6 * side, 1 + 3.5F * t, 9}, {(5.6F - 7 * t) * side, -2, 9 - 2.5F * t}, 0.009F,
                 {1, 0.95F, 0.8F, 1});
    }
  }
}

}  // namespace

std::vector<Vertex> scene(float aspect) {
  Builder builder(aspect);
  add_floor(builder);
  add_wheel(builder);
  add_bridges(builder);
  return builder.vertices;
}

}  // namespace frame
