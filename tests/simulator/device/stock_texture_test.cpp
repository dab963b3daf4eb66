// HIP's own arrays, textures and surfaces, whose descriptors ROCr writes.

#include <dlfcn.h>

#include <array>

#include "gpu.hpp"

namespace {

using Point = std::array<float, 3>;

const hipChannelFormatDesc kOneFloat{32, 0, 0, 0, hipChannelFormatKindFloat};

// A zero height or depth means that the axis is absent.
class Array {
 public:
  Array(const hipChannelFormatDesc& format, hipExtent extent)
      : extent_(extent), texel_bytes_((format.x + format.y + format.z + format.w) / 8) {
    check(hipMalloc3DArray(&array_, &format, extent, hipArrayDefault));
    extent_.height = std::max<size_t>(extent.height, 1);
    extent_.depth = std::max<size_t>(extent.depth, 1);
  }
  ~Array() { EXPECT_EQ(hipFreeArray(array_), hipSuccess); }
  Array(const Array&) = delete;
  Array& operator=(const Array&) = delete;

  size_t bytes() const { return extent_.width * extent_.height * extent_.depth * texel_bytes_; }

  void copy(void* host, hipMemcpyKind kind) const {
    hipMemcpy3DParms copy{};
    const bool uploads = kind == hipMemcpyHostToDevice;
    (uploads ? copy.srcPtr : copy.dstPtr) = {host, extent_.width * texel_bytes_, extent_.width,
                                             extent_.height};
    (uploads ? copy.dstArray : copy.srcArray) = array_;
    copy.extent = extent_;
    copy.kind = kind;
    check(hipMemcpy3D(&copy));
  }

  hipResourceDesc resource() const {
    hipResourceDesc description{};
    description.resType = hipResourceTypeArray;
    description.res.array.array = array_;
    return description;
  }

