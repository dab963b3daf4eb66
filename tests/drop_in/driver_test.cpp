// The driver-style functions. beside_hip/ compares more of them with HIP's own.
#include <type_traits>

#include "fixture.hpp"

namespace {

using Driver = DropIn;

static_assert(std::is_same_v<decltype(&hipMemcpy3DAsync),
                             hipError_t (*)(const hipMemcpy3DParms*, hipStream_t)>);
static_assert(std::is_same_v<decltype(&hipMemcpyParam2DAsync),
                             hipError_t (*)(const hip_Memcpy2D*, hipStream_t)>);

TEST_F(Driver, AnArrayIsFilledReadAndDescribed) {
  const HIP_ARRAY3D_DESCRIPTOR desc = {2, 2, 2, HIP_AD_FORMAT_UNSIGNED_INT8, 1, 0};
  hipArray_t array = nullptr;
  check(hipArray3DCreate(&array, &desc));
  const Bytes texels = counting(18);
  HIP_MEMCPY3D copy = {};
  copy.srcMemoryType = hipMemoryTypeHost;
  copy.srcHost = texels.data();
  copy.srcXInBytes = 1, copy.srcPitch = 3, copy.srcHeight = 3;
  copy.dstMemoryType = hipMemoryTypeArray;
  copy.dstArray = array;
  copy.WidthInBytes = copy.Height = copy.Depth = 2;
  // Through its address, as a table of functions has it.
  const auto queue = &hipDrvMemcpy3DAsync;
  check(queue(&copy, nullptr));
  EXPECT_EQ(download(array), (Bytes{1, 2, 4, 5, 10, 11, 13, 14}));

  HIP_RESOURCE_DESC resource = {}, kept_resource = {};
  resource.res.array.hArray = array;
  HIP_TEXTURE_DESC sampling = {}, kept_sampling = {};
  sampling.flags = HIP_TRSF_NORMALIZED_COORDINATES;
  sampling.addressMode[2] = HIP_TR_ADDRESS_MODE_BORDER;
  sampling.borderColor[0] = 0.5F;
  hipTextureObject_t texture = nullptr;
  check(hipTexObjectCreate(&texture, &resource, &sampling, nullptr));
  const auto read =
      sample(Shape::Volume, Form::Plain, {{texture, 1.75F, 0.25F, 0.75F}, {texture, 0, 0, 2}});
  EXPECT_FLOAT_EQ(read[0][0], 11.0F / 255);
  EXPECT_FLOAT_EQ(read[1][0], 0.5F);
  check(hipTexObjectGetResourceDesc(&kept_resource, texture));
  check(hipTexObjectGetTextureDesc(&kept_sampling, texture));
  EXPECT_EQ(kept_resource.res.array.hArray, array);
  EXPECT_EQ(bytes_of(&kept_sampling), bytes_of(&sampling));
  check(hipTexObjectDestroy(texture));
  check(hipArrayDestroy(array));
}

TEST_F(Driver, AViewTakesOneLevelOfAMipmappedArray) {
  HIP_ARRAY3D_DESCRIPTOR desc = {4, 4, 0, HIP_AD_FORMAT_SIGNED_INT16, 2, 0};
  hipMipmappedArray_t whole = nullptr;
  hipArray_t level = nullptr;
  check(hipMipmappedArrayCreate(&whole, &desc, 3));
  check(hipMipmappedArrayGetLevel(&level, whole, 2));
  const short texel[] = {-5, 6};
  check(hipMemcpyHtoA(level, 0, texel, sizeof texel));
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
  HIP_ARRAY_DESCRIPTOR kept = {};
  check(hipArrayGetDescriptor(&kept, level));
  EXPECT_EQ(std::tuple(kept.Width, kept.Height, kept.Format, kept.NumChannels),
            std::tuple(1U, 1U, desc.Format, 2U));
  EXPECT_EQ(std::tuple(whole->width, whole->max_mipmap_level, whole->format),
            std::tuple(4U, 2U, desc.Format));

  HIP_RESOURCE_DESC resource = {};
  resource.resType = HIP_RESOURCE_TYPE_MIPMAPPED_ARRAY;
  resource.res.mipmap.hMipmappedArray = whole;
  HIP_TEXTURE_DESC sampling = {};
  sampling.flags = HIP_TRSF_READ_AS_INTEGER;
  HIP_RESOURCE_VIEW_DESC view = {}, kept_view = {};
  view.firstMipmapLevel = view.lastMipmapLevel = 2;
  hipTextureObject_t texture = nullptr;
  check(hipTexObjectCreate(&texture, &resource, &sampling, &view));
  EXPECT_EQ(sample_as<int>(texture, 0, 0), -5);
  check(hipTexObjectGetResourceViewDesc(&kept_view, texture));
  EXPECT_EQ(kept_view.lastMipmapLevel, 2U);
  check(hipTexObjectDestroy(texture));
  check(hipMipmappedArrayDestroy(whole));
}

TEST_F(Driver, Copies2DTakeArraysOrNone) {
  const Bytes texels = counting(4, 1);
  const DeviceArray<unsigned char> memory(4);
  hipArray_t array = make_array(2, Bytes(4)), row = make_array(4, Bytes(4));
  hip_Memcpy2D to_device = {};
  to_device.srcMemoryType = hipMemoryTypeHost, to_device.srcHost = texels.data();
  to_device.dstMemoryType = hipMemoryTypeDevice, to_device.dstDevice = memory.data();
  to_device.srcPitch = to_device.dstPitch = to_device.WidthInBytes = to_device.Height = 2;
  check(hipMemcpyParam2D(&to_device));
  hip_Memcpy2D to_array = {};
  to_array.srcMemoryType = hipMemoryTypeDevice, to_array.srcDevice = memory.data();
  to_array.dstMemoryType = hipMemoryTypeArray, to_array.dstArray = array;
  to_array.WidthInBytes = to_array.Height = 2;
  check(hipDrvMemcpy2DUnaligned(&to_array));
  EXPECT_EQ(download(array), texels);

  check(hipMemcpyAtoA(row, 1, array, 0, 2));
  check(hipMemcpyDtoA(row, 3, memory.data() + 3, 1));
  check(hipMemcpyAtoD(memory.data(), row, 0, 4));
  EXPECT_EQ(memory.read(), (Bytes{0, 1, 2, 4}));
  to_array.dstArray = nullptr;
  EXPECT_STATUS(hipMemcpyParam2D(&to_array), hipErrorInvalidValue, "null pointer");
}

TEST_F(Driver, BadFormatsAreRefused) {
  hipArray_t array = nullptr;
  HIP_ARRAY_DESCRIPTOR desc = {4, 4, HIP_AD_FORMAT_FLOAT, 3};
  EXPECT_STATUS(hipArrayCreate(&array, &desc), hipErrorInvalidValue,
                "hipArrayCreate: there are 3 channels");
  desc = {4, 4, hipArray_Format(7), 1};
  EXPECT_STATUS(hipArrayCreate(&array, &desc), hipErrorInvalidValue, "no hipArray_Format");
}

}  // namespace
