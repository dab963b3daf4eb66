#include "drop_in/launches.hpp"

#include <dlfcn.h>
#include <link.h>

#include <map>

#include "code/code_file.hpp"
#include "code/code_object.hpp"
#include "code/target.hpp"
#include "drop_in/hips_own.hpp"
#include "drop_in/objects.hpp"
#include "drop_in/references.hpp"
#include "surface/storage.hpp"

namespace hipimage::detail::drop_in {
namespace {

constexpr char kRemedy[] =
    "without the drop-in, and cannot read its objects. Build kernels with `hipimage cc --drop-in`, "
    "and start a program that compiles them with `hipimage run`";

// The kernels of a module or a file that may read HIP's own objects.
struct StockKernels {
  std::map<std::string, std::vector<abi::ArgumentRecord>> arguments;
  bool are_all = false;
};
using Shared = std::shared_ptr<const StockKernels>;

// Code that we cannot read is given the benefit of the doubt.
template <class Read>
Shared stock_kernels(Read read) noexcept {
  try {
    const int device = current_device();
    if (storage_of(generation_of(device)) != Storage::TextureUnit) return nullptr;
    auto stock = std::make_shared<StockKernels>();
    stock->are_all = true;
    for (const CodeObject& code : read()) {
      if (code.gpu != gpu_of(device) && !is_generic_for(code.gpu, gpu_of(device))) continue;
      stock->are_all &= code.may_read_hips_objects;
      if (!code.may_read_hips_objects) continue;
      for (const KernelTable& kernel : code.kernels)
        stock->arguments[kernel.symbol] = kernel.arguments;
    }
    return stock->arguments.empty() ? nullptr : stock;
  } catch (const std::exception&) {
    return nullptr;
  }
}

Shared stock_kernels_in(const char* file) noexcept {
  std::string bytes;
  return stock_kernels([&] { return read_code_objects(bytes = read_code_file(file)); });
}

struct StockKernel {
  std::weak_ptr<const StockKernels> among;  // gone with its module, whose handles HIP uses again
  const decltype(StockKernels::arguments)::value_type* entry = nullptr;
};

StockKernel find_kernel(const Shared& among, const char* name) {
  if (!among) return {};
  const auto found = among->arguments.find(name);
  return {among, found != among->arguments.end() ? &*found : nullptr};
}

// By the handle of a module or a function, or the address of a file or of a kernel's stub.
template <class Value>
class Known {
 public:
  static Known& all() {
    static auto* known = new Known;
    return *known;
  }

  std::optional<Value> find(const void* handle) const {
    const std::lock_guard lock(mutex_);
    const auto found = values_.find(handle);
    return found != values_.end() ? std::optional(found->second) : std::nullopt;
  }

  Value set(const void* handle, const Value& value) {
    const std::lock_guard lock(mutex_);
    return values_[handle] = value;
  }

 private:
  mutable std::mutex mutex_;
  std::unordered_map<const void*, Value> values_;
};

Shared stock_kernels_beside(const void* address) {
  Dl_info place = {};
  link_map* file = nullptr;
  if (dladdr1(address, &place, reinterpret_cast<void**>(&file), RTLD_DL_LINKMAP) == 0)
    return nullptr;
  if (const auto known = Known<Shared>::all().find(file)) return *known;
  return Known<Shared>::all().set(
      file, stock_kernels_in(*file->l_name != 0 ? file->l_name : "/proc/self/exe"));
}

// A file is read only for a kernel whose mangled name has an object among its parameters.
StockKernel kernel_of_stub(const void* stub, hipStream_t stream) {
  if (const auto known = Known<StockKernel>::all().find(stub)) return *known;
  const char* name = stub != nullptr ? hipKernelNameRefByPtr(stub, stream) : nullptr;
  const bool takes_object = name != nullptr && (std::strstr(name, "__hip_texture") != nullptr ||
                                                std::strstr(name, "__hip_surface") != nullptr);
  return Known<StockKernel>::all().set(
      stub, takes_object ? find_kernel(stock_kernels_beside(stub), name) : StockKernel());
}

// The arguments come one by one, or in a block that `extra` points to.
void check_arguments(const StockKernel& kernel, void** arguments, void** extra) {
  const Shared alive = kernel.among.lock();
  if (!alive || kernel.entry == nullptr) return;
  const auto& [name, records] = *kernel.entry;
  const bool has_block = extra != nullptr && extra[0] == HIP_LAUNCH_PARAM_BUFFER_POINTER;
  for (size_t i = 0; i < records.size() && (has_block || arguments != nullptr); ++i) {
    const auto* bytes = has_block ? static_cast<const char*>(extra[1]) + records[i].offset
                                  : static_cast<const char*>(arguments[i]);
    const void* value = nullptr;
    if (records[i].size != sizeof value || bytes == nullptr) continue;
    std::memcpy(static_cast<void*>(&value), bytes, sizeof value);
    if (all<TextureObject>().find(value) || all<SurfaceObject>().find(value)) {
      fail("argument ", i, " of `", name,
           "` is a texture or surface object, but the kernel was built ", kRemedy);
    }
  }
}

void refuse_references(const Shared& kernels) {
  if (kernels && kernels->are_all) fail("the texture's kernels were built ", kRemedy);
}

hipError_t launch_stub(const char* function, HipFunction own, const void* stub, dim3 grid,
                       dim3 block, void** arguments, size_t shared_bytes, hipStream_t stream) {
  const hipError_t status = status_of(
      function, [&] { check_arguments(kernel_of_stub(stub, stream), arguments, nullptr); });
  return status != hipSuccess ? status : own(stub, grid, block, arguments, shared_bytes, stream);
}

hipError_t note_module(const char* function, hipModule_t module, const void* code) {
  return status_of(function, [&] {
    Known<Shared>::all().set(module, stock_kernels([&] { return read_loaded_code(code); }));
  });
}

}  // namespace

void require_drop_in_kernels(hipModule_t module) {
  refuse_references(Known<Shared>::all().find(module).value_or(nullptr));
}

void require_drop_in_kernels(const textureReference* reference) {
  refuse_references(stock_kernels_beside(reference));
}

}  // namespace hipimage::detail::drop_in