 private:
  hipArray_t array_ = nullptr;
  hipExtent extent_;
  size_t texel_bytes_;
};

std::vector<float> sample(const hipResourceDesc& resource, hipTextureFilterMode filter, int axes,
                          const std::vector<Point>& points) {
  hipTextureDesc settings{};
  settings.filterMode = filter;
  for (hipTextureAddressMode& mode : settings.addressMode) mode = hipAddressModeClamp;
  hipTextureObject_t texture = nullptr;
  check(hipCreateTextureObject(&texture, &resource, &settings, nullptr));
  const DeviceArray<Point> at(points);
  const DeviceArray<float> out(points.size());
  launch(find_kernel("library", "optimised", "sample_texture"),
         {1, static_cast<uint32_t>(points.size())}, texture, axes, at.data(), out.data());
  const std::vector<float> values = out.read();
  check(hipDestroyTextureObject(texture));
  return values;
}

using StockTextures = WithTextureUnit;

TEST(WithoutATextureUnit, HipRefusesArrays) {
  if (!is_instinct()) GTEST_SKIP() << "this GPU has a texture unit";
  hipArray_t array = nullptr;
  EXPECT_EQ(hipMallocArray(&array, &kOneFloat, 4, 4, hipArrayDefault), hipErrorNotSupported);
}

TEST_F(StockTextures, AnArraySurvivesACopyInAndOut) {
  for (const hipChannelFormatDesc& format :
       {hipChannelFormatDesc{8, 0, 0, 0, hipChannelFormatKindUnsigned},
        {16, 0, 0, 0, hipChannelFormatKindSigned},
        {8, 8, 8, 8, hipChannelFormatKindUnsigned},
        {16, 16, 16, 16, hipChannelFormatKindFloat},
        {32, 32, 32, 32, hipChannelFormatKindFloat}}) {
    for (const hipExtent& extent :
         {hipExtent{77, 0, 0}, {13, 7, 0}, {301, 270, 0}, {5, 3, 4}, {40, 33, 35}}) {
      const Array array(format, extent);
      std::vector<uint32_t> in = random_words(array.bytes() / 4 + 1, extent.width);
      std::vector<uint32_t> out = in;
      std::fill_n(reinterpret_cast<uint8_t*>(out.data()), array.bytes(), 0);
      array.copy(in.data(), hipMemcpyHostToDevice);
      array.copy(out.data(), hipMemcpyDeviceToHost);
      EXPECT_TRUE(in == out) << format.x << "-bit channels, width " << extent.width;
    }
  }
}

TEST_F(StockTextures, ArraysOfEachDimensionAreFiltered) {
  std::vector<float> texels = {0, 1, 2, 3, 4, 5, 6, 7};
  const Array row(kOneFloat, {8, 0, 0}), square(kOneFloat, {2, 2, 0}), cube(kOneFloat, {2, 2, 2});
  for (const Array* array : {&row, &square, &cube})
    array->copy(texels.data(), hipMemcpyHostToDevice);
  EXPECT_EQ(sample(row.resource(), hipFilterModeLinear, 1, {{1.75}, {0}, {20}}),
            (std::vector<float>{1.25, 0, 7}));
  EXPECT_EQ(sample(square.resource(), hipFilterModeLinear, 2, {{1, 1}})[0], 1.5);
  EXPECT_EQ(sample(square.resource(), hipFilterModePoint, 2, {{0.9, 1.1}})[0], 2);
  EXPECT_EQ(sample(cube.resource(), hipFilterModeLinear, 3, {{1, 1, 1}})[0], 3.5);
}

TEST_F(StockTextures, LinearAndPitchedMemoryIsReadInPlace) {
  std::vector<float> texels(128 * 5);
  for (size_t i = 0; i < texels.size(); ++i) texels[i] = static_cast<float>(i);
  const DeviceArray<float> memory(texels);
  hipResourceDesc resource{};
  resource.resType = hipResourceTypeLinear;
  resource.res.linear = {memory.data(), kOneFloat, texels.size() * sizeof(float)};
  EXPECT_EQ(sample(resource, hipFilterModePoint, 0, {{0}, {639}}), (std::vector<float>{0, 639}));
  resource.resType = hipResourceTypePitch2D;
  resource.res.pitch2D = {memory.data(), kOneFloat, 11, 5, 128 * sizeof(float)};
  EXPECT_EQ(sample(resource, hipFilterModePoint, 2, {{10.5, 4.5}})[0], 4 * 128 + 10);
}

// HIP 5 gives the surface functions C++ linkage and HIP 6 does not, so with headers of one and a
// library of the other they cannot be linked by name.
template <class Function>
Function* surface_function(const char* plain_name, const char* mangled_name) {
  void* found = dlsym(RTLD_DEFAULT, plain_name);
  return reinterpret_cast<Function*>(found ? found : dlsym(RTLD_DEFAULT, mangled_name));
}

TEST_F(StockTextures, ASurfaceIsReadAndWritten) {
  std::vector<float> texels = {1, 2, 3, 4, 5, 6};
  const Array array(kOneFloat, {3, 2, 0});
  array.copy(texels.data(), hipMemcpyHostToDevice);
  const hipResourceDesc resource = array.resource();
  hipSurfaceObject_t surface = nullptr;
  check(surface_function<decltype(hipCreateSurfaceObject)>(
      "hipCreateSurfaceObject", "_Z22hipCreateSurfaceObjectPP13__hip_surfacePK15hipResourceDesc")(
      &surface, &resource));
  launch(find_kernel("library", "optimised", "double_surface"), {1, {3, 2}}, surface);
  array.copy(texels.data(), hipMemcpyDeviceToHost);
  check(surface_function<decltype(hipDestroySurfaceObject)>(
      "hipDestroySurfaceObject", "_Z23hipDestroySurfaceObjectP13__hip_surface")(surface));
  EXPECT_EQ(texels, (std::vector<float>{2, 4, 6, 8, 10, 12}));
}

}  // namespace
