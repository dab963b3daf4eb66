#include "surface/descriptor.hpp"

#include <hipimage/capabilities.hpp>

#include "fail.hpp"
#include "surface/footprint.hpp"
#include "surface/shapes.hpp"
#include "surface/views.hpp"

namespace hipimage::detail {
namespace {

using abi::Shape;

// Values of the type field. A buffer descriptor has less than k1D in its place.
enum : uint64_t { k1D = 8, k2D, k3D, kCube, k1DArray, k2DArray, kMultisample, kMultisampleArray };

void set(Descriptor& descriptor, BitField field, uint64_t value, const char* name) {
  if (field.width == 0) return;
  if (value >> field.width != 0) {
    fail("the ", name, ", ", value, ", does not fit the descriptor's ", field.width, " bits");
  }
  size_t dword = field.first_bit / 32;
  value <<= field.first_bit % 32;
  descriptor[dword] |= uint32_t(value);
  if (value >> 32 != 0) descriptor[dword + 1] |= value >> 32;
}

uint64_t dst_sel(const View& view) {
  uint64_t bits = 0;
  int shift = 0;
  for (Channel channel : memory_swizzle(view))
    bits |= uint64_t(channel) << std::exchange(shift, shift + 3);
  return bits;
}

// Tells the texture unit where alpha is, so that a border colour lands in the right channels.
uint64_t border_swizzle(Format format) {
  constexpr uint64_t kXyzw = 0, kXwyz = 1, kZyxw = 4;
  FormatInfo info = format_info(format);
  if (info.order == ChannelOrder::Bgra) return kZyxw;
  return info.channels == 1 ? kXwyz : kXyzw;
}

// The type follows the memory, not the view: only array types have a first slice. An instruction
// that gives no slice reads that one.
uint64_t hardware_type(const View& view) {
  const ImageDesc& desc = view.surface.desc;
  bool sliced = desc.layers > 0 || desc.cube;
  if (is_cube(view.shape)) return kCube;
  if (desc.depth > 0) return k3D;
  if (desc.samples > 1) return sliced ? kMultisampleArray : kMultisample;
  if (desc.height > 0) return sliced ? k2DArray : k2D;
  return sliced ? k1DArray : k1D;
}

Descriptor encode_buffer(const View& view) {
  const Surface& surface = view.surface;
  const BufferFields& fields = buffer_fields(surface.generation);
  Descriptor d = {};
  set(d, fields.base_address, surface.address, "address");
  set(d, fields.stride, format_info(view.format).bytes, "texel size");
  set(d, fields.records, surface.desc.width, "width");
  set(d, fields.dst_sel, dst_sel(view), "swizzle");
  set(d, fields.format, hardware_format(surface.generation, view.format), "format");
  set(d, fields.resource_level, 1, "resource level");
  return d;
}

Descriptor encode_image(const View& view) {
  const Surface& surface = view.surface;
  const ImageDesc& desc = surface.desc;
  const ImageFields& fields = image_fields(surface.generation);
  Descriptor d = {};
  set(d, fields.base_address, surface.address >> 8, "address");
  set(d, fields.format, hardware_format(surface.generation, view.format), "format");
  set(d, fields.width_minus_one, desc.width - 1, "last column");
  set(d, fields.height_minus_one, std::max(desc.height, 1) - 1, "last row");
  set(d, fields.dst_sel, dst_sel(view), "swizzle");
  set(d, fields.bc_swizzle, border_swizzle(view.format), "border swizzle");
  set(d, fields.sw_mode, surface.tiling, "tiling");
  set(d, fields.type, hardware_type(view), "type");

  // A multisampled image has no levels, and keeps its sample count in their fields.
  int samples_log2 = log2_of(desc.samples);
  set(d, fields.base_level, view.first_level, "first level");
  set(d, fields.last_level, view.first_level + view.levels - 1 + samples_log2, "last level");
  set(d, fields.max_mip, desc.levels - 1 + samples_log2, "last level");

  if (desc.depth > 0) {
    set(d, fields.last_slice, desc.depth - 1, "last z slice");
  } else if (desc.layers > 0 || desc.cube) {
    set(d, fields.base_array, view.first_slice, "first layer");
    set(d, fields.last_slice, view.first_slice + view.slices - 1, "last layer");
  } else if (surface.tiling == kLinearTiling && desc.height > 0 && !is_compressed(desc.format)) {
    set(d, fields.pitch_minus_one, surface.pitch.row / elements_of(desc).bytes_each - 1,
        "row pitch in texels, less one");
  }

  // As Mesa sets them for an uncompressed image.
  set(d, fields.resource_level, 1, "resource level");
  set(d, fields.perf_mod, 4, "performance mode");
  set(d, fields.max_uncompressed_block, 1, "block size");
  if (view.is_compressed) d[6] |= kGfx12Compression;
  return d;
}

Format decode_format(Generation generation, uint64_t code, uint64_t selection) {
  View view;
  for (Format format : all_formats()) {
    view.format = format;
    if (uint64_t(hardware_format(generation, format)) == code && dst_sel(view) == selection) {
      return format;
    }
  }
  fail_with(ErrorKind::Unsupported, "the object's descriptor has format ", code,
            " and channel selection ", selection, ", which together are no hipimage Format");
}

View decode_buffer(Generation generation, const Descriptor& d, int width) {
  const BufferFields& fields = buffer_fields(generation);
  Format format = decode_format(generation, get(d, fields.format), get(d, fields.dst_sel));
  View view =
      whole({{format, width}, generation, kLinearTiling, 0, get(d, fields.base_address), 0, {}});
  view.shape = Shape::ImageBuffer;
  return view;
}

View decode_image(Generation generation, const Descriptor& d) {
  const ImageFields& fields = image_fields(generation);
  uint64_t type = get(d, fields.type);
  if (type == kCube || type >= kMultisample || get(d, fields.last_level) != 0) {
    fail_with(ErrorKind::Unsupported, "cube, mipmapped and multisampled objects cannot be adopted");
  }
  ImageDesc desc;
  desc.format = decode_format(generation, get(d, fields.format), get(d, fields.dst_sel));
  desc.width = int(get(d, fields.width_minus_one)) + 1;
  if (type != k1D && type != k1DArray) desc.height = int(get(d, fields.height_minus_one)) + 1;
  int slices = int(get(d, fields.last_slice)) + 1;
  if (type == k3D) desc.depth = slices;
  if (type == k1DArray || type == k2DArray) desc.layers = slices;

  Surface surface = {
      desc, generation, int(get(d, fields.sw_mode)), 0, get(d, fields.base_address) << 8, 0, {}};
  if (surface.tiling == kLinearTiling) {
    surface.pitch = footprint(generation, Tiling::Linear, desc).pitch;
    if (uint64_t pitch = get(d, fields.pitch_minus_one); type == k2D && pitch != 0) {
      size_t row = (pitch + 1) * elements_of(desc).bytes_each;
      surface.pitch = {row, row * desc.height};
    }
  }
  return whole(surface);
}

}  // namespace

View decode(Generation generation, const Descriptor& descriptor, int buffer_width) {
  return get(descriptor, image_fields(generation).type) < k1D
             ? decode_buffer(generation, descriptor, buffer_width)
             : decode_image(generation, descriptor);
}

int hardware_format(Generation generation, Format format) {
  static constexpr auto kCodes = [] {
    std::array<std::array<uint8_t, 2>, 256> codes = {};
#define HIPIMAGE_FORMAT(name, number, x, y, z, w, numeric, order, gfx10, gfx11, ...) \
  codes[number] = {gfx10, gfx11};
#include <hipimage/detail/formats.def>
    return codes;
  }();
  return kCodes.at(size_t(format))[generation != Generation::Gfx10_3];
}

std::array<Channel, 4> memory_swizzle(const View& view) {
  FormatInfo info = format_info(view.format);
  auto in_memory = [&](Channel channel) {
    if (channel < Channel::R) return channel;
    int index = int(channel) - int(Channel::R);
    if (index >= info.channels) return channel == Channel::A ? Channel::One : Channel::Zero;
    if (info.order == ChannelOrder::Bgra && index < 3) index = 2 - index;
    return Channel(int(Channel::R) + index);
  };
  const Swizzle& s = view.swizzle;
  return {in_memory(s.r), in_memory(s.g), in_memory(s.b), in_memory(s.a)};
}

Descriptor hardware_descriptor(const View& view) {
  return view.shape == Shape::ImageBuffer ? encode_buffer(view) : encode_image(view);
}

}  // namespace hipimage::detail
