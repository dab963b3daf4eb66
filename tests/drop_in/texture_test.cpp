// Texel types, descriptions and views, against values worked from CUDA's documentation.

#include <cfloat>

#include "fixture.hpp"
#include "support/checked.hpp"

namespace {

class Textures : public DropIn {
 protected:
  hipTextureObject_t on_linear(void* memory, size_t bytes, const hipChannelFormatDesc& format,
                               const hipTextureDesc& desc = {}) {
    hipResourceDesc resource = {};
    resource.resType = hipResourceTypeLinear;
    resource.res.linear.devPtr = memory;
    resource.res.linear.desc = format;
    resource.res.linear.sizeInBytes = bytes;
    return make_texture(resource, desc);
  }

  template <class T>
  void check_fetch() {
    Bytes bytes = random_.bytes(5 * sizeof(T));
    for (unsigned char& byte : bytes) byte = (byte & 0xbf) | 0x20;  // ordinary floats
    const DeviceArray<unsigned char> memory(bytes);
    const auto texture = on_linear(memory.data(), bytes.size(), hipCreateChannelDesc<T>());
    bytes.resize(6 * sizeof(T));
    EXPECT_EQ(bytes_of(fetch<T>(texture, 6).data(), 6), bytes) << __PRETTY_FUNCTION__;
  }

  template <class... Types>
  void check_fetches() {
    (check_fetch<Types>(), ...);
  }

