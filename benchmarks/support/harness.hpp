// What the benchmark programs share.
#pragma once

#include <benchmark/benchmark.h>
#include <hip/hip_runtime_api.h>

#include <chrono>
#include <functional>
#include <vector>

#include "support/device_array.hpp"

namespace samples {

using testing_support::check;

template <class Work>
double seconds_of(Work work) {
  auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values);

// Between two device events around what `queue` puts on the null stream.
double device_seconds_of(const std::function<void()>& queue);

// All of main(). With `simulate`, the program starts again in the simulator. A benchmark reports a
// wrong result by throwing, which fails the program.
int run_benchmarks(int argc, char** argv, bool simulate,
                   benchmark::BenchmarkReporter* reporter = nullptr);

}  // namespace samples
