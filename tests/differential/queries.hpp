// Random texels and queries for a case, kept clear of what Vulkan leaves to the implementation.
#pragma once

#include "cases.hpp"
#include "support/random.hpp"

namespace differential {

using testing_support::Random;

// Filtered float texels lie within plus or minus this.
constexpr float kFloatRange = 2;

std::vector<Bytes> random_texels(Random& random, const Case& test);
std::vector<Query> random_queries(Random& random, const Case& test);

}  // namespace differential
