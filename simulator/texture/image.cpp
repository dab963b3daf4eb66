#include "texture/image.hpp"

#include <cinttypes>

#include "common/defect.hpp"
#include "common/fault.hpp"

namespace hipimage::sim {
namespace {

struct ImageFields {
  BitField format, min_lod, max_mip, width, height, base_level, last_level;
  BitField depth;  // or the last layer
  BitField pitch;  // the same bits and more, in an image that has neither
  BitField base_array, slice_view;
  uint32_t max_extent;
};

// clang-format off
constexpr ImageFields kImageFields[] = {
  // format  min_lod    max_mip   width     height    base_level last_level depth      pitch      base_array slice_view
  {{52, 9}, {40, 12},  {164, 4}, {62, 16}, {78, 16}, {108, 4},  {112, 4},  {128, 13}, {128, 14}, {144, 13}, {160, 1}, 16384},
  {{52, 8}, {187, 12}, {48, 4},  {62, 14}, {78, 14}, {108, 4},  {112, 4},  {128, 13}, {128, 14}, {144, 13}, {160, 1}, 16384},
  {{49, 8}, {186, 13}, {44, 5},  {62, 16}, {78, 16}, {57, 5},   {111, 5},  {128, 14}, {128, 16}, {144, 14}, {164, 1}, 65536},
};
// clang-format on

// The same on every generation.
constexpr BitField kResourceLevel{95, 1};  // gfx10 only
constexpr BitField kSwMode{116, 5};
constexpr BitField kBorderSwizzle{121, 3};
constexpr BitField kType{124, 4};
constexpr BitField kCornerSamples{183, 1};
constexpr BitField kCompression{212, 2};

constexpr uint32_t kFirstImageType = 8;
constexpr uint32_t kLastBorderSwizzle = 5;
constexpr uint32_t kUnorm16 = 7, kSnorm16 = 8;

void check_features(const GpuModel& model, const uint32_t* words) {
  if (kType.read(words) < kFirstImageType) {
    fail("the descriptor's type is %u, which is not that of an image", kType.read(words));
  }
  if (model.generation == Generation::Gfx10 && kResourceLevel.read(words) == 0) {
    fail("the descriptor's resource_level must be 1");
  }
  if (kBorderSwizzle.read(words) > kLastBorderSwizzle) {
    fail("the descriptor's bc_swizzle has the reserved value %u", kBorderSwizzle.read(words));
  }
  if (kCompression.read(words) != 0) fail("compressed images are not simulated");
  if (kCornerSamples.read(words) != 0) fail("corner-sampled images are not simulated");
}

// A multisampled image keeps its sample count where others keep their levels.
void read_levels(const ImageFields& fields, const uint32_t* words, Image& image,
                 SurfaceShape& shape) {
  const uint32_t first = fields.base_level.read(words);
  const uint32_t last = fields.last_level.read(words);
  const uint32_t max_mip = fields.max_mip.read(words);
  if (is_multisampled(image.type)) {
    if (first != 0 || last != max_mip || last < 1 || last > 3) {
      fail(
          "a multisampled image needs base_level 0, and log2 of 2, 4 or 8 samples in both "
          "last_level and max_mip, but they are %u, %u and %u",
          first, last, max_mip);
    }
    shape.samples = image.samples = 1U << last;
    image.levels = 1;
    return;
  }
  if (first > last || last > max_mip || max_mip >= kMaxLevels) {
    fail("the descriptor's base_level %u, last_level %u and max_mip %u are not in order", first,
         last, max_mip);
  }
  shape.levels = max_mip + 1;
  image.first_level = first;
  image.levels = last - first + 1;
  image.least_lod =
      static_cast<float>(fields.min_lod.read(words)) / 256 - static_cast<float>(first);
}

void read_extent(const ImageFields& fields, const uint32_t* words, Image& image,
                 SurfaceShape& shape) {
  const uint32_t width = fields.width.read(words) + 1;
  const uint32_t height = fields.height.read(words) + 1;
  if (std::max(width, height) > fields.max_extent) {
    fail("the image of %u x %u exceeds the limit of %u", width, height, fields.max_extent);
  }
  if ((shape.axes == 1 && height != 1) || (image.type == ImageType::Cube && height != width)) {
    fail("a %s image cannot be %u x %u", name_of(image.type), width, height);
  }
  const bool is_volume = image.type == ImageType::Volume;
  image.depth_shrinks = is_volume && fields.slice_view.read(words) == 0;
  image.first_layer = image.depth_shrinks ? 0 : fields.base_array.read(words);
  uint32_t last_layer = image.first_layer;
  if (is_volume || is_layered(image.type)) {
    last_layer = fields.depth.read(words);
  } else if (const uint32_t pitch = fields.pitch.read(words) + 1;
             pitch > width || (pitch == width && pitch > 1 && height > 1)) {
    // Hardware ignores a pitch that is no more than the width. An equal one is still checked.
    shape.pitch = pitch;
  }
  if (image.first_layer > last_layer) {
    fail("the descriptor's first layer, %u, is after its last, %u", image.first_layer, last_layer);
  }
  shape.extent = image.full_extent = {width, height, last_layer + 1};
}

// The modes that end in Z order a depth buffer's samples.
void check_sample_order(const SurfaceShape& shape, const Format& format) {
  const bool for_depth = shape.generation < Generation::Gfx12 && shape.sw_mode % 4 == 0;
  if (shape.samples > 1 && for_depth && format.channels > 1) {
    fail("a multisampled colour image cannot have sw_mode %u", shape.sw_mode);
  }
}

}  // namespace

const char* name_of(ImageType type) {
  constexpr const char* kNames[] = {"1D",       "2D",       "3D",           "cube",
                                    "1D array", "2D array", "multisampled", "multisampled array"};
  return kNames[static_cast<int>(type)];
}

Image::Image(const GpuModel& model, const uint32_t* words, MemoryView& memory) {
  check_features(model, words);
  const ImageFields& fields = kImageFields[static_cast<int>(model.generation)];
  type = static_cast<ImageType>(kType.read(words) - kFirstImageType);
  uint32_t format = fields.format.read(words);
  if (format == kUnorm16 && has_defect("format")) format = kSnorm16;
  view = {Format::find(model.generation, format), words[3]};
  if (view.format->bytes == 12) fail("the format %s is for buffers", view.format->name.c_str());
  border_swizzle = kBorderSwizzle.read(words);

  SurfaceShape shape{model.generation, kSwMode.read(words), axis_count(type), view.format->bytes};
  read_levels(fields, words, *this, shape);
  read_extent(fields, words, *this, shape);
  if (view.format->is_compressed()) {
    if (shape.axes == 1 || shape.samples > 1 || shape.pitch != 0) {
      fail("the format %s cannot be 1D, multisampled or of its own pitch",
           view.format->name.c_str());
    }
    for (int axis = 0; axis < 2; ++axis) shape.extent[axis] = divide_up(shape.extent[axis], 4);
  }
  layout = SurfaceLayout(shape);
  check_sample_order(shape, *view.format);

  uint64_t address = join(words[0], words[1] & 0xff) << 8;
  if (has_defect("overrun")) address += layout.alignment;
  if (address % layout.alignment != 0) {
    fail("the image's address 0x%" PRIx64 " is not a multiple of %" PRIu64 ", as sw_mode %u needs",
         address, layout.alignment, shape.sw_mode);
  }
  const Span& span = memory.span_around(address);
  if (!span.holds(address, layout.reached_bytes)) {
    fail("the image's %" PRIu64 " bytes at address 0x%" PRIx64
         " reach outside the allocation of "
         "%" PRIu64 " bytes at 0x%" PRIx64,
         layout.reached_bytes, address, span.size, span.begin);
  }
  texels = {span.host, span.at(address)};
  writable = span.writable;
}

void Image::check_writable() const {
  if (view.format->is_compressed())
    fail("hardware cannot write the format %s", view.format->name.c_str());
  if (!writable) fail("the image is in read-only memory");
}

}  // namespace hipimage::sim
