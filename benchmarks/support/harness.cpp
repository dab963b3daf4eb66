#include "harness.hpp"

#include <algorithm>
#include <iostream>

#include "simulation.hpp"

namespace samples {

double median(std::vector<double> values) {
  std::nth_element(values.begin(), values.begin() + values.size() / 2, values.end());
  return values[values.size() / 2];
}

double device_seconds_of(const std::function<void()>& queue) {
  hipEvent_t start = nullptr, stop = nullptr;
  check(hipEventCreate(&start));
  check(hipEventCreate(&stop));
  check(hipEventRecord(start, nullptr));
  queue();
  check(hipEventRecord(stop, nullptr));
  check(hipEventSynchronize(stop));
  float milliseconds = 0;
  check(hipEventElapsedTime(&milliseconds, start, stop));
  check(hipEventDestroy(start));
  check(hipEventDestroy(stop));
  return milliseconds / 1000;
}

int run_benchmarks(int argc, char** argv, bool simulate, benchmark::BenchmarkReporter* reporter) {
  try {
    if (simulate) return run_again_in_simulator({argv + 1, argv + argc});
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    hipDeviceProp_t properties;
    check(hipGetDeviceProperties(&properties, 0));
    benchmark::AddCustomContext("GPU",
                                std::string(properties.name) + ", " + properties.gcnArchName);
    size_t ran = reporter ? benchmark::RunSpecifiedBenchmarks(reporter)
                          : benchmark::RunSpecifiedBenchmarks();
    return ran > 0 ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << argv[0] << ": " << error.what() << '\n';
    return 1;
  }
}

}  // namespace samples
