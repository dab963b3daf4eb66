#pragma once

#include <hipimage/device.hpp>

struct BlendInputs {
  float weight;
  hipimage::Image2D<float> images[2];
  float* out;
};
