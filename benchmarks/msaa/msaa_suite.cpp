// Runs each multisample workload as each contender built it, after checking its result.
// On a GPU it times them with device events. In the simulator it counts instructions instead.
//
//   msaa_suite [--chart=FILE.svg] [--all-figures] [--size=WxH] [--timed] [--benchmark_...]
//
// --timed takes the GPU's way even in the simulator, where it only shows that the way works.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <regex>

#include "harness.hpp"
#include "job.hpp"
#include "report.hpp"
#include "simulation.hpp"
#include "support/occupancy.hpp"

namespace msaa {
namespace {

using namespace hipimage;
using Figures = std::map<std::string, double>;

constexpr char kLoads[] = "Image loads per pixel", kHot[] = "Hot microseconds";
constexpr char kWaves[] = "Waves per SIMD", kScratch[] = "Scratch bytes";
constexpr char kOurs[] = "hipimage", kByHand[] = "by hand", kUnmerged[] = "merging off";

// With the file that each is built into. One that this machine could not build is left out.
constexpr std::pair<const char*, const char*> kContenders[] = {{kUnmerged, "off.co"},
                                                               {STOCK_NAME, "stock.co"},
                                                               {"fixed count", "fixed.co"},
                                                               {kByHand, "hand.co"},
                                                               {kOurs, "ours.co"}};

struct Options {
  std::string chart;
  bool all_figures = false;
  bool timed = !samples::is_counting();
  std::vector<std::pair<int, int>> sizes;
};

// Larger than any GPU's caches, so that writing it empties them, and copying it measures memory.
class Memory {
 public:
  explicit Memory(size_t bytes) : from_(bytes), to_(bytes) {
    double seconds = INFINITY;
    for (int i = 0; i < 5; ++i)
      seconds = std::min(seconds, samples::device_seconds_of([&] { evict(); }));
    bytes_per_second = 2 * double(bytes) / seconds;
  }

  void evict() const {
    samples::check(
        hipMemcpyAsync(to_.data(), from_.data(), to_.bytes(), hipMemcpyDeviceToDevice, nullptr));
  }

  double bytes_per_second;

 private:
  testing_support::DeviceArray<char> from_, to_;
};

class Suite {
 public:
  explicit Suite(Options options) : options_(std::move(options)) {
    report_.headline = options_.timed ? kHot : kLoads;
    for (auto [width, height] : options_.sizes) {
      for (int samples : {2, 4, 8}) {
        for (const Workload& workload : workloads()) add(workload, {width, height, samples});
      }
    }
  }

  int finish() {
    for (auto [contender, file] : kContenders) {
      if (modules_.count(contender) > 0 && modules_.at(contender))
        report_.contenders.emplace_back(contender);
    }
    std::vector<Row>& rows = report_.rows;
    rows.erase(std::remove_if(rows.begin(), rows.end(),
                              [](const Row& row) { return row.figures.empty(); }),
               rows.end());
    if (rows.empty()) return 0;
    for (const auto& [figure, value] : rows[0].figures.begin()->second) {
      if (options_.all_figures || figure == report_.headline)
        print_tables(report_, figure, std::cout);
    }
    if (!options_.chart.empty()) {
      std::ofstream svg(options_.chart);
      draw_chart(report_, svg);
      if (!svg.flush()) throw std::runtime_error("cannot write " + options_.chart);
      std::cout << "\nWrote " << options_.chart << '\n';
    }
    return options_.timed || is_never_behind() ? 0 : 1;
  }

 private:
  void add(const Workload& workload, Size size) {
    std::string frame = std::to_string(size.width) + "x" + std::to_string(size.height) + ", " +
                        std::to_string(size.samples) + " samples";
    size_t row = report_.rows.size();
    report_.rows.push_back({frame, workload.title, workload.kernel, {}});
    for (const auto& contender : kContenders) {
      if (!std::filesystem::exists(std::string(CODE_FOLDER "/") + contender.second)) continue;
      auto* benchmark = benchmark::RegisterBenchmark(
          (frame + "/" + workload.title + "/" + contender.first).c_str(),
          [=, &workload](benchmark::State& state) { run(state, workload, size, row, contender); });
      benchmark->UseManualTime()
          ->Unit(benchmark::kMicrosecond)
          ->Iterations(options_.timed ? 20 : 1);
    }
  }

  const std::optional<Module>& module_of(std::pair<const char*, const char*> contender) {
    auto [entry, is_new] = modules_.try_emplace(contender.first);
    try {
      if (is_new)
        entry->second = Module::from_file(std::string(CODE_FOLDER "/") + contender.second);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::Unsupported || contender.first != std::string(kByHand)) throw;
    }
    return entry->second;
  }

  // Benchmarks of one frame and one workload follow each other, so the last of each is kept.
  void prepare(const Workload& workload, Size size, size_t row) {
    if (job_ && row == prepared_row_) return;
    job_.reset();
    if (!frame_ || report_.rows[row].frame != report_.rows[prepared_row_].frame)
      frame_.emplace(size);
    job_.emplace(workload, *frame_);
    prepared_row_ = row;
    hipDeviceProp_t properties;
    samples::check(hipGetDeviceProperties(&properties, 0));
    report_.gpu = (samples::simulated_gpu().empty() ? properties.name + std::string(", ")
                                                    : "the simulated ") +
                  properties.gcnArchName;
  }

