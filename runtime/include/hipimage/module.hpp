// Loads code from hiprtc or a file, and launches its kernels with resources bound by ID.
#pragma once

#include <hip/hip_runtime_api.h>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <hipimage/counter.hpp>
#include <hipimage/image_view.hpp>
#include <hipimage/sampler.hpp>

namespace hipimage {

namespace detail {
struct LoadedKernel;
struct LoadedModule;
class ArgumentBlock;
}  // namespace detail

class Bindings;

// Copies refer to the same kernel, and keep its module loaded.
class HIPIMAGE_EXPORT Kernel {
 public:
  const std::string& name() const;
  hipFunction_t function() const;

  // Throws before anything is launched if an argument is missing or the bindings conflict.
  void launch(dim3 grid, dim3 block, const Bindings& bindings, hipStream_t stream = nullptr,
              std::size_t shared_bytes = 0) const;

 private:
  friend class Module;
  friend class Bindings;
  explicit Kernel(std::shared_ptr<const detail::LoadedKernel> kernel);

  std::shared_ptr<const detail::LoadedKernel> kernel_;
};

// Code loaded on the device that is current when it is made. The last Module, Kernel or Bindings
// that refers to it waits for queued work and unloads it.
class HIPIMAGE_EXPORT Module {
 public:
  // A code object, as from hiprtcGetCode, or a bundle, as from `hipimage cc --genco`.
  explicit Module(const std::vector<char>& code);
  Module(const void* code, std::size_t bytes);
  static Module from_file(const std::string& path);

  // By its name in the source, such as "ns::blur<4>", or by its symbol where that is ambiguous.
  Kernel kernel(std::string_view name) const;
  std::vector<std::string> kernel_names() const;
  hipModule_t module() const;

 private:
  const detail::LoadedModule& loaded() const;

  std::shared_ptr<const detail::LoadedModule> module_;
};

// One kernel's arguments. Setting one allocates nothing, and a failed attempt changes nothing.
// A launch copies them, so they can be changed straight after. They do not keep images alive.
class HIPIMAGE_EXPORT Bindings {
 public:
  explicit Bindings(const Kernel& kernel);
  Bindings(const Bindings& other);
  Bindings& operator=(const Bindings& other);
  ~Bindings();

  Bindings& read_image(int id, const ImageView& image);
  Bindings& write_image(int id, const ImageView& image);
  Bindings& read_write_image(int id, const ImageView& image);
  Bindings& sampler(int id, const Sampler& sampler);
  Bindings& counter(int id, Counter counter);
  Bindings& counter(int id, Counter64 counter);
  // `bytes`, if given, must lie within the pointer's allocation, and lets a launch check that a
  // __restrict__ buffer overlaps nothing.
  Bindings& buffer(int id, const void* pointer, std::size_t bytes = 0);

  // Sets any argument by position. In a struct, null handles and pointers are left to be bound by
  // ID, and a default Sampler does not replace one that was.
  template <class T>
  Bindings& value(int argument, const T& value) {
    if constexpr (std::is_base_of_v<ImageView, T>) {
      return image_argument(argument, value);
    } else {
      static_assert(detail::kIsPlainBytes<T>, "a kernel argument is copied as bytes");
      return this->value(argument, static_cast<const void*>(std::addressof(value)), sizeof(T));
    }
  }
  Bindings& value(int argument, const void* bytes, std::size_t size);

 private:
  friend class Kernel;
  Bindings& image_argument(int argument, const ImageView& image);

  std::unique_ptr<detail::ArgumentBlock> block_;
};

}  // namespace hipimage
