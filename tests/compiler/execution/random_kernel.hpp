// Writes kernels that load samples in every way that the merging passes have to judge.
#pragma once

#include <string>

// What a kernel's source needs before it.
extern const char kRandomKernelPreamble[];

// The body of a kernel with the parameters PARAMETERS. All its images have `samples` samples. It
// hashes the bits of all that it loads, so any wrong value shows in `out`.
std::string random_kernel_body(unsigned seed, int samples);
