// Kernels are compiled as they are needed. That tests the hook, and spares building them for every
// GPU.
#include <hip/hiprtc.h>

#include <iostream>

#include "check.hpp"
#include "code/code_file.hpp"

namespace hipimage::self_test {

std::string compile_file(const std::filesystem::path& file,
                         const std::vector<std::string>& options) {
  std::string source = detail::read_code_file(file), name = file.filename();
  std::vector<const char*> words;
  words.reserve(options.size());
  for (const std::string& option : options) words.push_back(option.c_str());

  hiprtcProgram program = nullptr;
  hiprtcResult status =
      hiprtcCreateProgram(&program, source.c_str(), name.c_str(), 0, nullptr, nullptr);
  if (status != HIPRTC_SUCCESS) fail("hiprtc cannot start: ", hiprtcGetErrorString(status));
  status = hiprtcCompileProgram(program, int(words.size()), words.data());
  size_t size = 0;
  hiprtcGetProgramLogSize(program, &size);
  std::string log(size, '\0');
  if (size > 0) hiprtcGetProgramLog(program, log.data());
  std::string code;
  if (status == HIPRTC_SUCCESS && hiprtcGetCodeSize(program, &size) == HIPRTC_SUCCESS) {
    code.resize(size);
    hiprtcGetCode(program, code.data());
  }
  hiprtcDestroyProgram(&program);
  if (code.empty()) {
    std::cout << log.c_str();
    throw NotCompiled{text("hiprtc could not compile ", name, " under the hook")};
  }
  return code;
}

}  // namespace hipimage::self_test
