// What the tests that need a GPU share.
#pragma once

#include <array>
#include <cstdlib>
#include <numeric>

#include <hipimage/hipimage.hpp>

#include "support/device_array.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"

namespace hipimage {

using testing_support::check;
using testing_support::DeviceArray;
using testing_support::Random;
using Bytes = std::vector<unsigned char>;
using Floats = std::vector<float>;
using Four = std::array<float, 4>;

// From kernels.hip, loaded on device 0.
inline Kernel test_kernel(const char* name) {
  static const auto* module = new Module(Module::from_file(std::getenv("HIPIMAGE_TEST_KERNELS")));
  return module->kernel(name);
}

// Set when the tests' kernels are those for Layout::Plain. It names the ones for Layout::Native.
inline const char* native_kernels() { return std::getenv("HIPIMAGE_TEST_NATIVE_KERNELS"); }

inline ImageDesc in_test_layout(ImageDesc desc) {
  if (native_kernels() != nullptr) desc.layout = Layout::Plain;
  return desc;
}

// An image in the layout of the tests' kernels.
struct TestImage : Image {
  explicit TestImage(const ImageDesc& desc) : Image(in_test_layout(desc)) {}
};

inline bool has_texture_unit() {
  return Image({Format::R8Uint, 1}).detail_view().surface.generation <= detail::Generation::Gfx12;
}

#define SKIP_WITHOUT_TEXTURE_UNIT() \
  if (!has_texture_unit()) GTEST_SKIP() << "this GPU's images are read by software"

template <class T>
Image image_of(const ImageDesc& desc, const std::vector<T>& texels) {
  Image image(in_test_layout(desc));
  image.upload(texels);
  return image;
}

template <class T>
std::vector<T> counting(size_t count, T first = 0) {
  std::vector<T> values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

// Runs one thread of a kernel whose only buffer takes its result.
inline Four result_of(const Kernel& kernel, Bindings& bindings) {
  DeviceArray<Four> out(1);
  kernel.launch(1, 1, bindings.buffer(0, out.data()));
  return out.read()[0];
}

inline Four sample(const char* name, const ImageView& image, const SamplerDesc& sampler, Four at) {
  Kernel kernel = test_kernel(name);
  return result_of(kernel,
                   Bindings(kernel).read_image(0, image).sampler(0, Sampler(sampler)).value(2, at));
}

inline Four load(const char* name, const ImageView& image, std::array<int, 4> at) {
  Kernel kernel = test_kernel(name);
  return result_of(kernel, Bindings(kernel).read_image(0, image).value(1, at));
}

class Stream {
 public:
  Stream() { check(hipStreamCreateWithFlags(&stream_, hipStreamNonBlocking)); }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() { (void)hipStreamDestroy(stream_); }

  operator hipStream_t() const { return stream_; }
  void wait() const { check(hipStreamSynchronize(stream_)); }

 private:
  hipStream_t stream_ = nullptr;
};

inline size_t free_memory() {
  size_t free = 0, total = 0;
  check(hipMemGetInfo(&free, &total));
  return free;
}

}  // namespace hipimage
