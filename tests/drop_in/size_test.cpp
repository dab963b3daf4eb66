// The limits that a device reports, textures as large as they allow, and the memory that arrays
// take.
#include <hipimage/interop.hpp>

#include "fixture.hpp"

namespace {

using Sizes = DropIn;

size_t attribute(hipDeviceAttribute_t which) {
  int value = 0;
  check(hipDeviceGetAttribute(&value, which, 0));
  return value;
}

TEST_F(Sizes, EachReportedLimitIsTheLastThatWorks) {
  struct Limit {
    hipDeviceAttribute_t attribute;
    size_t hipExtent::* axis;
    hipExtent extent;
    unsigned flags = 0, levels = 1;
  };
  const Limit limits[] = {
      {hipDeviceAttributeMaxTexture1DWidth, &hipExtent::width, {1, 0, 0}},
      {hipDeviceAttributeMaxTexture1DLayered, &hipExtent::width, {1, 0, 2}, hipArrayLayered},
      {hipDeviceAttributeMaxTexture1DMipmap, &hipExtent::width, {1, 0, 0}, 0, 2},
      {hipDeviceAttributeMaxTexture2DWidth, &hipExtent::width, {1, 2, 0}},
      {hipDeviceAttributeMaxTexture2DHeight, &hipExtent::height, {2, 1, 0}},
      {hipDeviceAttributeMaxTexture2DGather, &hipExtent::width, {1, 2, 0}, hipArrayTextureGather},
      {hipDeviceAttributeMaxTexture2DLayered, &hipExtent::width, {1, 2, 2}, hipArrayLayered},
      {hipDeviceAttributeMaxTexture2DMipmap, &hipExtent::width, {1, 2, 0}, 0, 2},
      {hipDeviceAttributeMaxTexture3DWidth, &hipExtent::width, {1, 2, 2}},
      {hipDeviceAttributeMaxTexture3DHeight, &hipExtent::height, {2, 1, 2}},
      {hipDeviceAttributeMaxTexture3DDepth, &hipExtent::depth, {2, 2, 1}},
      {hipDeviceAttributeMaxSurface1D, &hipExtent::width, {1, 0, 0}, hipArraySurfaceLoadStore},
      {hipDeviceAttributeMaxSurface2D, &hipExtent::width, {1, 2, 0}, hipArraySurfaceLoadStore}};
  const auto format = hipCreateChannelDesc<unsigned char>();
  for (auto [which, axis, extent, flags, levels] : limits) {
    SCOPED_TRACE(int(which));
    extent.*axis = attribute(which);
    const auto whole = make_mipmapped(format, extent, levels, flags);
    const Bytes texels = random_.bytes(WholeCopy(level_of(whole, 0)).bytes());
    upload(level_of(whole, 0), texels.data());
    hipTextureDesc desc = {};
    desc.normalizedCoords = 1;
    desc.readMode = hipReadModeNormalizedFloat;
    std::fill_n(desc.addressMode, 3, hipAddressModeClamp);
    const Shape shape = extent.depth == 0          ? Shape::Flat
                        : flags == hipArrayLayered ? Shape::Flats
                                                   : Shape::Volume;
    const Query last = {make_texture(resource_of(whole), desc), 1, 1, 1, 1};
    EXPECT_FLOAT_EQ(sample(shape, Form::Plain, {last})[0][0], float(texels.back()) / 255);

    ++(extent.*axis);
    hipMipmappedArray_t larger = nullptr;
    const unsigned own_levels = levels, own_flags = flags;
    EXPECT_STATUS(hipMallocMipmappedArray(&larger, &format, extent, own_levels, own_flags),
                  hipErrorInvalidValue, "at most");
  }
}

TEST_F(Sizes, PropertiesAgreeWithAttributes) {
  struct {
    hipDeviceProp_t known;
    char room_for_later_versions[1024];
  } properties = {};
  check(hipGetDeviceProperties(&properties.known, 0));
  EXPECT_EQ(properties.known.maxTexture2D[0], 131072);
  EXPECT_EQ(properties.known.maxTexture2D[1], 65536);
  EXPECT_EQ(size_t(properties.known.maxTexture3D[2]),
            attribute(hipDeviceAttributeMaxTexture3DDepth));
  EXPECT_EQ(properties.known.texturePitchAlignment,
            attribute(hipDeviceAttributeTexturePitchAlignment));
  int value = 0;
  EXPECT_EQ(hipDeviceGetAttribute(&value, hipDeviceAttributeMaxSurface3D, 99),
            hipErrorInvalidDevice);
}

// Far from the origin, a float has fewer bits for the weight than a filter takes.
TEST_F(Sizes, LongAxesAreFilteredAndGatheredRightly) {
  constexpr int kWidth = 131072;
  std::vector<float> texels(2 * kWidth);
  for (float& texel : texels) texel = float(random_.between(0, 255));
  const DeviceArray<float> memory(texels);
  hipResourceDesc rows = {};
  rows.resType = hipResourceTypePitch2D;
  rows.res.pitch2D = {memory.data(), hipCreateChannelDesc<float>(), kWidth, 2,
                      kWidth * sizeof(float)};
  hipTextureDesc desc = {};
  desc.filterMode = hipFilterModeLinear;
  for (const hipResourceDesc& resource : {rows, resource_of(make_array(kWidth, texels))}) {
    const auto nearest = make_texture(resource), linear = make_texture(resource, desc);
    for (int x : {3, 16383, 16384, 40000, kWidth - 2}) {
      const float left = texels[kWidth + x], right = texels[kWidth + x + 1], at = float(x) + 0.75F;
      EXPECT_EQ(sample_red(nearest, {{{}, at, 1.5F}})[0], left) << x;
      EXPECT_EQ(sample_red(linear, {{{}, at, 1.5F}})[0], 0.75F * left + 0.25F * right) << x;
      EXPECT_EQ(sample(Shape::Flat, Form::Gather, {{nearest, at, 1}})[0][1], right) << x;
    }
    EXPECT_THROW(hipimage::view_of(linear), hipimage::Error);
  }
}

TEST_F(Sizes, ThinArraysTakeLittleMoreThanTheirTexels) {
  const auto free_bytes = [] {
    size_t free = 0, total = 0;
    check(hipMemGetInfo(&free, &total));
    return free;
  };
  const std::pair<hipExtent, unsigned> arrays[] = {{{16384, 0, 256}, hipArrayLayered},
                                                   {{2048, 2048, 2}, 0},
                                                   {{4096, 2, 1024}, 0},
                                                   {{2048, 9, 256}, hipArrayLayered}};
  for (const auto& [extent, flags] : arrays) {
    const size_t before = free_bytes(),
                 texels = extent.width * std::max<size_t>(extent.height, 1) * extent.depth;
    make_array(hipCreateChannelDesc<float>(), extent, flags);
    EXPECT_GE(before - free_bytes(), texels * 4);
    EXPECT_LE(before - free_bytes(), texels * 5) << extent.height;
  }
}

}  // namespace
