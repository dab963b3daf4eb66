// What the self-test's checks share. Each check tests the current device, and throws if it fails.
#pragma once

#include <hip/hip_runtime_api.h>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <hipimage/capabilities.hpp>
#include <hipimage/image.hpp>
#include <hipimage/module.hpp>

#include "fail.hpp"

namespace hipimage::self_test {

using detail::fail;
using detail::text;

// Thrown by a check that has no meaning on this GPU.
struct Skip {
  std::string reason;
};

// Thrown by `compile`, so that the GPU is not blamed.
struct NotCompiled {
  std::string cause;
};

// Each gives what it has shown.
#define HIPIMAGE_CHECK(function, ...) std::string function();
#include "checks.def"

std::string compare_with_rocr();

// The parts that check_plain repeats.
std::string round_trip(Layout layout);
std::string filter_known_values(Layout layout);
std::string guard_bands(Layout layout);
std::string compare_merged(Layout layout);

// Counts a check's cases, and keeps the first few that fail.
class Tally {
 public:
  void pass() { ++passed_; }
  template <class... Parts>
  void miss(const Parts&... parts) {
    if (++missed_ <= kMostNamed) named_ += text(named_.empty() ? "" : "; ", parts...);
  }
  // "12 <what>". Throws if a case failed, or there was none.
  std::string verdict(const char* what) const;

 private:
  static constexpr int kMostNamed = 3;
  int passed_ = 0, missed_ = 0;
  std::string named_;
};

void require_success(hipError_t status);

// Such as gfx1201.
std::string current_gpu();
bool has_texture_unit();

struct Program {
  explicit Program(std::string_view code);

  Module module;
  std::string instructions;
};

// Where the files of kernels/ are installed.
std::filesystem::path own_folder();

// Builds one of the files in kernels/ for the current device, with LAYOUT defined.
Program compile(const std::string& file, Layout layout, std::vector<std::string> options = {});
std::string compile_file(const std::filesystem::path& file,
                         const std::vector<std::string>& options);

// Zeroed host memory that kernels write in place.
template <class T>
class Results {
 public:
  explicit Results(size_t count) : count_(count) {
    void* memory = nullptr;
    require_success(hipHostMalloc(&memory, count * sizeof(T), 0));
    memory_.reset(std::memset(memory, 0, count * sizeof(T)), hipHostFree);
  }

  T* data() const { return static_cast<T*>(memory_.get()); }
  std::vector<T> wait() const {
    require_success(hipDeviceSynchronize());
    return {data(), data() + count_};
  }

 private:
  size_t count_;
  std::shared_ptr<void> memory_;
};

}  // namespace hipimage::self_test
