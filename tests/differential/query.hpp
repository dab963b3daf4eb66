// What one lane does in a case. The HIP kernels and operations.comp read the same bytes.
#pragma once

namespace differential {

enum class Operation : int {
  // Through a Read handle
  Load,
  Sizes,
  Sample,
  SampleLevel,
  SampleGrad,
  SampleOffset,
  Gather,
  GatherOffset,
  Compare,
  GatherCompare,
  // Through a Write or ReadWrite handle
  Store,
  LoadWritable,
  Atomic,
};

struct Query {
  int at[4];       // x, y, z or layer, level or sample
  float coord[4];  // the layer is last
  float dx[4];
  float dy[4];
  unsigned value[4];  // to store; for an atomic, the operand and the expected value
  float lod;
  float reference;
  int variant;  // a gather's channel, or which atomic
  int unused;
};

struct Result {
  unsigned bits[4];
};

constexpr int kQueries = 64;
// GLSL takes only constant offsets.
constexpr int kOffset[3] = {-3, 2, 1};
constexpr int kAtomics = 9;

}  // namespace differential
