// An ordinary hiprtc program, for the hook's tests. It knows nothing of hipimage.
//
//   hiprtc_compile OUTPUT SOURCE... [--name EXPRESSION] [--threads N] -- OPTION...
//
// It prints the log and each lowered name. With -fgpu-rdc the sources are linked by hiprtc.

#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <future>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

// HIP 5.2's header, which some stacks use with a later library, lacks these.
#if HIP_VERSION < 50300000
extern "C" {
hiprtcResult hiprtcGetBitcodeSize(hiprtcProgram, size_t*) __attribute__((weak));
hiprtcResult hiprtcGetBitcode(hiprtcProgram, char*) __attribute__((weak));
using hiprtcLinkState = void*;
enum hiprtcJITInputType { HIPRTC_JIT_INPUT_LLVM_BITCODE = 100 };
hiprtcResult hiprtcLinkCreate(unsigned, void*, void**, hiprtcLinkState*) __attribute__((weak));
hiprtcResult hiprtcLinkAddData(hiprtcLinkState, hiprtcJITInputType, void*, size_t, const char*,
                               unsigned, void*, void**) __attribute__((weak));
hiprtcResult hiprtcLinkComplete(hiprtcLinkState, void**, size_t*) __attribute__((weak));
}
#endif

namespace {

struct Request {
  std::vector<std::string> sources;
  std::vector<std::string> names;
  std::vector<const char*> options;
  int threads = 1;
  bool links = false;
};

void check(hiprtcResult result) {
  if (result != HIPRTC_SUCCESS) throw std::runtime_error(hiprtcGetErrorString(result));
}

std::string compile(const std::string& path, Request request) {
  std::ifstream file(path);
  const std::string source(std::istreambuf_iterator<char>(file), {});
  hiprtcProgram program = nullptr;
  check(hiprtcCreateProgram(&program, source.c_str(),
                            std::filesystem::path(path).filename().c_str(), 0, nullptr, nullptr));
  for (const std::string& name : request.names)
    check(hiprtcAddNameExpression(program, name.c_str()));
  const hiprtcResult result =
      hiprtcCompileProgram(program, request.options.size(), request.options.data());

  size_t size = 0;
  check(hiprtcGetProgramLogSize(program, &size));
  std::string log(size + 1, '\0');
  if (size > 0) check(hiprtcGetProgramLog(program, log.data()));
  std::cout << log.c_str();
  check(result);

  for (const std::string& name : request.names) {
    const char* lowered = nullptr;
    check(hiprtcGetLoweredName(program, name.c_str(), &lowered));
    std::cout << name << " is " << lowered << '\n';
  }
  check(request.links ? hiprtcGetBitcodeSize(program, &size) : hiprtcGetCodeSize(program, &size));
  std::string code(size, '\0');
  check(request.links ? hiprtcGetBitcode(program, code.data())
                      : hiprtcGetCode(program, code.data()));
  check(hiprtcDestroyProgram(&program));
  return code;
}

std::string build(const Request& request) {
  if (!request.links) return compile(request.sources.at(0), request);
  hiprtcLinkState link = nullptr;
  check(hiprtcLinkCreate(0, nullptr, nullptr, &link));
  for (const std::string& path : request.sources) {
    std::string bitcode = compile(path, request);
    check(hiprtcLinkAddData(link, HIPRTC_JIT_INPUT_LLVM_BITCODE, bitcode.data(), bitcode.size(),
                            std::filesystem::path(path).stem().c_str(), 0, nullptr, nullptr));
  }
  void* code = nullptr;
  size_t size = 0;
  check(hiprtcLinkComplete(link, &code, &size));
  return {static_cast<const char*>(code), size};
}

Request parse(char** word, char** end) {
  Request request;
  for (; word != end && *word != std::string("--"); ++word) {
    if (*word == std::string("--name") && word + 1 != end) {
      request.names.emplace_back(*++word);
    } else if (*word == std::string("--threads") && word + 1 != end) {
      request.threads = std::stoi(*++word);
    } else {
      request.sources.emplace_back(*word);
    }
  }
  if (word != end) request.options.assign(word + 1, end);
  request.links =
      std::count(request.options.begin(), request.options.end(), std::string("-fgpu-rdc")) != 0;
  return request;
}

}  // namespace

int main(int count, char** words) try {
  if (count < 3) throw std::runtime_error("usage: hiprtc_compile OUTPUT SOURCE... -- OPTION...");
  const Request request = parse(words + 2, words + count);
  std::vector<std::future<std::string>> builds(request.threads);
  for (auto& result : builds) result = std::async(std::launch::async, build, request);
  for (auto& result : builds) std::ofstream(words[1], std::ios::binary) << result.get();
  return 0;
} catch (const std::exception& error) {
  std::cout << "failed: " << error.what() << '\n';
  return 1;
}
