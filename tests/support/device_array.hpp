#pragma once

#include <hip/hip_runtime_api.h>

#include <stdexcept>
#include <vector>

namespace testing_support {

inline void check(hipError_t status) {
  if (status != hipSuccess) throw std::runtime_error(hipGetErrorName(status));
}

// Zeroed device memory.
template <class T>
class DeviceArray {
 public:
  explicit DeviceArray(size_t count) : count_(count) {
    check(hipMalloc(&data_, bytes()));
    check(hipMemset(data_, 0, bytes()));
  }
  explicit DeviceArray(const std::vector<T>& items) : DeviceArray(items.size()) { write(items); }
  DeviceArray(const DeviceArray&) = delete;
  DeviceArray& operator=(const DeviceArray&) = delete;
  ~DeviceArray() { (void)hipFree(data_); }

  T* data() const { return data_; }
  size_t bytes() const { return count_ * sizeof(T); }

  void write(const std::vector<T>& items) {
    check(hipMemcpy(data_, items.data(), items.size() * sizeof(T), hipMemcpyHostToDevice));
  }
  std::vector<T> read() const {
    std::vector<T> items(count_);
    check(hipMemcpy(items.data(), data_, bytes(), hipMemcpyDeviceToHost));
    return items;
  }

 private:
  T* data_ = nullptr;
  size_t count_;
};

}  // namespace testing_support