  void run(benchmark::State& state, const Workload& workload, Size size, size_t row,
           std::pair<const char*, const char*> contender) {
    const std::optional<Module>& module = module_of(contender);
    if (!module) return state.SkipWithError("this GPU has no image_msaa_load");
    prepare(workload, size, row);
    Kernel kernel = module->kernel(workload.kernel + std::to_string(size.samples));
    job_->check(kernel);
    Figures figures = options_.timed ? time(state, kernel) : count(state, kernel);
    for (const auto& [name, value] : figures) state.counters[name] = value;
    report_.rows[row].figures[contender.first] = figures;
  }

  Figures time(benchmark::State& state, const Kernel& kernel) {
    if (!memory_) memory_.emplace(samples::simulated_gpu().empty() ? 512 << 20 : 1 << 16);
    Bindings bindings = job_->bind(kernel);
    auto launch = [&] { job_->launch(kernel, bindings); };
    std::vector<double> cold, hot;
    for (auto _ : state) {
      memory_->evict();
      cold.push_back(samples::device_seconds_of(launch));
      hot.push_back(samples::device_seconds_of(launch));
      state.SetIterationTime(hot.back());
    }
    double cold_seconds = samples::median(cold);
    return {{kHot, 1e6 * samples::median(hot)},
            {"Cold microseconds", 1e6 * cold_seconds},
            {"Percent of copy bandwidth, cold",
             100 * job_->bytes_moved() / cold_seconds / memory_->bytes_per_second}};
  }

  // A wave runs each instruction once for all of its pixels, so these are averages over waves.
  Figures count(benchmark::State& state, const Kernel& kernel) const {
    for (auto _ : state) job_->launch(kernel, job_->bind(kernel));
    samples::check(hipDeviceSynchronize());
    samples::Dispatch dispatch = samples::last_dispatch();
    auto waves = double(dispatch.waves);
    testing_support::Occupancy occupancy(kernel.function(), samples::simulated_gpu(),
                                         dispatch.wave_size);
    return {
        {kLoads, double(dispatch.count("image_load") + dispatch.count("image_msaa_load")) / waves},
        {"Image instructions per pixel", double(dispatch.count("image_")) / waves},
        {"Image dwords per pixel", double(dispatch.image_dwords) / waves},
        {"All instructions per pixel", double(dispatch.count()) / waves},
        {"Vector registers", occupancy.registers},
        {kWaves, occupancy.waves},
        {kScratch, occupancy.scratch_bytes}};
  }

  bool is_never_behind() const {
    bool never = true;
    for (const Row& row : report_.rows) {
      if (row.figures.count(kOurs) == 0) continue;
      const Figures& ours = row.figures.at(kOurs);
      for (const auto& entry : row.figures) {
        const auto& [contender, theirs] = entry;
        auto fail_if = [&](bool behind, const char* figure) {
          if (!behind) return;
          std::cout << figure << ": hipimage is behind " << entry.first << " in " << row.workload
                    << ", " << row.frame << '\n';
          never = false;
        };
        fail_if(ours.at(kLoads) > theirs.at(kLoads), kLoads);
        if (contender != kUnmerged) continue;
        fail_if(ours.at(kWaves) < theirs.at(kWaves), kWaves);
        fail_if(ours.at(kScratch) > theirs.at(kScratch), kScratch);
      }
    }
    return never;
  }

  Options options_;
  Report report_;
  std::map<std::string, std::optional<Module>> modules_;
  std::optional<Memory> memory_;
  std::optional<Frame> frame_;
  std::optional<Job> job_;
  size_t prepared_row_ = 0;
};

// The tables replace Google Benchmark's own lines, which --benchmark_out still saves.
struct Progress : benchmark::BenchmarkReporter {
  bool ReportContext(const Context&) override { return true; }
  void ReportRuns(const std::vector<Run>&) override { std::cerr << '.'; }
  void Finalize() override { std::cerr << '\n'; }
};

// Removes the options that it knows.
Options take_options(int& argc, char** argv) {
  Options options;
  auto is_ours = [&](const std::string& word) {
    std::smatch size;
    if (word.rfind("--chart=", 0) == 0) {
      options.chart = word.substr(word.find('=') + 1);
    } else if (std::regex_match(word, size, std::regex("--size=([0-9]+)x([0-9]+)"))) {
      options.sizes.emplace_back(std::stoi(size[1]), std::stoi(size[2]));
    } else if (word == "--all-figures") {
      options.all_figures = true;
    } else if (word == "--timed") {
      options.timed = true;
    } else {
      return false;
    }
    return true;
  };
  argc = int(std::remove_if(argv + 1, argv + argc, is_ours) - argv);
  if (options.sizes.empty() && samples::is_counting()) options.sizes = {{128, 72}};
  if (options.sizes.empty()) options.sizes = {{1920, 1080}, {3840, 2160}};
  return options;
}

}  // namespace
}  // namespace msaa

int main(int argc, char** argv) try {
  bool simulated_without_counts = !samples::simulated_gpu().empty() && !samples::is_counting();
  if (samples::needs_simulator() || simulated_without_counts)
    return samples::run_benchmarks(argc, argv, true);
  msaa::Suite suite(msaa::take_options(argc, argv));
  msaa::Progress progress;
  int status = samples::run_benchmarks(argc, argv, false, &progress);
  return status != 0 ? status : suite.finish();
} catch (const std::exception& error) {
  std::cerr << argv[0] << ": " << error.what() << '\n';
  return 1;
}
