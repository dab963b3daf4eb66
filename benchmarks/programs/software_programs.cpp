// What each workload costs by each contender on the simulated gfx942: executed instructions and
// loads for each read, registers, scratch, code and the time to compile it.
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "children_seconds.hpp"
#include "harness.hpp"
#include "scene.hpp"
#include "simulation.hpp"

namespace programs {
namespace {

// In assembly, since its comments give the kernel's registers and each function's size.
struct Compiled {
  double seconds = 0, bytes = 0, registers = 0, scratch = 0;
};

Compiled compile(const std::string& workload, const std::string& contender) {
  const std::filesystem::path file =
      std::filesystem::temp_directory_path() / ("programs." + std::to_string(getpid()) + ".s");
  std::vector<std::string> command = {
      COMMAND, "cc",   "-std=c++17", "-O3", "--offload-arch=gfx942",  "--cuda-device-only",
      "-S",    SOURCE, "-o",         file,  "-DWORKLOAD=" + workload, "-DCONTENDER=" + contender};
  if (contender == "Textures") command.insert(command.end(), {"--drop-in", "-DWITH_TEXTURES"});
  if (contender == "Handles") command.emplace_back("-DWITH_HANDLES");
  const double before = samples::children_seconds();
  if (samples::run_program(command) != 0) throw std::runtime_error("cannot compile " + workload);
  Compiled compiled = {samples::children_seconds() - before};
  std::ifstream assembly(file);
  for (std::string word; assembly >> word;) {
    if (word == ".vgpr_count:") assembly >> compiled.registers;
    if (word == ".private_segment_fixed_size:") assembly >> compiled.scratch;
    if (double bytes = 0; word == "codeLenInByte" && assembly >> word >> bytes)
      compiled.bytes += bytes;
  }
  std::filesystem::remove(file);
  return compiled;
}

void measure(benchmark::State& state, const Workload& workload, const std::string& contender) {
  static const auto& module = *new hipimage::Module(hipimage::Module::from_file(CODE_FILE));
  Scene scene(workload, 16);
  for (auto _ : state) {
    samples::Dispatch dispatch;
    for (const std::string& by : {std::string(kContenders[0]), contender}) {
      scene.launch(module.kernel(workload.name + "_" + by), by);
      samples::check(hipDeviceSynchronize());
      dispatch = samples::last_dispatch();
      scene.check_result();
    }
    const double reads = double(dispatch.waves) * workload.reads;
    state.counters["instructions"] = double(dispatch.count()) / reads;
    state.counters["loads"] =
        double(dispatch.count("global_load") + dispatch.count("flat_load")) / reads;
    const Compiled compiled = compile(workload.name, contender);
    state.counters["registers"] = compiled.registers;
    state.counters["scratch"] = compiled.scratch;
    state.counters["code"] = compiled.bytes;
    state.counters["compile_s"] = compiled.seconds;
  }
}

}  // namespace
}  // namespace programs

int main(int argc, char** argv) {
  for (const programs::Workload& workload : programs::workloads()) {
    for (const std::string contender : programs::kContenders) {
      const std::string name = workload.name + "/" + contender;
      benchmark::RegisterBenchmark(name.c_str(), programs::measure, workload, contender)
          ->Iterations(1);
    }
  }
  setenv("HIPIMAGE_SIM_GPU", "gfx942", /*overwrite=*/1);
  return samples::run_benchmarks(argc, argv, !samples::is_counting());
}
