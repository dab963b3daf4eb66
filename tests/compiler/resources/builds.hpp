// Builds kernels for the simulated GPU, which the variable TEST_GPU names.
#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <hipimage/hipimage.hpp>
#include <map>

#include "../execution/harness.hpp"
#include "../execution/test_images.hpp"
#include "support/device_array.hpp"
#include "support/errors.hpp"

namespace builds {

using harness::image_of;
using harness::text_of;
using testing_support::DeviceArray;

inline std::string setting(const char* name, const char* otherwise = "") {
  const char* value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

inline std::string gpu() { return setting("TEST_GPU"); }

class TemporaryFile {
 public:
  explicit TemporaryFile(const char* ending)
      : path_(std::filesystem::temp_directory_path() /
              ("resources_test." + std::to_string(getpid()) + ending)) {}
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() { std::remove(path_.c_str()); }

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

// Runs `hipimage <before> OUTPUT <after>`, outside the simulator, and loads the output.
inline hipimage::Module module_from_command(const std::string& before, const std::string& after) {
  const TemporaryFile output(".co");
  const std::string command = "env -u LD_PRELOAD HIPIMAGE_HIP=" HIP_MAJOR " '" COMMAND "' " +
                              before + " '" + output.path() + "' " + after;
  // NOLINTNEXTLINE(bugprone-command-processor)
  if (std::system(command.c_str()) != 0) throw std::runtime_error("failed: " + command);
  return hipimage::Module::from_file(output.path());
}

inline hipimage::Module by_command(const std::string& path, const std::string& options) {
  return module_from_command("cc --genco --offload-arch=" + gpu() + " -o",
                             "'" + path + "' " + options);
}

// From kernels.hip, by hiprtc.
inline hipimage::Kernel kernel(const char* name, const char* level = "-O3") {
  static auto& modules = *new std::map<std::string, hipimage::Module>;
  if (modules.count(level) == 0) {
    modules.emplace(level, harness::compile(text_of(SOURCE_FOLDER "/kernels.hip"), {level}));
  }
  return modules.at(level).kernel(name);
}

// How many instructions with this prefix the latest launch of the kernel ran, over all its waves.
inline int executed(const std::string& kernel, const std::string& prefix) {
  const std::string stats = text_of(setting("HIPIMAGE_SIM_STATS"));
  const size_t launch = stats.rfind('"' + kernel + '"');
  if (launch == std::string::npos)
    throw std::runtime_error("no launch of " + kernel + " was counted");
  const size_t end = stats.find('}', stats.find("\"instructions\"", launch));
  int count = 0;
  for (size_t at = launch; (at = stats.find('"' + prefix, at + 1)) < end;) {
    count += std::stoi(stats.substr(stats.find(':', at) + 1, 12));
  }
  return count;
}

}  // namespace builds
