// What the execution tests share: device arrays, and hiprtc.
#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace harness {

inline void check(hipError_t result) {
  if (result != hipSuccess) throw std::runtime_error(hipGetErrorString(result));
}

template <class T>
class DeviceArray {
 public:
  explicit DeviceArray(const std::vector<T>& values) : count_(values.size()) {
    void* memory = nullptr;
    check(hipMalloc(&memory, count_ * sizeof(T)));
    memory_.reset(memory, hipFree);
    check(hipMemcpy(memory, values.data(), count_ * sizeof(T), hipMemcpyHostToDevice));
  }
  explicit DeviceArray(size_t count) : DeviceArray(std::vector<T>(count)) {}

  void* get() const { return memory_.get(); }

  std::vector<T> read() const {
    std::vector<T> values(count_);
    check(hipMemcpy(values.data(), get(), count_ * sizeof(T), hipMemcpyDeviceToHost));
    return values;
  }

 private:
  size_t count_;
  std::shared_ptr<void> memory_;
};

// For the current device.
inline std::vector<char> compile(const std::string& source, std::vector<const char*> options) {
  hiprtcProgram program = nullptr;
  size_t size = 0;
  if (hiprtcCreateProgram(&program, source.c_str(), "test.hip", 0, nullptr, nullptr) !=
          HIPRTC_SUCCESS ||
      hiprtcCompileProgram(program, options.size(), options.data()) != HIPRTC_SUCCESS) {
    hiprtcGetProgramLogSize(program, &size);
    std::string log(size + 1, '\0');
    hiprtcGetProgramLog(program, log.data());
    throw std::runtime_error("hiprtc failed: " + log);
  }
  hiprtcGetCodeSize(program, &size);
  std::vector<char> code(size);
  hiprtcGetCode(program, code.data());
  hiprtcDestroyProgram(&program);
  return code;
}

}  // namespace harness
