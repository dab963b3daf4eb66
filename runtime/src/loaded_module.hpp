#pragma once

#include <hip/hip_runtime_api.h>

#include <string>
#include <vector>

#include "code/binding_table.hpp"

namespace hipimage::detail {

struct LoadedKernel {
  KernelTable table;
  std::string name;
  hipFunction_t function;
  int device;
};

struct LoadedModule {
  explicit LoadedModule(int device) : device(device) {}
  LoadedModule(const LoadedModule&) = delete;
  LoadedModule& operator=(const LoadedModule&) = delete;
  ~LoadedModule();

  int device;
  std::vector<char> code;  // HIP keeps pointing into it
  hipModule_t module = nullptr;
  std::vector<LoadedKernel> kernels;
};

}  // namespace hipimage::detail
