// What each access checks when HIPIMAGE_CHECKED is defined. Otherwise nothing here exists.
#pragma once

#include <hipimage/detail/macros.hpp>

#if defined(HIPIMAGE_CHECKED) && HIPIMAGE_DEVICE_PASS

#include <hipimage/detail/checked/dispatch.hpp>
#include <hipimage/detail/checked/report.hpp>
#include <hipimage/detail/operations.hpp>
#include <hipimage/detail/sampler_words.hpp>
#include <hipimage/detail/scalar.hpp>
#include <hipimage/detail/shape.hpp>

#define HIPIMAGE_CHECK_THAT(...) ::hipimage::detail::__VA_ARGS__

namespace hipimage {
namespace detail {
namespace checked {

HIPIMAGE_RARE const char* name_of(u32 format) { return format_info(Format(format)).name; }

HIPIMAGE_RARE const char* name_of(abi::Shape shape) {
  const char* names =
      "no "
      "image\0Image1D\0Image1DArray\0ImageBuffer\0Image2D\0Image2DArray\0Image3D\0ImageCube\0ImageC"
      "ubeArray\0Image2DMS\0Image2DMSArray";
  for (u32 left = shape <= abi::Shape::Image2DMSArray ? u32(shape) : 0; left > 0; ++names)
    left -= *names == 0;
  return names;
}

HIPIMAGE_DEVICE const char* name_of(abi::Scalar scalar) {
  return scalar == abi::Scalar::Int ? "int" : scalar == abi::Scalar::Uint ? "unsigned" : "float";
}

HIPIMAGE_RARE abi::Scalar read_as(u32 format) { return scalar_of(Format(format)); }

template <class T>
HIPIMAGE_DEVICE T now(const T& shared) {
  return __atomic_load_n(&shared, __ATOMIC_RELAXED);
}

// That of the launch, or -1 unless it is known to be another than the ticket's.
HIPIMAGE_DEVICE int other_device(const Ticket& ticket) {
  const u32 count = ticket.device_count;
  if (count == 0) return -1;
  const u64 own = device_mark();
  for (u32 device = 0; device < count; ++device) {
    if (device != ticket.device && reinterpret_cast<const u64*>(ticket.device_marks)[device] == own)
      return int(device);
  }
  return -1;
}

// `noun` is what the kernel holds.
HIPIMAGE_APART void is_alive_here(const char* where, const abi::ImageWords& image,
                                  const char* noun) {
  const auto* ticket = reinterpret_cast<const Ticket*>(ticket_of(image));
  if (ticket == nullptr) return;
  if (now(ticket->is_destroyed) != 0) {
    require_at(where, false, "the image behind the ", noun, " (", image.width, "x", image.height,
               " ", name_of(image.format),
               ") was destroyed. Keep it until its last kernel has run, and make the ", noun,
               " again for a new image.");
  }
  const int device = other_device(*ticket);
  require_at(where, device < 0, "the ", noun, " is of device ", device_of(image),
             ", but the kernel runs on device ", device,
             ". Make an image on each device, and give each kernel its own device's.");
}

// Notes this launch's use of the ticket, and says whether it also makes the opposite use of those
// texels.
HIPIMAGE_RARE bool is_read_and_written(Ticket& own, u64 launch, bool writes) {
  __atomic_store_n(writes ? &own.written_in : &own.read_in, launch, __ATOMIC_SEQ_CST);
  const Ticket* other = &own;
  do {
    const bool meets = (other->levels & own.levels) != 0 && other->first_slice < own.end_slice &&
                       own.first_slice < other->end_slice;
    if (meets &&
        __atomic_load_n(writes ? &other->read_in : &other->written_in, __ATOMIC_SEQ_CST) == launch)
      return true;
    other = reinterpret_cast<const Ticket*>(now(other->next));
  } while (other != &own);
  return false;
}

template <u32 kType>
HIPIMAGE_DEVICE void has_type(const char* where, const abi::ImageWords& image) {
  constexpr abi::ResourceType kUsed = abi::unpack(kType);
  constexpr abi::Scalar kScalar =
      kUsed.scalar == abi::Scalar::Half ? abi::Scalar::Float : kUsed.scalar;
  const abi::ResourceType made = abi::unpack(image.type);
  if (image.type == kType || made.scalar == abi::Scalar::Any) return;
  const char* remedy = ". Declare it alike on the host and in the kernel.";
  if (made.shape != kUsed.shape) {
    require_at(where, false, "the handle is used as an ", name_of(kUsed.shape),
               ", but was made as an ", name_of(made.shape), remedy);
  }
  if (read_as(image.format) != kScalar || (kUsed.format != 0 && kUsed.format != image.format)) {
    require_at(where, false, "the handle reads ",
               kUsed.format != 0 ? name_of(kUsed.format) : name_of(kScalar), ", but its image is ",
               name_of(image.format), ", which reads as ", name_of(read_as(image.format)), remedy);
  }
  require_at(where, made.layout == kUsed.layout, "the handle was made with another Layout", remedy);
  require_at(where, (made.kind == abi::Kind::ReadImage) == (kUsed.kind == abi::Kind::ReadImage),
             "the handle was made with another Access", remedy);
}

template <u32 kType>
HIPIMAGE_APART void is_usable(const char* where, const abi::ImageWords& image, bool writes) {
  require_at(where, image.width != 0, "the handle is null. Give it an image before the launch.");
  has_type<kType>(where, image);
  // CUDA lets one launch read and write different texels of an array, so objects are not asked.
  if (abi::unpack(image.type).scalar == abi::Scalar::Any) return;
  is_alive_here(where, image, "handle");
  auto* ticket = reinterpret_cast<Ticket*>(ticket_of(image));
  if (ticket == nullptr || (!writes && abi::unpack(kType).kind != abi::Kind::ReadImage)) return;
  const u64 launch = launch_mark();
  if (now(writes ? ticket->written_in : ticket->read_in) != launch &&
      is_read_and_written(*ticket, launch, writes)) {
    require_at(
        where, false, "this launch both writes an image (", image.width, "x", image.height, " ",
        name_of(image.format),
        ") and reads it through a Read handle. Write another image, level or layer, or use one "
        "Access::ReadWrite handle.");
  }
}

HIPIMAGE_RARE void count_out_of_range(Ticket& ticket, bool writes, int x, int y, int z,
                                      const char* where) {
  __atomic_fetch_add(writes ? &ticket.writes_out_of_range : &ticket.reads_out_of_range, 1,
                     __ATOMIC_RELAXED);
  if (__atomic_exchange_n(&ticket.counts_out_of_range, 2, __ATOMIC_RELAXED) != 1) return;
  ticket.first_texel[0] = x, ticket.first_texel[1] = y, ticket.first_texel[2] = z;
  for (u32 i = 0; i + 1 < sizeof ticket.first_place && where[i] != 0; ++i)
    ticket.first_place[i] = where[i];
}

// `at` has the coordinates and then the layer.
template <u32 kType>
HIPIMAGE_DEVICE void note_range(const char* where, const abi::ImageWords& image, bool writes,
                                op::Int4 at, int level = 0) {
  using Shape = ShapeOf<kType>;
  auto* ticket = reinterpret_cast<Ticket*>(ticket_of(image));
  const int sizes[] = {image.width, image.height, image.depth};
  bool is_inside = u32(level) < u32(image.levels);
#pragma unroll
  for (int axis = 0; axis < Shape::kAxes; ++axis) {
    is_inside &= u32(at[axis]) < u32(sizes[axis] >> (level & 31)) || at[axis] == 0;
  }
  if (Shape::kIsLayered)
    is_inside &= u32(at[Shape::kAxes % 4]) < u32(image.layers * (Shape::kIsCube ? kCubeFaces : 1));
  if (!is_inside && ticket != nullptr && now(ticket->counts_out_of_range) != 0) {
    count_out_of_range(*ticket, writes, at.x, at.y, at.z, where);
  }
}

// What the checks need of a handle. It travels in registers, so that the handle can stay there too.
struct Facts {
  u32 type, format, swizzle;
  int device, width, height, depth, layers, levels, samples;
};

HIPIMAGE_DEVICE Facts facts_of(const abi::ImageWords& image) {
  return {image.type,   image.format, image.swizzle, image.device, image.width,
          image.height, image.depth,  image.layers,  image.levels, image.samples};
}

HIPIMAGE_DEVICE abi::ImageWords words_with(const Facts& facts) {
  abi::ImageWords image;
  image.type = facts.type, image.format = facts.format, image.swizzle = facts.swizzle;
  image.device = facts.device, image.width = facts.width, image.height = facts.height;
  image.depth = facts.depth, image.layers = facts.layers, image.levels = facts.levels;
  image.samples = facts.samples;
  return image;
}

// A load, a store or an atomic. An Image2DMS has its sample where others have their layer.
template <u32 kType>
HIPIMAGE_APART void check_texel(const char* where, Facts facts, bool writes, op::Int4 at, int level,
                                int first, int second) {
  const abi::ImageWords image = words_with(facts);
  using Shape = ShapeOf<kType>;
  is_usable<kType>(where, image, writes);
  const int sample = Shape::kIsLayered ? second : first;
  require_at(where, !Shape::kIsMultisampled || u32(sample) < u32(image.samples),
             "the sample index is ", sample, ", but the image has ", image.samples,
             " samples. Keep it from 0 to samples() - 1.");
  if (Shape::kIsLayered) at[Shape::kAxes % 4] = first;
  note_range<kType>(where, image, writes, at, level);
}

template <u32 kType>
HIPIMAGE_DEVICE void texel_access(const abi::ImageWords& image, bool writes, op::Int4 at, int level,
                                  int first = 0, int second = 0) {
  check_texel<kType>(place(), facts_of(image), writes, at, level, first, second);
}

HIPIMAGE_DEVICE void has_atomic_format(const abi::ImageWords& image, Format needed) {
  if (Format(image.format) == needed) return;
  require(false, "this atomic needs ", name_of(u32(needed)), ", but the image is ",
          name_of(image.format), ". Make the image in that format, or take a view in it.");
}

// kMode is an op::SampleMode.
template <u32 kType, u32 kMode>
HIPIMAGE_APART void check_filtered(const char* where, Facts facts, abi::SamplerWords sampler) {
  const abi::ImageWords image = words_with(facts);
  namespace field = sampler_words;
  is_usable<kType>(where, image, false);
  const bool is_normalized = field::unnormalized().get(sampler) == 0;
  bool is_made = (sampler.words[0] | sampler.words[1] | sampler.words[2]) != 0 &&
                 sampler.words[4] <= 1 && field::reduction().get(sampler) < 3 &&
                 field::border().get(sampler) < 3 &&
                 field::mag_filter().get(sampler) == field::min_filter().get(sampler);
#pragma unroll
  for (int axis = 0; axis < 3; ++axis) {
    const u32 modes = is_normalized ? 0x4f : 0x44;  // a bit for each Address that it can have
    is_made &= (modes >> field::address(axis).get(sampler) & 1) != 0;
  }
  require_at(where, is_made,
             "the Sampler is invalid: no SamplerDesc gives its bytes, which may be zeroed or "
             "overwritten. Make it with Sampler(desc), and copy all 24 bytes.");
  require_at(
      where, (kMode & op::kCompare) == 0 || field::has_compare().get(sampler) != 0,
      "the Sampler is used to compare, but has no compare operation. Set SamplerDesc::compare.");
  require_at(where, !ShapeOf<kType>::kIsCube || is_normalized,
             "the Sampler has normalized = false, but a cube takes directions. Leave it true.");
  if (abi::is_integer(abi::unpack(kType).scalar) && (kMode & op::kGather) == 0 &&
      field::blends(sampler) && field::reduction().get(sampler) == 0) {
    require_at(where, false,
               "the Sampler has a linear or anisotropic filter, but the image's format, ",
               name_of(image.format),
               ", holds integers. Use Filter::Nearest, or a Unorm or Float format.");
  }
}

template <u32 kType, u32 kMode>
HIPIMAGE_DEVICE void filtered_access(const abi::ImageWords& image,
                                     const abi::SamplerWords& sampler) {
  check_filtered<kType, kMode>(place(), facts_of(image), sampler);
}

}  // namespace checked
}  // namespace detail
}  // namespace hipimage

#else
#define HIPIMAGE_CHECK_THAT(...) (void)0
#endif
