// Beside HIP's own arrays, textures and surfaces.
#include "fixture.hpp"

namespace hipimage {
namespace {

Four stock(const char* name, hipTextureObject_t texture, Four at) {
  Kernel kernel = test_kernel(name);
  Bindings bindings(kernel);
  DeviceArray<Four> out(1);
  kernel.launch(1, 1, bindings.value(0, texture).value(1, at).value(2, out.data()));
  return out.read()[0];
}

hipTextureObject_t make_texture(const hipResourceDesc& resource, hipTextureFilterMode filter) {
  hipTextureDesc desc = {};
  desc.addressMode[0] = desc.addressMode[1] = desc.addressMode[2] = hipAddressModeClamp;
  desc.filterMode = filter;
  hipTextureObject_t texture = nullptr;
  check(hipCreateTextureObject(&texture, &resource, &desc, nullptr));
  return texture;
}

class StockArray : public testing::Test {
 protected:
  static constexpr int kWidth = 150, kHeight = 70, kRowBytes = kWidth * 16;

  StockArray() {
    hipChannelFormatDesc channels = hipCreateChannelDesc<float4>();
    check(hipMallocArray(&array, &channels, kWidth, kHeight, hipArrayDefault));
    check(hipMemcpy2DToArray(array, 0, 0, texels.data(), kRowBytes, kRowBytes, kHeight,
                             hipMemcpyHostToDevice));
    resource.resType = hipResourceTypeArray;
    resource.res.array.array = array;
  }
  ~StockArray() override { (void)hipFreeArray(array); }

  Floats read_back() const {
    Floats result(texels.size());
    check(hipMemcpy2DFromArray(result.data(), kRowBytes, array, 0, 0, kRowBytes, kHeight,
                               hipMemcpyDeviceToHost));
    return result;
  }

  Floats texels = counting<float>(kWidth * kHeight * 4);
  hipArray_t array = nullptr;
  hipResourceDesc resource = {};
};

TEST_F(StockArray, SurvivesACopyInAndOut) { EXPECT_EQ(read_back(), texels); }

TEST_F(StockArray, ItsTextureObjectIsAdoptedWithItsSampler) {
  hipTextureObject_t texture = make_texture(resource, hipFilterModeLinear);
  ImageView view = view_of(texture);
  SamplerDesc sampler = sampler_of(texture).desc();
  EXPECT_EQ(view.format(), Format::Rgba32Float);
  EXPECT_EQ(view.download<float>(), texels);
  EXPECT_EQ(sampler.filter, Filter::Linear);
  EXPECT_FALSE(sampler.normalized);
  Four at = {140.25F, 33.75F};
  EXPECT_EQ(sample("sample_2d", view, sampler, at), stock("stock_tex2d", texture, at));
  EXPECT_EQ(sample("sample_2d", view, sampler, at)[0], 4 * (139.75F + 33.25F * kWidth));
  check(hipDestroyTextureObject(texture));
}

TEST_F(StockArray, ItsSurfaceObjectIsAdoptedAndWritten) {
  hipSurfaceObject_t surface = nullptr;
  check(hipCreateSurfaceObject(&surface, &resource));
  clear(view_of(surface), {-1, 1, 2, 3}, Region{0, 0, 0, 1, 1});
  texels[0] = -1;
  EXPECT_EQ(read_back(), texels);
  check(hipDestroySurfaceObject(surface));
}

TEST(Adoption, TakesPitchedAndLinearTextures) {
  DeviceArray<float> memory(counting<float>(512));
  hipResourceDesc pitched = {}, linear = {};
  pitched.resType = hipResourceTypePitch2D;
  pitched.res.pitch2D = {memory.data(), hipCreateChannelDesc<float>(), 100, 4, 512};
  linear.resType = hipResourceTypeLinear;
  linear.res.linear = {memory.data(), hipCreateChannelDesc<float>(), 400};
  hipTextureObject_t textures[] = {make_texture(pitched, hipFilterModePoint),
                                   make_texture(linear, hipFilterModePoint)};
  EXPECT_EQ(load("load_2d", view_of(textures[0]), {5, 3})[0], 389);
  EXPECT_EQ(view_of(textures[1]).width(), 100);
  EXPECT_EQ(load("load_buffer", view_of(textures[1]), {99})[0], 99);
  for (hipTextureObject_t texture : textures) check(hipDestroyTextureObject(texture));
  EXPECT_REFUSED(view_of(hipTextureObject_t{}), "no texture or surface object");
}

TEST(TextureObject, HandsImagesToStockKernels) {
  const Format f = Format::R32Float;
  const Sampler linear({.filter = Filter::Linear, .normalized = false});
  Image row = image_of({f, 4}, Floats{0, 10, 20, 30}),
        volume = image_of({f, 2, 2, 2}, counting<float>(8));
  DeviceArray<float> memory(counting<float>(9));
  EXPECT_EQ(stock("stock_tex1d", TextureObject(row, linear), {1.75F})[0], 12.5F);
  EXPECT_EQ(stock("stock_tex3d", TextureObject(volume, linear), {1, 1, 1})[0], 3.5F);
  EXPECT_EQ(
      stock("stock_tex1d_fetch", TextureObject(ImageView::buffer(f, memory.data(), 9)), {7})[0], 7);

  Image odd = image_of({f, 41, 3}, counting<float>(123));
  TextureObject nearest(odd);
  for (int x = 0; x < 41; ++x)
    EXPECT_EQ(stock("stock_tex2d", nearest, {(float(x) + 0.5F) / 41, 0.9F})[0], 82 + x);
}

TEST(TextureObject, RefusesWhatHipsTexturesCannotDo) {
  EXPECT_REFUSED(TextureObject(Image({Format::R32Float, 4, 4, 0, 0, 1, 4})), "4 samples");
  EXPECT_REFUSED(TextureObject(Image({Format::R32Float, 4, 4, 0, 0, 2}).level(1)), "from level 1");
  EXPECT_REFUSED(TextureObject(Image({Format::R8Uint, 4, 4}), Sampler({Filter::Linear})), "R8Uint");
}

}  // namespace
}  // namespace hipimage
