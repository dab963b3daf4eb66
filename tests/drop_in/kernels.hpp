// The device half of the tests. Like them, it knows HIP's texture API and nothing of hipimage.
#pragma once

#include <hip/hip_runtime.h>

#include <array>
#include <vector>

enum class Shape { Row, Flat, Volume, Rows, Flats, Cube, Cubes };
enum class Form { Plain, Lod, Grad, Gather };

// Each lane has its own, and so its own texture object.
struct Query {
  hipTextureObject_t texture = {};
  float x = 0, y = 0, z = 0;
  int layer = 0;  // or the channel to gather
  float level = 0;
  float4 dx = {}, dy = {};
};

using Texel = std::array<float, 4>;

// tex1D<float4> and its kin.
std::vector<Texel> sample(Shape shape, Form form, const std::vector<Query>& queries);
// tex2D<float>, on one object for all lanes.
std::vector<float> sample_red(hipTextureObject_t texture, const std::vector<Query>& queries);

// These exist for the types that kernels.hip lists.
template <class T>
std::vector<T> fetch(hipTextureObject_t texture, unsigned count);
template <class T>
T sample_as(hipTextureObject_t texture, float x, float y);
template <class T>
T gather_as(hipTextureObject_t texture, float x, float y, int channel);

struct Place {
  int byte = 0, y = 0, slice = 0;
  int boundary = hipBoundaryModeZero;
};

template <class T>
std::vector<T> surface_read(Shape shape, hipSurfaceObject_t surface,
                            const std::vector<Place>& places);
// From one place for all lanes, which lets the compiler choose a scalar load.
unsigned surface_word(hipSurfaceObject_t surface, int byte, int y);
template <class T>
void surface_write(Shape shape, hipSurfaceObject_t surface, const std::vector<Place>& places,
                   const std::vector<T>& values);
