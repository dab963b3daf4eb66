#include "run.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>

#include "code/code_file.hpp"
#include "code/code_object.hpp"
#include "code/target.hpp"
#include "fail.hpp"
#include "installation.hpp"
#include "stacks.hpp"

namespace hipimage::tool {
namespace {

namespace fs = std::filesystem;
using detail::fail;

void append_to_variable(const char* name, const std::string& item) {
  const char* old = std::getenv(name);
  setenv(name, (old && *old ? old + (":" + item) : item).c_str(), 1);
}

// Goes last, since a sanitizer's preloaded library has to stay first.
void preload(const fs::path& library) {
  if (library.string().find(' ') == std::string::npos) {
    append_to_variable("LD_PRELOAD", library);
    return;
  }
  // LD_PRELOAD splits at spaces and has no escape.
  append_to_variable("LD_LIBRARY_PATH", library.parent_path());
  append_to_variable("LD_PRELOAD", library.filename());
}

// A program that launches nothing then leaves a valid file, not an earlier run's.
void start_stats(const fs::path& file) {
  std::ofstream out(file);
  if (!(out << "{\"dispatches\": []}\n" << std::flush)) {
    fail("cannot write the statistics to ", file.string(), ": ", std::strerror(errno));
  }
  setenv("HIPIMAGE_SIM_STATS", absolute(file).c_str(), 1);
}

// The GPUs that a program's own kernels were built for. None for a script, or any other program.
Words gpus_built_in(const std::string& program) {
  const fs::path file = program.find('/') != std::string::npos
                            ? fs::path(program)
                            : find_on_path(program).value_or(fs::path());
  Words gpus;
  try {
    if (!is_regular_file(file)) return {};
    const std::string bytes = detail::read_code_file(file);
    for (const detail::CodeObject& code : detail::read_code_objects(bytes)) {
      if (!code.kernels.empty() && !contains(gpus, code.gpu)) gpus.push_back(code.gpu);
    }
  } catch (const std::exception&) {
    return {};
  }
  return gpus;
}

// HIP would only fail each <<<>>>, which few programs check.
void warn_of_missing_kernels(const std::string& program, const Words& simulated) {
  const Words built = gpus_built_in(program);
  for (const std::string& gpu : simulated) {
    const auto runs = [&](const std::string& target) {
      return target == gpu || detail::is_generic_for(target, gpu);
    };
    if (built.empty() || std::any_of(built.begin(), built.end(), runs)) continue;
    std::cerr << "hipimage: warning: " << program << " has kernels for "
              << detail::comma_list(built) << ", so <<<>>> will fail on " << gpu
              << "; build it with --offload-arch=" << gpu << '\n';
  }
}

}  // namespace

void check_simulated(const std::string& gpus) {
  Words known = simulated_gpus();
  for (const std::string& gpu : split(gpus, ',')) {
    if (!contains(known, gpu)) {
      fail("there is no simulated GPU `", gpu, "`; choose from ", detail::comma_list(known));
    }
  }
}

int run(const RunOptions& options) {
  preload(library_file(options.drop_in ? "libhipimage_drop_in.so" : "libhipimage_hook.so"));
  if (options.checked || options.counts_out_of_range) setenv("HIPIMAGE_CHECKED", "1", 1);
  if (options.counts_out_of_range) setenv("HIPIMAGE_COUNT_OUT_OF_RANGE", "1", 1);
  if (!options.gpus.empty()) {
    warn_of_missing_kernels(options.command.front(), split(options.gpus, ','));
    preload(library_file("libhipimage_sim.so"));
    setenv("HIPIMAGE_SIM_GPU", options.gpus.c_str(), 1);
    setenv("HSA_ENABLE_SDMA", "0", 1);
    unsetenv("HIPIMAGE_SIM_STATS");
    if (!options.stats_file.empty()) start_stats(options.stats_file);
  }
  return replace_process(options.command);
}

}  // namespace hipimage::tool