using namespace hipimage::detail::drop_in;

STAND_IN(hipModuleLoad)(hipModule_t* module, const char* file) {
  if (const hipError_t status = HIPS_OWN(hipModuleLoad)(module, file)) return status;
  return status_of(__func__, [&] { Known<Shared>::all().set(*module, stock_kernels_in(file)); });
}

STAND_IN(hipModuleLoadData)(hipModule_t* module, const void* code) {
  if (const hipError_t status = HIPS_OWN(hipModuleLoadData)(module, code)) return status;
  return note_module(__func__, *module, code);
}

STAND_IN(hipModuleLoadDataEx)(hipModule_t* module, const void* code, unsigned count,
                              hipJitOption* options, void** values) {
  if (const hipError_t status = HIPS_OWN(hipModuleLoadDataEx)(module, code, count, options, values))
    return status;
  return note_module(__func__, *module, code);
}

STAND_IN(hipModuleUnload)(hipModule_t module) {
  const hipError_t status = status_of(__func__, [&] {
    forget_references(module);
    Known<Shared>::all().set(module, nullptr);
  });
  return status != hipSuccess ? status : HIPS_OWN(hipModuleUnload)(module);
}

STAND_IN(hipModuleGetFunction)(hipFunction_t* function, hipModule_t module, const char* name) {
  if (const hipError_t status = HIPS_OWN(hipModuleGetFunction)(function, module, name))
    return status;
  return status_of(__func__, [&] {
    const StockKernel kernel =
        find_kernel(Known<Shared>::all().find(module).value_or(nullptr), name);
    Known<StockKernel>::all().set(*function, kernel);
  });
}

STAND_IN(hipModuleLaunchKernel)(hipFunction_t function, unsigned grid_x, unsigned grid_y,
                                unsigned grid_z, unsigned block_x, unsigned block_y,
                                unsigned block_z, unsigned shared_bytes, hipStream_t stream,
                                void** arguments, void** extra) {
  const hipError_t status = status_of(__func__, [&] {
    check_arguments(Known<StockKernel>::all().find(function).value_or(StockKernel()), arguments,
                    extra);
  });
  if (status != hipSuccess) return status;
  return HIPS_OWN(hipModuleLaunchKernel)(function, grid_x, grid_y, grid_z, block_x, block_y,
                                         block_z, shared_bytes, stream, arguments, extra);
}

STAND_IN(hipLaunchKernel)(const void* stub, dim3 grid, dim3 block, void** arguments,
                          size_t shared_bytes, hipStream_t stream) {
  return launch_stub(__func__, HIPS_OWN(hipLaunchKernel), stub, grid, block, arguments,
                     shared_bytes, stream);
}

STAND_IN(hipLaunchKernel_spt)(const void* stub, dim3 grid, dim3 block, void** arguments,
                              size_t shared_bytes, hipStream_t stream) {
  return launch_stub(__func__, HIPS_OWN(hipLaunchKernel_spt), stub, grid, block, arguments,
                     shared_bytes, stream);
}
