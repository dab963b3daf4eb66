// A scene made of the things that alias worst: spokes, wires and a floor that runs to the horizon.
#pragma once

#include <array>
#include <vector>

namespace frame {

struct Vertex {
  std::array<float, 4> clip_position;
  std::array<float, 4> color;
};

// A list of triangles.
std::vector<Vertex> scene(float aspect);

}  // namespace frame
