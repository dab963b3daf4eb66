#include "simulation.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

namespace samples {
namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

}  // namespace

std::string simulated_gpu() { return variable("HIPIMAGE_SIM_GPU"); }

bool is_counting() { return !variable("HIPIMAGE_SIM_STATS").empty(); }

bool needs_simulator() {
  return simulated_gpu().empty() &&
         !(HIPIMAGE_BUILT_FOR_INSTALLED_GPU && access("/dev/kfd", W_OK) == 0);
}

int run_again_in_simulator(const std::vector<std::string>& arguments) {
  std::string stats = std::filesystem::temp_directory_path() / "hipimage-stats-XXXXXX";
  int descriptor = mkstemp(stats.data());
  if (descriptor < 0) throw std::runtime_error(stats + ": " + std::strerror(errno));
  close(descriptor);
  std::string gpu = simulated_gpu().empty() ? HIPIMAGE_DEFAULT_SIMULATED_GPU : simulated_gpu();
  std::vector<std::string> command = {
      HIPIMAGE_COMMAND, "run", "--sim", gpu,
      "--stats",        stats, "--",    std::filesystem::read_symlink("/proc/self/exe")};
  command.insert(command.end(), arguments.begin(), arguments.end());
  int status = run_program(command);
  std::filesystem::remove(stats);
  return status;
}

uint64_t Dispatch::count(const std::string& prefix) const {
  uint64_t total = 0;
  for (const auto& [name, executed] : instructions)
    total += name.rfind(prefix, 0) == 0 ? executed : 0;
  return total;
}

Dispatch last_dispatch() {
  // Each dispatch has a line, and the file may hold very many.
  constexpr std::streamoff kLongestLine = 1 << 15;
  std::ifstream file(variable("HIPIMAGE_SIM_STATS"), std::ios::ate);
  file.seekg(std::max<std::streamoff>(0, file.tellg() - kLongestLine));
  std::string text;
  std::getline(file, text, '\0');
  const size_t start = text.rfind("\n{"), end = text.rfind("\n]");
  if (start == std::string::npos) throw std::runtime_error("the simulator has counted no launch");
  const auto last = nlohmann::json::parse(text.substr(start, end - start));
  return {last.at("kernel"), last.at("wave_size"), last.at("waves"), last.at("image_dwords"),
          last.at("instructions")};
}

}  // namespace samples
