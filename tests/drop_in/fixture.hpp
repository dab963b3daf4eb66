// Arrays and objects that free themselves.
#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <numeric>

#include "kernels.hpp"
#include "support/device_array.hpp"
#include "support/random.hpp"

using testing_support::check;
using testing_support::DeviceArray;
using testing_support::Random;
using Bytes = std::vector<unsigned char>;

// Built for an NVIDIA GPU, these tests check their own reading of CUDA's rules against CUDA. Those
// of what CUDA refuses, or leaves open, are skipped there.
#if defined(__HIP_PLATFORM_NVIDIA__)
constexpr bool kIsCuda = true;
#else
constexpr bool kIsCuda = false;
#endif
#define SKIP_ON_CUDA() \
  if (kIsCuda) GTEST_SKIP() << "CUDA does not promise this"

constexpr Shape kShapes[] = {Shape::Row,   Shape::Flat, Shape::Volume, Shape::Rows,
                             Shape::Flats, Shape::Cube, Shape::Cubes};

inline hipChannelFormatDesc channels(int count, int bits, hipChannelFormatKind kind) {
  return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0, kind};
}

inline size_t texel_size(const hipChannelFormatDesc& of) { return (of.x + of.y + of.z + of.w) / 8; }

inline bool is_cube(Shape shape) { return shape == Shape::Cube || shape == Shape::Cubes; }

inline unsigned flags_of(Shape shape) {
  const bool layered = shape == Shape::Rows || shape == Shape::Flats || shape == Shape::Cubes;
  return (layered ? hipArrayLayered : 0) | (is_cube(shape) ? hipArrayCubemap : 0);
}

// Leaves out the axes that the shape lacks. A cube is square, and its `depth` counts cubes.
inline hipExtent extent_of(Shape shape, size_t width, size_t height, size_t depth) {
  if (is_cube(shape)) return make_hipExtent(width, width, shape == Shape::Cube ? 6 : 6 * depth);
  return make_hipExtent(width, shape == Shape::Row || shape == Shape::Rows ? 0 : height,
                        shape == Shape::Row || shape == Shape::Flat ? 0 : depth);
}

// A copy of a whole array, as hipArrayGetInfo describes it, that lacks only its memory's address.
struct WholeCopy {
  explicit WholeCopy(hipArray_t array) {
    hipChannelFormatDesc format = {};
    unsigned flags = 0;
    check(hipArrayGetInfo(&format, &size, &flags, array));
    size.height = std::max<size_t>(size.height, 1);
    size.depth = std::max<size_t>(size.depth, 1);
    row = size.width * texel_size(format);
  }

  size_t bytes() const { return row * size.height * size.depth; }
  hipPitchedPtr in(const void* memory) const {
    return make_hipPitchedPtr(const_cast<void*>(memory), row, size.width, size.height);
  }

  hipExtent size = {};
  size_t row;
};

inline void upload(hipArray_t array, const void* texels) {
  const WholeCopy whole(array);
  hipMemcpy3DParms copy = {};
  copy.srcPtr = whole.in(texels);
  copy.dstArray = array;
  copy.extent = whole.size;
  copy.kind = hipMemcpyHostToDevice;
  check(hipMemcpy3D(&copy));
}

inline Bytes download(hipArray_t array) {
  const WholeCopy whole(array);
  Bytes texels(whole.bytes());
  hipMemcpy3DParms copy = {};
  copy.srcArray = array;
  copy.dstPtr = whole.in(texels.data());
  copy.extent = whole.size;
  copy.kind = hipMemcpyDeviceToHost;
  check(hipMemcpy3D(&copy));
  return texels;
}

inline hipResourceDesc resource_of(hipArray_t array) {
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = array;
  return resource;
}

inline hipResourceDesc resource_of(hipMipmappedArray_t array) {
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeMipmappedArray;
  resource.res.mipmap.mipmap = array;
  return resource;
}

inline hipArray_t level_of(hipMipmappedArray_t whole, unsigned level) {
  hipArray_t array = nullptr;
  check(hipGetMipmappedArrayLevel(&array, whole, level));
  return array;
}

class DropIn : public testing::Test {
 protected:
  void TearDown() override {
    for (auto texture : textures_) EXPECT_EQ(hipDestroyTextureObject(texture), hipSuccess);
    for (auto surface : surfaces_) EXPECT_EQ(hipDestroySurfaceObject(surface), hipSuccess);
    for (auto array : arrays_) EXPECT_EQ(hipFreeArray(array), hipSuccess);
    for (auto array : mipmapped_) EXPECT_EQ(hipFreeMipmappedArray(array), hipSuccess);
    (void)hipGetLastError();
  }

  hipArray_t make_array(const hipChannelFormatDesc& format, hipExtent extent, unsigned flags = 0) {
    check(hipMalloc3DArray(&arrays_.emplace_back(), &format, extent, flags));
    return arrays_.back();
  }

  // A 2D array with its texels.
  template <class T>
  hipArray_t make_array(size_t width, const std::vector<T>& texels, unsigned flags = 0) {
    hipArray_t array =
        make_array(hipCreateChannelDesc<T>(), {width, texels.size() / width, 0}, flags);
    upload(array, texels.data());
    return array;
  }

  hipMipmappedArray_t make_mipmapped(const hipChannelFormatDesc& format, hipExtent extent,
                                     unsigned levels, unsigned flags = 0) {
    check(hipMallocMipmappedArray(&mipmapped_.emplace_back(), &format, extent, levels, flags));
    return mipmapped_.back();
  }

  hipTextureObject_t make_texture(const hipResourceDesc& resource, const hipTextureDesc& desc = {},
                                  const hipResourceViewDesc* view = nullptr) {
    check(hipCreateTextureObject(&textures_.emplace_back(), &resource, &desc, view));
    return textures_.back();
  }

  hipSurfaceObject_t make_surface(hipArray_t array) {
    const hipResourceDesc resource = resource_of(array);
    check(hipCreateSurfaceObject(&surfaces_.emplace_back(), &resource));
    return surfaces_.back();
  }

  Random random_{1};

 private:
  std::vector<hipArray_t> arrays_;
  std::vector<hipMipmappedArray_t> mipmapped_;
  std::vector<hipTextureObject_t> textures_;
  std::vector<hipSurfaceObject_t> surfaces_;
};

template <class T>
Bytes bytes_of(const T* items, size_t count = 1) {
  const auto* first = reinterpret_cast<const unsigned char*>(items);
  return {first, first + count * sizeof(T)};
}

inline Bytes counting(size_t count, unsigned char first = 0) {
  Bytes bytes(count);
  std::iota(bytes.begin(), bytes.end(), first);
  return bytes;
}

#define SKIP_ON_HIP_5()                                                                    \
  if (int version = 0; hipRuntimeGetVersion(&version) == hipSuccess && version < 60000000) \
  GTEST_SKIP() << "HIP 5 has no module's kernel in a graph"

// The call returns the status, hipGetLastError has it once, and the cause is printed.
#define EXPECT_STATUS(call, status, cause)                           \
  {                                                                  \
    testing::internal::CaptureStderr();                              \
    const hipError_t returned = call;                                \
    const std::string said = testing::internal::GetCapturedStderr(); \
    EXPECT_EQ(returned, status) << said;                             \
    EXPECT_NE(said.find(cause), std::string::npos) << said;          \
    EXPECT_EQ(hipPeekAtLastError(), status);                         \
    EXPECT_EQ(hipGetLastError(), status);                            \
    EXPECT_EQ(hipGetLastError(), hipSuccess);                        \
  }
