// Resource views that read an array's texels as compressed blocks.
#include "fixture.hpp"

namespace {

constexpr Texel kRed = {1, 0, 0, 1}, kBlue = {0, 0, 1, 1};
const uint2 kRedBlock = make_uint2(0xf800, 0), kBlueBlock = make_uint2(0x001f, 0);

hipResourceViewDesc bc1(size_t width, size_t height) {
  hipResourceViewDesc view = {};
  view.format = hipResViewFormatUnsignedBlockCompressed1;
  view.width = width;
  view.height = height;
  return view;
}

Texel texel_of(hipTextureObject_t texture, float x) {
  return sample(Shape::Flat, Form::Plain, {{texture, x, 0.5F}})[0];
}

TEST_F(DropIn, ACompressedViewSeesEveryCopyIntoItsArray) {
  hipArray_t array = make_array(2, std::vector{kRedBlock, kRedBlock});
  const hipResourceViewDesc view = bc1(8, 4);
  hipTextureObject_t texture = make_texture(resource_of(array), {}, &view);
  EXPECT_EQ(texel_of(texture, 4.5F), kRed);
  check(hipMemcpy2DToArray(array, 8, 0, &kBlueBlock, 8, 8, 1, hipMemcpyHostToDevice));
  EXPECT_EQ(texel_of(texture, 3.5F), kRed);
  EXPECT_EQ(texel_of(texture, 4.5F), kBlue);
}

TEST_F(DropIn, ACompressedViewHasLevelsAndLayers) {
  hipMipmappedArray_t array =
      make_mipmapped(hipCreateChannelDesc<uint2>(), {2, 2, 2}, 2, hipArrayLayered);
  upload(level_of(array, 0), std::vector(8, kRedBlock).data());
  upload(level_of(array, 1), std::vector{kRedBlock, kRedBlock}.data());
  hipResourceViewDesc view = bc1(8, 8);
  view.depth = 2;
  view.lastMipmapLevel = view.lastLayer = 1;
  hipTextureDesc desc = {};
  desc.normalizedCoords = 1;
  desc.maxMipmapLevelClamp = 1;
  hipTextureObject_t texture = make_texture(resource_of(array), desc, &view);
  upload(level_of(array, 1), std::vector{kRedBlock, kBlueBlock}.data());
  EXPECT_EQ(sample(Shape::Flats, Form::Lod,
                   {{texture, 0.9F, 0.9F, 0, 1, 0},
                    {texture, 0.9F, 0.9F, 0, 0, 1},
                    {texture, 0.9F, 0.9F, 0, 1, 1}}),
            (std::vector{kRed, kRed, kBlue}));
}

// A GPU without a texture unit must refuse what it would not see.
TEST_F(DropIn, WhatASurfaceWritesIsReadOrRefused) {
  SKIP_ON_CUDA();
  const hipResourceDesc resource =
      resource_of(make_array(1, std::vector{kRedBlock}, hipArraySurfaceLoadStore));
  const hipResourceViewDesc view = bc1(4, 4), too_small = bc1(3, 4);
  const hipTextureDesc desc = {};
  hipTextureObject_t texture = {};
  hipSurfaceObject_t surface = {};
  EXPECT_STATUS(hipCreateTextureObject(&texture, &resource, &desc, &too_small),
                hipErrorInvalidValue, "four times");
  check(hipCreateSurfaceObject(&surface, &resource));
  const hipError_t beside_surface = hipCreateTextureObject(&texture, &resource, &desc, &view);
  EXPECT_EQ(hipGetLastError(), beside_surface);
  surface_write(Shape::Flat, surface, {{}}, std::vector{kBlueBlock});
  check(hipDestroySurfaceObject(surface));
  if (beside_surface != hipSuccess) {
    EXPECT_EQ(beside_surface, hipErrorNotSupported);
    check(hipCreateTextureObject(&texture, &resource, &desc, &view));
    EXPECT_STATUS(hipCreateSurfaceObject(&surface, &resource), hipErrorNotSupported,
                  "destroy the texture");
  }
  EXPECT_EQ(texel_of(texture, 0.5F), kBlue);
  check(hipDestroyTextureObject(texture));
}

}  // namespace