  static std::vector<Query> along_x(std::initializer_list<float> xs) {
    std::vector<Query> queries;
    for (const float x : xs) queries.push_back({{}, x, 0.5F});
    return queries;
  }
};

using Floats = std::vector<float>;

TEST_F(Textures, FetchGivesEveryTypeAndZeroPastTheEnd) {
  check_fetches<signed char, char1, char2, char4, unsigned char, uchar1, uchar2, uchar4>();
  check_fetches<short, short1, short2, short4, unsigned short, ushort1, ushort2, ushort4>();
  check_fetches<int, int1, int2, int4, unsigned, uint1, uint2, uint4, float, float1, float2,
                float4>();
}

TEST_F(Textures, ChannelsAreDescribedAsInCuda) {
  EXPECT_EQ(hipCreateChannelDesc<signed char>().f, hipChannelFormatKindSigned);
  EXPECT_EQ(hipCreateChannelDesc<uchar2>().f, hipChannelFormatKindUnsigned);
  EXPECT_EQ(hipCreateChannelDescHalf2().y, 16);
  EXPECT_EQ(hipCreateChannelDescHalf4().w, 16);
}

TEST_F(Textures, FetchNormalisesAndIgnoresTheFilter) {
  const DeviceArray<signed char> memory(std::vector<signed char>{-128, -127, 127, 0});
  hipTextureDesc desc = {};
  desc.readMode = hipReadModeNormalizedFloat;
  desc.filterMode = hipFilterModeLinear;
  const auto texture =
      on_linear(memory.data(), 4, channels(1, 8, hipChannelFormatKindSigned), desc);
  EXPECT_EQ(fetch<float>(texture, 4), (Floats{-1, -1, 1, 0}));
}

// The examples of the guide's appendix.
TEST_F(Textures, AZeroedDescriptionClampsAndTakesTheNearest) {
  const auto resource = resource_of(make_array<float>(4, {10, 20, 40, 80}));
  EXPECT_EQ(sample_red(make_texture(resource), along_x({-3, 0, 0.999F, 1, 3.5F, 4, 9})),
            (Floats{10, 10, 10, 20, 80, 80, 80}));
  hipTextureDesc desc = {};
  desc.filterMode = hipFilterModeLinear;
  EXPECT_EQ(sample_red(make_texture(resource, desc), along_x({0, 0.5F, 1, 1.75F, 4})),
            (Floats{10, 10, 15, 25, 80}));
}

TEST_F(Textures, AZeroedDescriptionKeepsToTheFirstLevel) {
  const auto whole = make_mipmapped(hipCreateChannelDesc<float>(), {2, 1, 0}, 2);
  upload(level_of(whole, 0), Floats{1, 1}.data());
  upload(level_of(whole, 1), Floats{5}.data());
  hipTextureDesc desc = {};
  desc.normalizedCoords = 1;
  EXPECT_EQ(sample(Shape::Flat, Form::Lod,
                   {{make_texture(resource_of(whole), desc), 0, 0, 0, 0, 1}})[0][0],
            1);
}

TEST_F(Textures, AnArrayOfOneRowIsBothOneAndTwoDimensional) {
  const auto format = hipCreateChannelDesc<float>();
  for (const size_t height : {0, 1}) {
    hipArray_t array = make_array(format, {3, height, 0});
    check(hipMemcpy2DToArray(array, 0, 0, Floats{1, 2, 3}.data(), 0, 12, 1, hipMemcpyHostToDevice));
    const Query query = {make_texture(resource_of(array)), 1.5F, 0.5F};
    EXPECT_EQ(sample(Shape::Row, Form::Plain, {query})[0][0], 2);
    EXPECT_EQ(sample(Shape::Flat, Form::Plain, {query})[0][0], 2);
  }
}

TEST_F(Textures, LayersAreClamped) {
  hipArray_t array =
      make_array(hipCreateChannelDesc<float>(), {1, 1, 12}, hipArrayLayered | hipArrayCubemap);
  upload(array, Floats{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}.data());
  const auto texture = make_texture(resource_of(array));
  const auto got =
      sample(Shape::Cubes, Form::Plain, {{texture, 0, 1, 0, 1}, {texture, 0, 1, 0, 7}});
  EXPECT_EQ(got[0][0], 8);
  EXPECT_EQ(got[1][0], 8);
}

TEST_F(Textures, IntegersKeepTheirValuesInAnyType) {
  SKIP_IF_CHECKED("floats that are read as integers");
  const auto colours =
      make_texture(resource_of(make_array<uchar4>(1, {make_uchar4(200, 2, 3, 255)})));
  const uchar4 colour = sample_as<uchar4>(colours, 0, 0);
  EXPECT_EQ(bytes_of(&colour), (Bytes{200, 2, 3, 255}));
  EXPECT_EQ(sample_as<int>(colours, 0, 0), 200);
  EXPECT_EQ(sample_as<int>(make_texture(resource_of(make_array<short>(1, {-7}))), 0, 0), -7);
  EXPECT_EQ(sample_as<int>(make_texture(resource_of(make_array<float>(1, {1}))), 0, 0), 0x3f800000);

  const std::vector<short2> pairs = {make_short2(0, -1), make_short2(0, -2), make_short2(0, -3),
                                     make_short2(0, -4)};
  const short4 got = gather_as<short4>(
      make_texture(resource_of(make_array(2, pairs, hipArrayTextureGather))), 1, 1, 1);
  EXPECT_EQ((std::vector<int>{got.x, got.y, got.z, got.w}), (std::vector<int>{-3, -4, -2, -1}));
}

TEST_F(Textures, ABorderMayHaveAnyValue) {
  hipTextureDesc desc = {};
  desc.addressMode[0] = hipAddressModeBorder;
  desc.borderColor[0] = FLT_MAX;
  const auto reals = make_texture(resource_of(make_array<float>(2, {1e30F, -0.5F})), desc);
  EXPECT_EQ(sample_red(reals, along_x({-1, 0, 1, 2})), (Floats{FLT_MAX, 1e30F, -0.5F, FLT_MAX}));

  const int border = -77;
  std::memcpy(desc.borderColor, &border, sizeof border);
  const auto integers = make_texture(resource_of(make_array<int>(1, {1})), desc);
  EXPECT_EQ(sample_as<int>(integers, 0, 0), 1);
  EXPECT_EQ(sample_as<int>(integers, 1, 0), border);
}

TEST_F(Textures, AResourceViewPicksLevelsLayersAndAFormat) {
  const auto whole =
      make_mipmapped(hipCreateChannelDesc<unsigned>(), {2, 2, 3}, 2, hipArrayLayered);
  upload(level_of(whole, 1), Floats{1, 2, 3}.data());
  hipResourceViewDesc view = {};
  view.format = hipResViewFormatFloat1;
  view.width = view.height = 2;
  view.depth = 3;
  view.firstMipmapLevel = view.lastMipmapLevel = view.firstLayer = 1;
  view.lastLayer = 2;
  hipTextureDesc desc = {};
  desc.normalizedCoords = 1;
  const auto texture = make_texture(resource_of(whole), desc, &view);
  const auto got =
      sample(Shape::Flats, Form::Plain, {{texture, 0, 0, 0, 0}, {texture, 0, 0, 0, 1}});
  EXPECT_EQ(got[0][0], 2);
  EXPECT_EQ(got[1][0], 3);
  hipResourceViewDesc kept = {};
  check(hipGetTextureObjectResourceViewDesc(&kept, texture));
  EXPECT_EQ(std::tie(kept.format, kept.firstMipmapLevel, kept.lastLayer),
            std::tie(view.format, view.firstMipmapLevel, view.lastLayer));
}

TEST_F(Textures, AnObjectGivesItsDescriptionsBack) {
  hipArray_t array = make_array<float>(1, {1});
  hipTextureDesc desc = {}, kept = {};
  desc.addressMode[1] = hipAddressModeMirror;
  desc.filterMode = hipFilterModeLinear;
  desc.normalizedCoords = 1;
  const auto texture = make_texture(resource_of(array), desc);
  check(hipGetTextureObjectTextureDesc(&kept, texture));
  EXPECT_EQ(std::tie(kept.addressMode[1], kept.filterMode, kept.normalizedCoords),
            std::tie(desc.addressMode[1], desc.filterMode, desc.normalizedCoords));
  hipResourceDesc resource = {};
  check(hipGetTextureObjectResourceDesc(&resource, texture));
  EXPECT_EQ(resource.resType, hipResourceTypeArray);
  EXPECT_EQ(resource.res.array.array, array);
}

TEST_F(Textures, TheDeviceHasThem) {
  int alignment = 0;
  check(hipDeviceGetAttribute(&alignment, hipDeviceAttributeTexturePitchAlignment, 0));
  // HIP 6 fills more than HIP 5's headers declare.
  std::vector<hipDeviceProp_t> properties(3);
  check(hipGetDeviceProperties(properties.data(), 0));
  EXPECT_GT(alignment, 0);
  EXPECT_EQ(properties[0].texturePitchAlignment, size_t(alignment));
  EXPECT_GE(properties[0].maxTexture2D[1], 16384);
#if !defined(__HIP_PLATFORM_NVIDIA__)
  int supported = 0;
  check(hipDeviceGetAttribute(&supported, hipDeviceAttributeImageSupport, 0));
  EXPECT_EQ(supported, 1);
#endif
}

TEST_F(Textures, HipsOwnPitchedMemoryServes) {
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypePitch2D;
  auto& rows = resource.res.pitch2D;
  rows = {nullptr, hipCreateChannelDesc<float>(), 1, 2, 0};
  check(hipMallocPitch(&rows.devPtr, &rows.pitchInBytes, 4, 2));
  check(hipMemcpy2D(rows.devPtr, rows.pitchInBytes, Floats{3, 4}.data(), 4, 4, 2,
                    hipMemcpyHostToDevice));
  EXPECT_EQ(sample_red(make_texture(resource), {{{}, 0, 1}}), Floats{4});
  check(hipFree(rows.devPtr));
}

}  // namespace
