#include <algorithm>

#include <hipimage/detail/checked/enable.hpp>
#include <hipimage/detail/checked/ticket.hpp>
#include <hipimage/module.hpp>

#include "code/code_file.hpp"
#include "code/code_object.hpp"
#include "code/cuda_code.hpp"
#include "code/names.hpp"
#include "code/target.hpp"
#include "device.hpp"
#include "loaded_module.hpp"

namespace hipimage {
namespace detail {
namespace {

constexpr int kNewestVersionOfHip5 = 4;

// HIP aborts the process on code for another GPU, so it only ever sees the right one.
CodeObject choose(const std::vector<CodeObject>& code_objects, int device) {
  const std::string& gpu = gpu_of(device);
  std::vector<const CodeObject*> exact, generic;
  std::vector<std::string> targets;
  for (const CodeObject& code : code_objects) {
    bool has_features = true;
    targets.push_back(code.gpu);
    for (const std::string& feature : code.features) {
      has_features &= target_of(device).find(feature) != std::string::npos;
      targets.back() += ':' + feature;
    }
    if (!has_features) continue;
    if (code.gpu == gpu) exact.push_back(&code);
    if (is_generic_for(code.gpu, gpu)) generic.push_back(&code);
    if (cubin_runs_on(code.gpu, gpu) && (generic.empty() || generic.front()->gpu <= code.gpu)) {
      if (!generic.empty() && generic.front()->gpu != code.gpu) generic.clear();
      generic.push_back(&code);
    }
  }
  const auto& fitting = exact.empty() ? generic : exact;
  if (fitting.empty()) {
    fail_with(ErrorKind::Unsupported, "the code is for ", comma_list(targets), ", but device ",
              device, " is a ", target_of(device), "; build it with --offload-arch=", gpu);
  }
  if (fitting.size() > 1) {
    fail_code("the file holds ", fitting.size(), " code objects for ", gpu,
              ", and a Module takes one; build it with --genco");
  }
  return *fitting.front();
}

std::shared_ptr<const LoadedModule> load(Bytes file) {
  std::vector<CodeObject> code_objects = read_code_objects(file);
  auto loaded = std::make_shared<LoadedModule>(current_device());
  CodeObject code = choose(code_objects, loaded->device);
  if (code.obstacle != nullptr) fail_code(code.obstacle);
  if (HIPIMAGE_RUNTIME_HIP_MAJOR < 6 && code.version > kNewestVersionOfHip5) {
    fail_with(ErrorKind::Unsupported, "the code object has version ", code.version,
              ", which HIP 5 cannot load; rebuild it with -mcode-object-version=",
              kNewestVersionOfHip5, ", or use ROCm 6.3 or later");
  }
  if (code.bytes.find(HIPIMAGE_REPORT_START) != Bytes::npos) checked::enable();
  loaded->code.assign(code.bytes.begin(), code.bytes.end());
  if (const std::string& gpu = gpu_of(loaded->device); is_generic_for(code.gpu, gpu)) {
    label_for_gpu(loaded->code.data(), gpu);
  }
  hipModule_t module = nullptr;
  check_hip(hipModuleLoadData(&module, loaded->code.data()), "load the code object");
  loaded->module = module;
  for (KernelTable& table : code.kernels) {
    hipFunction_t function = nullptr;
    check_hip(hipModuleGetFunction(&function, module, table.symbol.c_str()), "find a kernel");
    std::string name = source_name(table.symbol);
    loaded->kernels.push_back({std::move(table), std::move(name), function, loaded->device});
  }
  return loaded;
}

std::string without_spaces(std::string_view name) {
  std::string result(name);
  result.erase(std::remove(result.begin(), result.end(), ' '), result.end());
  return result;
}

}  // namespace

LoadedModule::~LoadedModule() {
  if (module == nullptr) return;
  quietly_on_device(device, [&] {
    (void)hipDeviceSynchronize();
    (void)hipModuleUnload(module);
  });
}

}  // namespace detail

using namespace detail;

Module::Module(const std::vector<char>& code) : Module(code.data(), code.size()) {}

Module::Module(const void* code, size_t bytes)
    : module_(load(code ? Bytes(static_cast<const char*>(code), bytes) : Bytes())) {}

Module Module::from_file(const std::string& path) {
  try {
    std::string code = read_code_file(path);
    return {code.data(), code.size()};
  } catch (const Error& error) {
    fail_with(error.kind(), path, ": ", cause_of(error));
  }
}

const LoadedModule& Module::loaded() const {
  if (!module_) fail("the module was moved from");
  return *module_;
}

hipModule_t Module::module() const { return loaded().module; }

std::vector<std::string> Module::kernel_names() const {
  std::vector<std::string> names;
  for (const LoadedKernel& kernel : loaded().kernels) names.push_back(kernel.name);
  return names;
}

Kernel Module::kernel(std::string_view name) const {
  std::string wanted = without_spaces(name);
  const LoadedKernel* match = nullptr;
  std::vector<std::string> symbols;
  for (const LoadedKernel& kernel : loaded().kernels) {
    if (kernel.table.symbol == name) return Kernel({module_, &kernel});
    if (without_spaces(kernel.name) != wanted) continue;
    match = &kernel;
    symbols.push_back(kernel.table.symbol);
  }
  if (match == nullptr) {
    fail("the module has no kernel `", name, "`; it has: ", comma_list(kernel_names()));
  }
  if (symbols.size() > 1) {
    fail("several kernels are called `", name,
         "`; ask for one by its symbol: ", comma_list(symbols));
  }
  return Kernel({module_, match});
}

}  // namespace hipimage
