// The maths functions under test, each with the error in last places that OpenCL allows it.
#pragma once

// clang-format off
#define MATH_FUNCTIONS(UNARY, BINARY)                                                             \
  UNARY(sqrt, 3) UNARY(cbrt, 2) UNARY(exp, 3) UNARY(exp2, 3) UNARY(expm1, 3) UNARY(log, 3)        \
  UNARY(log2, 3) UNARY(log1p, 2) UNARY(sin, 4) UNARY(cos, 4) UNARY(tan, 5) UNARY(asin, 4)         \
  UNARY(atan, 5) UNARY(tanh, 5) UNARY(erf, 16) UNARY(round, 0) UNARY(logb, 0)                     \
  BINARY(pow, 16) BINARY(atan2, 6) BINARY(hypot, 4) BINARY(fmod, 0) BINARY(remainder, 0)
// clang-format on

constexpr int kFunctionCount = 22;
