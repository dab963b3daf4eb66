// Surfaces move raw bytes, which copies and textures then see.

#include "fixture.hpp"

namespace {

class Surfaces : public DropIn {
 protected:
  static std::vector<Place> every_place(hipArray_t array, int step) {
    const WholeCopy whole(array);
    std::vector<Place> places;
    for (int z = 0; z < int(whole.size.depth); ++z) {
      for (int y = 0; y < int(whole.size.height); ++y) {
        for (int byte = 0; byte < int(whole.row); byte += step) places.push_back({byte, y, z});
      }
    }
    return places;
  }

  template <class T>
  void check_read(Shape shape, hipArray_t array) {
    const Bytes bytes = random_.bytes(WholeCopy(array).bytes());
    upload(array, bytes.data());
    const auto got = surface_read<T>(shape, make_surface(array), every_place(array, sizeof(T)));
    EXPECT_EQ(bytes_of(got.data(), got.size()), bytes) << int(shape) << __PRETTY_FUNCTION__;
  }

  template <class T>
  void check_write(Shape shape, hipArray_t array) {
    const Bytes bytes = random_.bytes(WholeCopy(array).bytes());
    std::vector<T> values(bytes.size() / sizeof(T));
    std::memcpy(static_cast<void*>(values.data()), bytes.data(), bytes.size());
    surface_write(shape, make_surface(array), every_place(array, sizeof(T)), values);
    EXPECT_EQ(download(array), bytes) << int(shape) << __PRETTY_FUNCTION__;
  }

  template <class T>
  hipArray_t array_of(Shape shape, size_t width = 5) {
    return make_array(hipCreateChannelDesc<T>(), extent_of(shape, width, 3, 2),
                      flags_of(shape) | hipArraySurfaceLoadStore);
  }

  template <class... Types>
  void check_types(Shape shape) {
    ((check_read<Types>(shape, array_of<Types>(shape)),
      check_write<Types>(shape, array_of<Types>(shape))),
     ...);
  }
};

TEST_F(Surfaces, EveryShapeAndSize) {
  for (const Shape shape : kShapes) check_types<unsigned char, short, uchar4, float2, uint4>(shape);
}

TEST_F(Surfaces, AnAccessMayBeOfAnotherSizeThanATexel) {
  SKIP_ON_CUDA();
  check_read<uint4>(Shape::Flat, array_of<unsigned char>(Shape::Flat, 32));
  check_read<short>(Shape::Flats, array_of<float4>(Shape::Flats));
  check_write<uchar4>(Shape::Flat, array_of<unsigned char>(Shape::Flat, 8));
  check_write<uint4>(Shape::Volume, array_of<float2>(Shape::Volume, 4));
}

TEST_F(Surfaces, ARowMayStartAtAnyAddress) {
  SKIP_ON_CUDA();
  for (const size_t width : {5, 6, 7}) {
    hipArray_t array = array_of<unsigned char>(Shape::Flat, width);
    const Bytes bytes = random_.bytes(WholeCopy(array).bytes());
    upload(array, bytes.data());
    for (int y = 0; y < 3; ++y) {
      unsigned expected = 0;
      std::memcpy(&expected, &bytes[y * width], sizeof expected);
      EXPECT_EQ(surface_word(make_surface(array), 0, y), expected) << width << ", row " << y;
    }
  }
}

TEST_F(Surfaces, BoundaryModes) {
  hipArray_t array = make_array<short>(2, {1, 2, 3, 4}, hipArraySurfaceLoadStore);
  const auto surface = make_surface(array);
  const int zero = hipBoundaryModeZero, clamp = hipBoundaryModeClamp, trap = hipBoundaryModeTrap;
  EXPECT_EQ(surface_read<short>(Shape::Flat, surface,
                                {{-2, 0, 0, zero},
                                 {4, 0, 0, zero},
                                 {0, 2, 0, zero},
                                 {-2, 1, 0, clamp},
                                 {4, -1, 0, clamp},
                                 {100, 9, 0, clamp},
                                 {2, 1, 0, trap}}),
            (std::vector<short>{0, 0, 0, 3, 2, 4, 4}));
  surface_write<short>(Shape::Flat, surface, {{4, 0, 0, zero}, {0, -1, 0, zero}, {8, 5, 0, clamp}},
                       {7, 8, 9});
  EXPECT_EQ(download(array), (Bytes{1, 0, 2, 0, 3, 0, 9, 0}));
}

TEST_F(Surfaces, RawWritesToALevelAreReadAsNormalised) {
  const auto whole =
      make_mipmapped(hipCreateChannelDesc<uchar4>(), {4, 4, 0}, 3, hipArraySurfaceLoadStore);
  surface_write<uchar4>(Shape::Flat, make_surface(level_of(whole, 1)), {{4, 1}},
                        {make_uchar4(255, 51, 0, 102)});
  hipTextureDesc desc = {};
  desc.readMode = hipReadModeNormalizedFloat;
  desc.normalizedCoords = 1;
  desc.maxMipmapLevelClamp = 2;
  const Query query = {make_texture(resource_of(whole), desc), 0.75F, 0.75F, 0, 0, 1};
  EXPECT_EQ(sample(Shape::Flat, Form::Lod, {query})[0], (Texel{1, 0.2F, 0, 0.4F}));
}

TEST_F(Surfaces, AnArrayWithoutLayersIsItsOwnFirstOne) {
  SKIP_ON_CUDA();
  hipArray_t array = make_array<short>(2, {1, 2, 3, 4});
  const auto surface = make_surface(array);
  for (const Shape shape : {Shape::Flats, Shape::Cube}) {
    EXPECT_EQ(surface_read<short>(shape, surface, {{2, 1, 0}, {2, 1, 1}}),
              (std::vector<short>{4, 0}));
  }
  const Query query = {make_texture(resource_of(make_array<float>(2, {1, 2, 3, 4}))), 0.5F, 1.5F};
  EXPECT_EQ(sample(Shape::Flats, Form::Plain, {query})[0][0], 3);
}

TEST_F(Surfaces, AKernelTrapsWhereCudaFaults) {
  if (!std::getenv("HIPIMAGE_SIM_GPU")) GTEST_SKIP() << "only the simulator is made to fault";
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  hipArray_t array = make_array<short>(2, {1, 2});
  const auto surface = make_surface(array);
  EXPECT_DEATH(surface_read<short>(Shape::Flat, surface, {{4, 0, 0, hipBoundaryModeTrap}}),
               "trapped");
  // One lane is enough.
  EXPECT_DEATH(surface_read<short>(Shape::Flat, surface, {{0}, {1}, {2}}), "trapped");
  EXPECT_DEATH(sample(Shape::Volume, Form::Plain, {{make_texture(resource_of(array))}}),
               "hipimage simulator");
}

}  // namespace
