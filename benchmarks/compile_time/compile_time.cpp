// What hipimage adds to compile time, beside the stock compiler, and how its passes scale.
// Every time is the CPU time of a child process, so other work on the machine matters little.

#include <benchmark/benchmark.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <regex>

#include "children_seconds.hpp"
#include "sources.hpp"

namespace compile_time {
namespace {

using Source = std::string (*)(int);

const std::string kAnyClang = "'" CLANG "' -x hip -std=c++17 -O3 " CLANG_FLAGS " -I'" INCLUDE_FOLDER
                              "' --cuda-device-only -c ";
const std::string kClang = kAnyClang + "--offload-arch=" GPU " ";

double seconds_of(const std::string& command) {
  const double before = samples::children_seconds();
  // NOLINTNEXTLINE(bugprone-command-processor)
  if (std::system(command.c_str()) != 0) throw std::runtime_error("failed: " + command);
  return samples::children_seconds() - before;
}

std::string text_of(const char* path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

// The two take turns, so that both meet the same conditions.
void compare(benchmark::State& state, Source ours, Source stock, const std::string& our_command,
             const std::string& stock_command) {
  std::ofstream("ours.hip") << ours(int(state.range()));
  std::ofstream("stock.hip") << stock(int(state.range()));
  double our_total = 0, stock_total = 0;
  for ([[maybe_unused]] auto round : state) {
    stock_total += seconds_of(stock_command);
    const double seconds = seconds_of(our_command);
    our_total += seconds;
    state.SetIterationTime(seconds);
  }
  if (ours != stock && text_of("ours.co").find(".hipimage.bindings") == std::string::npos) {
    throw std::runtime_error("the passes did not run");
  }
  state.counters["stock_ms"] = 1000 * stock_total / double(state.iterations());
  state.counters["ratio"] = our_total / stock_total;
}

void plugin(benchmark::State& state, Source ours, Source stock) {
  compare(state, ours, stock, kClang + "-fpass-plugin='" PLUGIN "' ours.hip -o ours.co",
          kClang + "stock.hip -o stock.co");
}

void hook(benchmark::State& state, Source ours, Source stock) {
  compare(state, ours, stock,
          "'" COMMAND "' run -- '" HIPRTC_COMPILE "' ours.co ours.hip -- --offload-arch=" GPU,
          "'" HIPRTC_COMPILE "' stock.co stock.hip -- --offload-arch=" GPU);
}

// The drop-in for an Instinct GPU, beside the same source on a Radeon's own textures.
std::string with_drop_in(int reads) {
  return "#include <hipimage/drop_in.hpp>\n" + written_out_reads(reads);
}

void software_by_plugin(benchmark::State& state) {
  compare(state, with_drop_in, written_out_reads,
          kAnyClang + "--offload-arch=gfx942 -fpass-plugin='" PLUGIN "' ours.hip -o ours.co",
          kAnyClang + "--offload-arch=gfx1100 stock.hip -o stock.co");
}

void software_by_hook(benchmark::State& state) {
  compare(state, with_drop_in, written_out_reads,
          "'" COMMAND "' run -- '" HIPRTC_COMPILE "' ours.co ours.hip -- --offload-arch=gfx942",
          "'" HIPRTC_COMPILE "' stock.co stock.hip -- --offload-arch=gfx1100");
}

// The row of opt's report for our passes ends with CPU time and wall time, each with a percentage.
double pass_seconds(const std::string& report) {
  const std::regex row(R"(([0-9.]+) \([ 0-9.]+%\) +[0-9.]+ \([ 0-9.]+%\) +hipimage)");
  double seconds = 0;
  for (std::sregex_iterator match(report.begin(), report.end(), row), end; match != end; ++match) {
    seconds += std::stod((*match)[1]);
  }
  if (seconds == 0) throw std::runtime_error("opt reported no time for the passes:\n" + report);
  return seconds;
}

// Between the stages runs only as much of LLVM's optimiser as the late passes need to find work.
void passes(benchmark::State& state, Source source) {
  std::ofstream("ours.hip") << source(int(state.range()));
  seconds_of(kClang + "-emit-llvm -Xclang -disable-llvm-passes ours.hip -o ours.bc");
  double total = 0;
  for ([[maybe_unused]] auto round : state) {
    seconds_of(
        "'" OPT "' -load-pass-plugin='" PLUGIN
        "' -time-passes -disable-output ours.bc 2>report.txt -passes='hipimage-early,"
        "cgscc(inline<only-mandatory>,function(sroa,early-cse,instsimplify)),hipimage-late'");
    const double seconds = pass_seconds(text_of("report.txt"));
    total += seconds;
    state.SetIterationTime(seconds);
  }
  state.counters["us_each"] = 1e6 * total / double(state.iterations() * state.range());
}

std::filesystem::path work_folder() {
  return std::filesystem::temp_directory_path() / ("compile_time." + std::to_string(getpid()));
}

// Not before a benchmark starts, or a relative --benchmark_out would be removed with the folder.
void enter_work_folder(const benchmark::State&) {
  std::filesystem::create_directory(work_folder());
  std::filesystem::current_path(work_folder());
}

void in_cpu_time(benchmark::internal::Benchmark* benchmark) {
  benchmark->Setup(enter_work_folder);
  benchmark->UseManualTime()->Unit(benchmark::kMillisecond)->Iterations(1);
}

void file_sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->Apply(in_cpu_time)->Arg(4)->Arg(100);
}

BENCHMARK_CAPTURE(plugin, no_images, buffer_kernels, buffer_kernels)->Apply(file_sizes);
BENCHMARK_CAPTURE(plugin, images, image_kernels, texture_kernels)->Apply(file_sizes);
BENCHMARK_CAPTURE(plugin, call_chain, image_call_chain, texture_call_chain)
    ->Apply(in_cpu_time)
    ->Arg(21);
BENCHMARK_CAPTURE(hook, no_images, buffer_kernels, buffer_kernels)->Apply(file_sizes);
BENCHMARK_CAPTURE(hook, images, image_kernels, texture_kernels)->Apply(file_sizes);
BENCHMARK(software_by_plugin)->Apply(in_cpu_time)->Arg(16)->Arg(100);
BENCHMARK(software_by_hook)->Apply(in_cpu_time)->Arg(16)->Arg(100);
BENCHMARK_CAPTURE(passes, kernels, image_kernels)->Apply(file_sizes)->Arg(300)->Arg(1000);
BENCHMARK_CAPTURE(passes, operations, one_long_kernel)
    ->Apply(in_cpu_time)
    ->Arg(1000)
    ->Arg(3000)
    ->Arg(10000);

}  // namespace
}  // namespace compile_time

int main(int count, char** words) {
  benchmark::Initialize(&count, words);
  if (benchmark::ReportUnrecognizedArguments(count, words)) return 2;
  int status = 0;
  try {
    benchmark::RunSpecifiedBenchmarks();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    status = 1;
  }
  std::filesystem::remove_all(compile_time::work_folder());
  return status;
}
