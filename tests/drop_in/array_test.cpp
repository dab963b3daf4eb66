// Arrays, their copies, and what the host functions refuse.

#include "fixture.hpp"

#if !defined(__HIP_PLATFORM_NVIDIA__)
#include <hipimage/interop.hpp>
#endif

namespace {

constexpr hipMemcpyKind kAny = hipMemcpyDefault;

using Arrays = DropIn;

std::vector<size_t> extent_of_array(hipArray_t array) {
  hipExtent extent = {};
  check(hipArrayGetInfo(nullptr, &extent, nullptr, array));
  return {extent.width, extent.height, extent.depth};
}

TEST_F(Arrays, KnowTheirFormatExtentAndFlags) {
  const auto format = channels(2, 16, hipChannelFormatKindSigned);
  hipArray_t array = nullptr;
  check(hipMallocArray(&array, &format, 7, 0, hipArraySurfaceLoadStore));
  hipChannelFormatDesc kept = {};
  unsigned flags = 0;
  check(hipGetChannelDesc(&kept, array));
  check(hipArrayGetInfo(nullptr, nullptr, &flags, array));
  EXPECT_EQ(bytes_of(&kept), bytes_of(&format));
  EXPECT_EQ(flags, unsigned{hipArraySurfaceLoadStore});
  EXPECT_EQ(extent_of_array(array), (std::vector<size_t>{7, 0, 0}));
  check(hipFreeArray(array));
  EXPECT_EQ(hipFreeArray(nullptr), hipSuccess);
}

TEST_F(Arrays, LevelsShrinkAllButLayersAndTheirNumberIsClamped) {
  const auto format = hipCreateChannelDesc<float>();
  const auto volume = make_mipmapped(format, {9, 2, 5}, 99);
  EXPECT_EQ(extent_of_array(level_of(volume, 1)), (std::vector<size_t>{4, 1, 2}));
  EXPECT_EQ(extent_of_array(level_of(volume, 3)), (std::vector<size_t>{1, 1, 1}));
  hipArray_t past = nullptr;
  EXPECT_EQ(hipGetMipmappedArrayLevel(&past, volume, 4), hipErrorInvalidValue);
  EXPECT_EQ(extent_of_array(level_of(make_mipmapped(format, {8, 0, 5}, 3, hipArrayLayered), 2)),
            (std::vector<size_t>{2, 0, 5}));
}

TEST_F(Arrays, Copies2DCountBytesAndTakeAnyMemory) {
  hipArray_t array = make_array<unsigned short>(3, std::vector<unsigned short>(9));
  const DeviceArray<unsigned char> source(counting(16)), result(16);
  hipStream_t stream = nullptr;
  check(hipStreamCreate(&stream));
  check(hipMemcpy2DToArray(array, 0, 0, counting(2, 50).data(), 2, 2, 1, hipMemcpyHostToDevice));
  check(hipMemcpy2DToArrayAsync(array, 2, 1, source.data(), 8, 4, 2, kAny, stream));
  check(hipMemcpy2DFromArrayAsync(result.data(), 6, array, 4, 1, 2, 2, kAny, stream));
  check(hipStreamSynchronize(stream));
  check(hipStreamDestroy(stream));
  EXPECT_EQ(download(array), (Bytes{50, 51, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 0, 0, 8, 9, 10, 11}));
  EXPECT_EQ(result.read(), (Bytes{2, 3, 0, 0, 0, 0, 10, 11, 0, 0, 0, 0, 0, 0, 0, 0}));

  // At an odd address, with an odd pitch.
  check(hipMemcpy2DToArray(array, 0, 0, source.data() + 1, 5, 2, 2, kAny));
  check(hipMemcpy2DFromArray(result.data() + 9, 3, array, 0, 0, 2, 2, kAny));
  EXPECT_EQ(result.read(), (Bytes{2, 3, 0, 0, 0, 0, 10, 11, 0, 1, 2, 0, 6, 7, 0, 0}));
}

TEST_F(Arrays, Copies3DCountTexelsInArraysAndBytesInMemory) {
  const auto format = hipCreateChannelDesc<unsigned short>();
  hipArray_t volume = make_array(format, {3, 2, 3}),
             layers = make_array(format, {2, 1, 2}, hipArrayLayered);
  upload(layers, Bytes(8).data());
  Bytes memory = counting(100);
  hipMemcpy3DParms in = {};
  in.srcPtr = make_hipPitchedPtr(memory.data(), 10, 5, 3);
  in.srcPos = make_hipPos(4, 2, 1);
  in.dstArray = volume;
  in.dstPos = make_hipPos(1, 1, 1);
  in.extent = make_hipExtent(2, 1, 2);
  in.kind = kAny;
  check(hipMemcpy3D(&in));

  hipMemcpy3DParms across = {};
  across.srcArray = volume;
  across.srcPos = make_hipPos(2, 1, 1);
  across.dstArray = layers;
  across.dstPos = make_hipPos(1, 0, 0);
  across.extent = make_hipExtent(1, 1, 2);
  across.kind = kAny;
  check(hipMemcpy3DAsync(&across, nullptr));
  EXPECT_EQ(download(layers), (Bytes{0, 0, 56, 57, 0, 0, 86, 87}));
}

TEST_F(Arrays, Copy3DWithoutAnArrayIsHips) {
  Bytes from = counting(4);
  const DeviceArray<unsigned char> to(4);
  hipMemcpy3DParms copy = {};
  copy.srcPtr = make_hipPitchedPtr(from.data(), 4, 4, 1);
  copy.dstPtr = make_hipPitchedPtr(to.data(), 4, 4, 1);
  copy.extent = make_hipExtent(4, 1, 1);
  copy.kind = hipMemcpyHostToDevice;
  check(hipMemcpy3D(&copy));
  EXPECT_EQ(to.read(), from);
}

TEST_F(Arrays, OneIsCopiedIntoAnother) {
  hipArray_t from = make_array(4, counting(8)), same = make_array(2, Bytes(4));
  check(hipMemcpy2DArrayToArray(same, 1, 0, from, 2, 0, 1, 2, kAny));
  EXPECT_EQ(download(same), (Bytes{0, 2, 0, 6}));
  SKIP_ON_CUDA();
  hipArray_t wider = make_array<int>(1, {0});
  check(hipMemcpy2DArrayToArray(wider, 0, 0, from, 0, 1, 4, 1, kAny));
  EXPECT_EQ(download(wider), counting(4, 4));
}

#if !defined(__HIP_PLATFORM_NVIDIA__)

TEST_F(Arrays, Copies1DRunOnFromRowToRow) {
  hipArray_t array = make_array(3, Bytes(15));
  check(hipMemcpyToArray(array, 2, 0, counting(9, 1).data(), 9, kAny));
  check(hipMemcpyHtoA(array, 0, counting(1, 70).data(), 1));
  EXPECT_EQ(download(array), (Bytes{70, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0}));
  Bytes got(6);
  check(hipMemcpyFromArray(got.data(), array, 1, 1, 4, kAny));
  check(hipMemcpyAtoH(&got[4], array, 1, 2));
  EXPECT_EQ(got, (Bytes{3, 4, 5, 6, 0, 1}));

  const DeviceArray<unsigned char> memory(counting(2, 30));
  check(hipMemcpyHtoAAsync(array, 1, memory.data(), 2, nullptr));
  check(hipMemcpyAtoHAsync(memory.data(), array, 0, 2, nullptr));
  EXPECT_EQ(memory.read(), (Bytes{70, 30}));
}

TEST_F(Arrays, CopiesCrossDevices) {
  int devices = 0;
  check(hipGetDeviceCount(&devices));
  if (devices < 2) GTEST_SKIP() << "this run has one GPU";
  hipArray_t first = make_array(2, counting(4));
  const DeviceArray<unsigned char> on_first(counting(2, 9));
  check(hipSetDevice(1));
  hipArray_t second = make_array(2, Bytes(4));
  check(hipMemcpy2DArrayToArray(second, 0, 0, first, 0, 1, 2, 1, kAny));
  check(hipMemcpy2DToArrayAsync(second, 0, 1, on_first.data(), 2, 2, 1, kAny));
  EXPECT_EQ(sample_as<int>(make_texture(resource_of(second)), 1, 1), 10);
  check(hipSetDevice(0));
  EXPECT_EQ(download(second), (Bytes{2, 3, 9, 10}));

  // The stream is the first device's, and the memory the host's.
  Bytes row = {20, 21};
  check(hipMemcpy2DToArrayAsync(second, 0, 0, row.data(), 2, 2, 1, kAny));
  check(hipMemcpy2DFromArrayAsync(row.data(), 1, second, 0, 0, 1, 2, kAny));
  check(hipDeviceSynchronize());
  EXPECT_EQ(row, (Bytes{20, 9}));
}

TEST_F(Arrays, AResetFreesThemAndNewOnesWork) {
  const auto format = hipCreateChannelDesc<float>();
  hipArray_t forgotten = nullptr;
  check(hipMallocArray(&forgotten, &format, 1));
  upload(forgotten, Bytes(4).data());
  const hipResourceDesc resource = resource_of(forgotten);
  const hipTextureDesc desc = {};
  hipTextureObject_t texture = nullptr;
  check(hipCreateTextureObject(&texture, &resource, &desc, nullptr));
  check(hipDeviceReset());
  EXPECT_STATUS(hipFreeArray(forgotten), hipErrorContextIsDestroyed, "was freed");
  EXPECT_EQ(sample_as<int>(make_texture(resource_of(make_array(2, counting(2, 4)))), 1, 0), 5);
}

TEST_F(Arrays, BadAllocationsAreRefused) {
  const auto floats = channels(4, 32, hipChannelFormatKindFloat),
             three = channels(3, 8, hipChannelFormatKindSigned);
  hipArray_t array = nullptr;
  EXPECT_STATUS(hipMallocArray(&array, &three, 4, 4), hipErrorInvalidValue,
                "hipimage: hipMallocArray: the channels have 8, 8, 8 and 0");
  EXPECT_STATUS(hipMallocArray(nullptr, &floats, 4, 4), hipErrorInvalidValue, "null");
  EXPECT_STATUS(hipMallocArray(&array, nullptr, 4, 4), hipErrorInvalidValue, "null");
  EXPECT_STATUS(hipMallocArray(&array, &floats, 0, 4), hipErrorInvalidValue, "width is 0");
  EXPECT_STATUS(hipMallocArray(&array, &floats, (size_t{1} << 32) + 4), hipErrorInvalidValue,
                "4294967300");
  EXPECT_STATUS(hipMalloc3DArray(&array, &floats, {4, 4, 7}, hipArrayCubemap), hipErrorInvalidValue,
                "depth of 6");
  EXPECT_STATUS(hipMalloc3DArray(&array, &floats, {4, 0, 4}, 0), hipErrorInvalidValue,
                "needs a height");
  EXPECT_STATUS(hipMalloc3DArray(&array, &floats, {8192, 8192, 8192}, 0), hipErrorOutOfMemory,
                "not enough memory");
  EXPECT_EQ(array, nullptr);

  check(hipMallocArray(&array, &floats, 4));
  check(hipFreeArray(array));
  EXPECT_STATUS(hipFreeArray(array), hipErrorContextIsDestroyed, "was freed");
}

TEST_F(Arrays, BadCopiesAreRefusedAndChangeNothing) {
  hipArray_t array = make_array<short>(2, {1, 2, 3, 4});
  Bytes memory(64);
  const void* from = memory.data();
  EXPECT_STATUS(hipMemcpy2DToArray(array, 2, 0, from, 4, 4, 1, kAny), hipErrorInvalidValue,
                "width is 2");
  EXPECT_STATUS(hipMemcpy2DToArray(array, 1, 0, from, 2, 2, 1, kAny), hipErrorInvalidValue,
                "multiples");
  EXPECT_STATUS(hipMemcpy2DToArray(array, 0, 0, from, 2, 4, 2, kAny), hipErrorInvalidPitchValue,
                "pitch is 2");
  EXPECT_STATUS(hipMemcpy2DToArray(array, 0, 0, nullptr, 4, 4, 2, kAny), hipErrorInvalidValue,
                "null");
  EXPECT_STATUS(hipMemcpyToArray(array, 2, 0, from, 8, kAny), hipErrorInvalidValue,
                "within 2 rows");
  hipMemcpy3DParms copy = {};
  copy.dstArray = array;
  EXPECT_STATUS(hipMemcpy3D(&copy), hipErrorInvalidValue, "an array or a pointer");
  EXPECT_EQ(hipMemcpy2DToArray(array, 0, 0, from, 4, 4, 0, kAny), hipSuccess);
  EXPECT_EQ(download(array), (Bytes{1, 0, 2, 0, 3, 0, 4, 0}));
}

TEST_F(Arrays, BadObjectsAreRefused) {
  const auto bytes = resource_of(make_array(1, Bytes(1)));
  const auto levels = resource_of(make_mipmapped(hipCreateChannelDesc<float>(), {4, 4, 0}, 2));
  hipTextureObject_t texture = nullptr;
  const auto create = [&](const hipResourceDesc& resource, const hipTextureDesc& desc,
                          const hipResourceViewDesc* view = nullptr) {
    return hipCreateTextureObject(&texture, &resource, &desc, view);
  };
  hipTextureDesc linear = {};
  linear.filterMode = hipFilterModeLinear;
  hipResourceViewDesc compressed = {};
  compressed.format = hipResViewFormatUnsignedBlockCompressed1;
  EXPECT_STATUS(create(bytes, linear), hipErrorInvalidValue, "hipFilterModePoint");
  EXPECT_STATUS(create(bytes, {}, &compressed), hipErrorInvalidValue, "array of uint2");
  EXPECT_STATUS(create(levels, {}), hipErrorInvalidValue, "normalizedCoords");
  EXPECT_STATUS(create({}, {}), hipErrorInvalidValue, "array is null");
  EXPECT_EQ(texture, nullptr);
  hipSurfaceObject_t surface = nullptr;
  EXPECT_STATUS(hipCreateSurfaceObject(&surface, &levels), hipErrorInvalidValue,
                "hipGetMipmappedArrayLevel");
}

TEST_F(Arrays, AnObjectOutlivesItsArray) {
  const auto format = hipCreateChannelDesc<float>();
  const float texel = 7;
  hipArray_t array = nullptr;
  check(hipMallocArray(&array, &format, 1));
  upload(array, &texel);
  const auto texture = make_texture(resource_of(array));
  check(hipFreeArray(array));
  make_array<float>(1, {9});
  EXPECT_EQ(sample_red(texture, {{}})[0], 7);
}

TEST_F(Arrays, TheLayersOf1DOnesMayBeCopiedAsRows) {
  hipArray_t array = make_array(hipCreateChannelDesc<unsigned char>(), {2, 0, 3}, hipArrayLayered);
  upload(array, Bytes(6).data());
  check(hipMemcpy2DToArray(array, 0, 1, counting(6, 1).data(), 3, 2, 2, kAny));
  EXPECT_EQ(download(array), (Bytes{0, 0, 1, 2, 4, 5}));
}

TEST_F(Arrays, HipimageSeesTheImageBehindAnObject) {
  hipTextureDesc desc = {};
  desc.readMode = hipReadModeNormalizedFloat;
  desc.filterMode = hipFilterModeLinear;
  hipArray_t array = make_array(2, counting(4));
  const auto texture = make_texture(resource_of(array), desc);
  EXPECT_EQ(hipimage::view_of(texture).format(), hipimage::Format::R8Unorm);
  EXPECT_EQ(hipimage::view_of(make_surface(array)).download<unsigned char>(), counting(4));
  EXPECT_EQ(hipimage::sampler_of(texture).desc().filter, hipimage::Filter::Linear);
}

#endif

}  // namespace
