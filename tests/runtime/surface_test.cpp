// What is checked and encoded without a device: descriptions, views and handles.
#include "surface/surface.hpp"

#include <algorithm>
#include <climits>

#include "support/errors.hpp"
#include "surface/descriptor.hpp"
#include "surface/handle.hpp"
#include "surface/storage.hpp"
#include "surface/views.hpp"

namespace hipimage::detail {
namespace {

using abi::Kind;
using abi::Scalar;
using abi::Shape;

constexpr Generation kGfx12 = Generation::Gfx12;
constexpr Format kRgba = Format::Rgba8Unorm;

View view_of(const ImageDesc& desc, Generation generation = kGfx12) {
  return whole(plan_image(generation, desc).surface);
}

abi::ResourceType type(Kind kind, Shape shape, Scalar scalar, unsigned channels,
                       Format format = {}) {
  return {kind, shape, abi::Layout::Native, scalar, channels, unsigned(format)};
}

TEST(ImageDesc, BadValuesAreNamedWithTheirLimits) {
  EXPECT_REFUSED(view_of({kRgba, 0, 4}), "width is 0", "from 1 to 16384");
  EXPECT_REFUSED(view_of({kRgba, -3, 4}), "width is -3");
  EXPECT_REFUSED(view_of({kRgba, 4, -1}), "height is -1", "16384");
  EXPECT_REFUSED(view_of({kRgba, 4, 0, 4}), "height is 0", "3D");
  EXPECT_REFUSED(view_of({kRgba, 4, 4, -2}), "depth is -2");
  EXPECT_REFUSED(view_of({kRgba, 4, 4, 0, -1}), "layers is -1", "8192");
  EXPECT_REFUSED(view_of({kRgba, INT_MAX, INT_MAX, INT_MAX}), "width is 2147483647", "8192");
  EXPECT_REFUSED(view_of({kRgba, 4, 4, 0, INT_MAX, 1, 1, true}), "layers is 2147483647", "1365");
  EXPECT_REFUSED(view_of({kRgba, 4, 4, 2, 2}), "depth is 2", "layers is 2");
  EXPECT_REFUSED(view_of({kRgba, 4, 4, 0, 0, 0}), "levels is 0", "from 1 to 3");
  EXPECT_REFUSED(view_of({kRgba, 7, 4, 0, 0, 4}), "levels is 4", "from 1 to 3");
  EXPECT_REFUSED(view_of({kRgba, 4, 4, 0, 0, 1, 3}), "samples is 3", "1, 2, 4 or 8");
  EXPECT_REFUSED(view_of({kRgba, 4, 4, 0, 0, 1, 16}), "samples is 16");
  EXPECT_REFUSED(view_of({kRgba, 4, 4, 0, 0, 2, 4}), "levels is 2", "must be 1", "multisampled");
  EXPECT_REFUSED(view_of({kRgba, 4, 0, 0, 0, 1, 4}), "samples is 4", "1D");
  EXPECT_REFUSED(view_of({kRgba, 4, 5, 0, 0, 1, 1, true}), "square", "4x5");
  EXPECT_REFUSED(view_of({{}, 4, 4}), "format is Undefined");
  EXPECT_REFUSED(view_of({Format(999), 4, 4}), "format is 999");
}

TEST(ImageDesc, TheLargestOfEachFitsEveryDescriptor) {
  for (Generation generation : {Generation::Gfx10_3, Generation::Gfx11, kGfx12}) {
    Limits most = limits_of(generation);
    const ImageFields& fields = image_fields(generation);
    View array =
        view_of({Format::Rgba32Float, most.size_2d, most.size_2d, 0, most.layers, 15}, generation);
    EXPECT_GT(array.surface.size_bytes, size_t{1} << 45);
    Descriptor last = encode(one_layer(one_level(array, 14), most.layers - 1));
    EXPECT_EQ(get(last, fields.height_minus_one), 16383U);
    EXPECT_EQ(get(last, fields.base_array), 8191U);
    EXPECT_EQ(get(last, fields.base_level), 14U);
    EXPECT_EQ(get(encode(view_of({kRgba, 1, 1, most.size_3d}, generation)), fields.last_slice),
              8191U);
  }
}

TEST(Descriptor, MultisampledImagesKeepTheirCountInTheLevelFields) {
  for (Generation generation : {Generation::Gfx10_3, Generation::Gfx11, kGfx12}) {
    const ImageFields& fields = image_fields(generation);
    Descriptor d = encode(view_of({kRgba, 64, 64, 0, 0, 1, 8}, generation));
    EXPECT_EQ(get(d, fields.type), 14U);
    EXPECT_EQ(get(d, fields.base_level), 0U);
    EXPECT_EQ(get(d, fields.last_level), 3U);
    EXPECT_EQ(get(d, fields.max_mip), 3U);
    EXPECT_EQ(get(d, fields.sw_mode), generation == kGfx12 ? 3U : 27U);
  }
}

TEST(Pitch, AnUnusableOneIsNamedBesideTheNeededOne) {
  EXPECT_REFUSED(plan_pitched(Generation::Gfx11, {kRgba, 70, 9}, {384}), "384", "multiple of 256",
                 "512");
  EXPECT_EQ(plan_pitched(kGfx12, {kRgba, 70, 9}, {384}).surface.pitch.row, 384U);
  EXPECT_REFUSED(plan_pitched(kGfx12, {kRgba, 70, 9}, {}), "280", "multiple of 128", "384");
  EXPECT_REFUSED(plan_pitched(kGfx12, {kRgba, 70, 9}, {256}), "256", "from 384");
  EXPECT_REFUSED(plan_pitched(Generation::Gfx11, {kRgba, 70, 9}, {1 << 17}), "131072", "to 65536");
  EXPECT_REFUSED(plan_pitched(kGfx12, {kRgba, 64, 9, 2}, {512}), "512", "needs 256");
  EXPECT_REFUSED(plan_pitched(kGfx12, {kRgba, 64, 9, 2}, {256, 4096}), "slice pitch is 4096",
                 "2304");
  EXPECT_REFUSED(plan_pitched(kGfx12, {kRgba, 64, 9, 0, 0, 2}, {256}), "one level", "2 levels");
}

TEST(View, RangesAndSwizzlesCompose) {
  View image = view_of({kRgba, 64, 64, 0, 5, 7, 1, true});
  Swizzle rotate = {Channel::G, Channel::B, Channel::A, Channel::One};
  View twice = subview(subview(image, {{}, 1, 5, 1, 4, rotate}), {{}, 2, kAll, 2, kAll, rotate});
  EXPECT_EQ(describe(twice), "8x8 Rgba8Unorm cube, 2 layers, 3 levels");
  EXPECT_EQ(twice.first_slice, 18);
  EXPECT_EQ(memory_swizzle(twice),
            (std::array{Channel::B, Channel::A, Channel::One, Channel::One}));
}

TEST(View, RangesOutsideTheImageAreRefused) {
  View image = view_of({kRgba, 64, 32, 0, 5, 3});
  EXPECT_REFUSED(one_level(image, 3), "level is 3", "0 to 2");
  EXPECT_REFUSED(one_layer(image, -1), "layer is -1", "0 to 4");
  EXPECT_REFUSED(one_layer(one_layer(image, 1), 0), "needs an array");
  EXPECT_REFUSED(subview(image, {{}, 1, 3}), "levels is 3", "1 to 2");
  EXPECT_REFUSED(subview(image, {Format::R8Uint}), "R8Uint has 1", "Rgba8Unorm has 4");
  EXPECT_REFUSED(subview(image, {{}, 0, 1, 0, 1, {Channel(2)}}), "no Channel");
  EXPECT_REFUSED(box_of(image, {30, 0, 0, 3, 1, 1, 1}), "width is 3", "1 to 2");
  EXPECT_REFUSED(box_of(image, {1, 0, 0, INT_MAX - 1}), "width is 2147483646");
  EXPECT_REFUSED(box_of(image, {0, 0, 0, 0}), "width is 0");
  EXPECT_REFUSED(box_of(image, {0, 0, 1}), "z is 1");
}

TEST(Handle, AnIllFittingImageIsRefusedWithBothSides) {
  View color = view_of({kRgba, 8, 4}), depth = view_of({Format::R32Float, 8, 4, 0, 0, 1, 4});
  auto read = [](Shape shape, Scalar scalar, Format format = {}) {
    return type(Kind::ReadImage, shape, scalar, 4, format);
  };
  EXPECT_REFUSED(make_handle(color, read(Shape::Image2DMS, Scalar::Float)), "8x4 Rgba8Unorm",
                 "Image2DMS<float4>");
  EXPECT_REFUSED(make_handle(depth, read(Shape::Image2D, Scalar::Float)), "4 samples",
                 "Image2D<float4>");
  EXPECT_REFUSED(make_handle(color, read(Shape::Image2D, Scalar::Uint)), "Image2D<uint4>",
                 "reads as float4");
  EXPECT_REFUSED(make_handle(color, read(Shape::Image2D, Scalar::Float, Format::Rgba8Srgb)),
                 "Rgba8Unorm", "format::Rgba8Srgb");
  EXPECT_REFUSED(make_handle(color, type(Kind::WriteImage, Shape::Image2D, Scalar::Float, 1)),
                 "Image2D<float, Access::Write>", "needs float4");
  View swizzled = subview(color, {{}, 0, 1, 0, 1, {Channel::G}});
  EXPECT_REFUSED(make_handle(swizzled, type(Kind::WriteImage, Shape::Image2D, Scalar::Float, 4)),
                 "only be read");
  EXPECT_EQ(make_handle(color, type(Kind::ReadImage, Shape::Image2D, Scalar::Half, 1)).width, 8);
}

TEST(Handle, AKernelGetsOnlyTheFormatsOfItsAbiLevel) {
  for (const Format format : formats_where([](Format) { return true; })) {
    const Layout layout = is_three_channel(format) ? Layout::Plain : Layout::Native;
    const View view = view_of({format, 8, 4, 0, 0, 1, 1, false, layout});
    abi::ResourceType any = type(Kind::ReadImage, Shape::Image2D, Scalar::Any, 4);
    any.layout = abi::Layout(layout);
    const int level = FormatTraits::of(view.format).abi_level;
    EXPECT_EQ(level, format <= Format::D32Float ? 1 : 2);
    EXPECT_LE(level, abi::kLevel);
    EXPECT_EQ(make_handle(view, any, level).width, 8);
    EXPECT_REFUSED(make_handle(view, any, level - 1), format_info(view.format).name,
                   "build it again");
  }
}

TEST(Handle, WritersGetNeitherSrgbNorCubeDescriptors) {
  View cube = view_of({Format::Rgba8Srgb, 8, 8, 0, 0, 1, 1, true});
  const ImageFields& fields = image_fields(kGfx12);
  auto descriptor = [&](Kind kind) {
    abi::ImageWords words = make_handle(cube, type(kind, Shape::ImageCube, Scalar::Float, 4));
    EXPECT_EQ(Format(words.format), Format::Rgba8Srgb);
    Descriptor d;
    std::copy_n(words.descriptor, d.size(), d.begin());
    return std::pair(get(d, fields.format), get(d, fields.type));
  };
  EXPECT_EQ(descriptor(Kind::ReadImage), std::pair(66UL, 11UL));
  EXPECT_EQ(descriptor(Kind::WriteImage), std::pair(42UL, 13UL));
}

}  // namespace
}  // namespace hipimage::detail
