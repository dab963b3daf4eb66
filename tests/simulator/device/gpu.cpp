#include "gpu.hpp"

#include <sys/resource.h>

#include <cstdlib>
#include <map>
#include <random>

std::string gpu_name() {
  const char* list = std::getenv("HIPIMAGE_SIM_GPU");
  const std::string names = list ? list : "";
  return names.substr(0, names.find(','));
}

std::string code_path(const std::string& file, const std::string& build) {
  return std::string(CODE_FOLDER) + "/" + file + "." + build + ".co";
}

hipFunction_t find_kernel(const std::string& file, const std::string& build,
                          const std::string& name) {
  static std::map<std::pair<int, std::string>, hipModule_t> modules;
  const std::string path = code_path(file, build);
  int device = 0;
  check(hipGetDevice(&device));
  hipModule_t& module = modules[{device, path}];
  if (!module) check(hipModuleLoad(&module, path.c_str()));
  hipFunction_t kernel = nullptr;
  check(hipModuleGetFunction(&kernel, module, name.c_str()));
  return kernel;
}

std::vector<uint32_t> random_words(size_t count, uint32_t seed) {
  std::mt19937 random(seed);
  std::vector<uint32_t> words(count);
  for (uint32_t& word : words) word = random();
  return words;
}

int main(int argc, char** argv) {
  // The tests of faults start this program afresh, and HIP then aborts it.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
