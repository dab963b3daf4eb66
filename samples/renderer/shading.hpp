// The scene: a tiled floor of two materials, in fog. The kernel and the host's check share it.
#pragma once

#if defined(__HIP__)
#define ON_BOTH __host__ __device__
#else
#define ON_BOTH
#endif

constexpr int kSize = 128, kMaterials = 2, kFogSteps = 8;

struct Colour {
  float red, green, blue;
};

// `textures` has material(slot, u, v) and fog(x, y, z).
template <class Textures>
ON_BOTH Colour shade(const Textures& textures, int column, int row) {
  const float x = (float(column) + 0.5F) / kSize, y = (float(row) + 0.5F) / kSize;
  const float distance = 1 / (y + 0.25F);
  const Colour floor =
      textures.material(column * kMaterials / kSize, (x - 0.5F) * distance, distance);
  float haze = 0;
  for (int step = 0; step < kFogSteps; ++step) {
    haze += textures.fog(x, y, (float(step) + 0.5F) / kFogSteps) / kFogSteps;
  }
  const auto mix = [&](float own) { return own + (1 - own) * haze; };
  return {mix(floor.red), mix(floor.green), mix(floor.blue)};
}
