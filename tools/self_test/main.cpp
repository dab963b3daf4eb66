// The part of `hipimage doctor` that uses the GPU. See protocol.hpp.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>

#include "check.hpp"
#include "protocol.hpp"

namespace hipimage::self_test {
namespace {

hipDeviceProp_t properties_of(int device) {
  hipDeviceProp_t properties = {};
  require_success(hipGetDeviceProperties(&properties, device));
  return properties;
}

void report(const std::string& first, std::string second) {
  std::replace(second.begin(), second.end(), '\n', ' ');
  std::cout << '\n' << kMark << '\t' << first << '\t' << second << '\n' << std::flush;
}

void list_devices() {
  int count = 0;
  if (hipError_t status = hipGetDeviceCount(&count); status != hipSuccess) {
    std::cout << hipGetErrorName(status) << '\n';
    return;
  }
  for (int device = 0; device < count; ++device) {
    hipDeviceProp_t properties = properties_of(device);
    report(properties.gcnArchName, properties.name);
  }
}

void run_check(int device, const std::string& name) {
  static const std::map<std::string, std::string (*)()> checks = {
#define HIPIMAGE_CHECK(function, name, remedy) {name, function},
#include "checks.def"
  };
  try {
    require_success(hipSetDevice(device));
    report(kOk, checks.at(name)());
  } catch (const Skip& skip) {
    report(kSkipped, skip.reason);
  } catch (const NotCompiled& failure) {
    report(kNotCompiled, failure.cause);
  } catch (const Error& error) {
    report(kFailed, detail::cause_of(error));
  }
}

}  // namespace

std::string current_gpu() {
  int device = 0;
  require_success(hipGetDevice(&device));
  std::string target = properties_of(device).gcnArchName;
  return target.substr(0, target.find(':'));
}

bool has_texture_unit() {
  return current_gpu().rfind("gfx1", 0) == 0 && current_gpu().rfind("gfx125", 0) != 0;
}

}  // namespace hipimage::self_test

int main(int argc, char** argv) {
  using namespace hipimage::self_test;
  try {
    if (argc == 1) list_devices();
    if (argc == 5 && argv[1] == std::string(kCompileOption)) {
      const std::string code = compile_file(argv[3], {text("--offload-arch=", argv[2])});
      return std::ofstream(argv[4]) << code << std::flush ? 0 : 1;
    }
    for (int i = 2; i < argc; ++i) run_check(std::stoi(argv[1]), argv[i]);
    return 0;
  } catch (const NotCompiled& failure) {
    std::cerr << failure.cause << '\n';
    return 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
