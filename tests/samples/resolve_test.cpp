// The kernels of the resolve sample, on values that the demo's frame does not have.
#include <gtest/gtest.h>

#include <cfloat>
#include <cmath>
#include <vector>

#include "kernels.hpp"

namespace samples {
namespace {

TEST(Resolve, TheAverageOfHugeValuesIsFinite) {
  for (int count : {2, 4, 8}) {
    hipimage::ImageDesc desc = {hipimage::Format::Rgba32Float, 1, 1};
    const hipimage::Image resolved(desc);
    desc.samples = count;
    hipimage::Image frame(desc);
    std::vector<float> texels;
    for (int s = 0; s < count; ++s) {
      texels.insert(texels.end(), {0x1p127F, s < count / 2 ? 0x1p127F : -0x1p127F, FLT_MAX,
                                   s == 0 ? INFINITY : 1});
    }
    frame.upload(texels);
    resolve_color(frame, resolved, Merging::On);
    const std::vector<float> mean = resolved.download<float>();
    EXPECT_EQ(mean[0], 0x1p127F) << count;
    EXPECT_EQ(mean[1], 0) << count;
    EXPECT_NEAR(mean[2], FLT_MAX, 1e-6 * FLT_MAX) << count;
    EXPECT_EQ(mean[3], INFINITY) << count;
  }
}

}  // namespace
}  // namespace samples
