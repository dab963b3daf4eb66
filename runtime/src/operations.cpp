#include <cmath>
#include <limits>

#include <hipimage/operations.hpp>

#include "decoding.hpp"
#include "device.hpp"
#include "fail.hpp"
#include "kernels/launch.hpp"
#include "memory.hpp"
#include "surface/storage.hpp"

namespace hipimage {
namespace detail {
namespace {

constexpr abi::Kind kRead = abi::Kind::ReadImage, kWrite = abi::Kind::WriteImage;

// A job, and what it writes.
struct Step {
  Piece written;
  Job job;
};

void run(Builtin kernel, const Step& step, hipStream_t stream) {
  int device = step.written.view.surface.device;
  check_stream(stream, device);
  OnDevice on_device(device);
  launch(kernel, device, step.job, stream);
  decode(step.written, stream);
}

Box level_box(const View& view, int level) {
  return box_of(view, {0, 0, 0, kAll, kAll, kAll, level});
}

std::string describe(const Box& box) { return text(box.width, 'x', box.height, 'x', box.depth); }

template <class... Reason>
[[noreturn]] void refuse(const char* verb, const View& destination, const View& source,
                         const Reason&... reason) {
  fail("cannot ", verb, " an image (", describe(source), ") into another (", describe(destination),
       "): ", reason...);
}

// Two views of the user's memory can share texels without sharing an address.
std::optional<Extent> bytes_of(const View& view, const Box& box) {
  if (is_compressed(view.surface.desc.format)) return std::nullopt;  // the memory is ours alone
  const std::optional<uint64_t> address = rules_of(view.surface).address_of(view, box);
  if (!address) return std::nullopt;
  const Elements elements = elements_of(view, box);
  Extent extent = extent_of_bytes(*address, elements.row_bytes());
  extent.slices.count = box.depth;
  extent.rows = elements.rows;
  extent.pitch = view.surface.pitch;
  return extent;
}

// The boxes have one size.
bool overlap(const View& a, const Box& in_a, const View& b, const Box& in_b) {
  const std::optional<Extent> of_a = bytes_of(a, in_a), of_b = bytes_of(b, in_b);
  if (of_a && of_b) return overlap(*of_a, *of_b);
  auto near = [](int p, int q, int size) { return std::abs(p - q) < size; };
  return a.surface.address == b.surface.address &&
         a.first_level + in_a.level == b.first_level + in_b.level &&
         near(in_a.x, in_b.x, in_a.width) && near(in_a.y, in_b.y, in_a.height) &&
         near(a.first_slice + in_a.z, b.first_slice + in_b.z, in_a.depth);
}

void check_pair(const char* verb, const View& destination, const Box& to, const View& source,
                const Box& from) {
  if (destination.surface.device != source.surface.device) {
    refuse(verb, destination, source, "they are on devices ", source.surface.device, " and ",
           destination.surface.device, "; download the one and upload the other");
  }
  if (to.width != from.width || to.height != from.height || to.depth != from.depth) {
    refuse(verb, destination, source, "the regions are ", describe(from), " and ", describe(to));
  }
  if (overlap(destination, to, source, from)) {
    refuse(verb, destination, source, "the regions overlap; go through a third image");
  }
}

// Operations on values, unlike raw copies, would be ambiguous under a swizzle.
const View& unswizzled(const ImageView& image, const char* operation) {
  const View& view = live_view(image);
  if (!is_identity(view.swizzle)) fail(operation, " needs a view without a swizzle");
  if (is_compressed(view.format)) {
    fail_with(ErrorKind::Unsupported, operation, " cannot store texels of ", view.format,
              ", since hipimage has no encoder; upload blocks, or write them through a view in ",
              block_format(view.format));
  }
  return view;
}

void plan_copy(const Piece& destination, const Piece& source, std::vector<Step>& steps) {
  const Piece into = in_elements(destination), out_of = in_elements(source);
  check_pair("copy", into.view, into.box, out_of.view, out_of.box);
  const int bytes = format_info(source.view.format).bytes;
  if (format_info(destination.view.format).bytes != bytes) {
    refuse("copy", destination.view, source.view, "their texels have ", bytes, " and ",
           format_info(destination.view.format).bytes, " bytes; convert() changes the format");
  }
  if (into.view.surface.desc.samples != out_of.view.surface.desc.samples) {
    refuse("copy", destination.view, source.view,
           "their sample counts differ; resolve() reduces samples");
  }
  const auto add = [&](const Box& to, const Box& from) {
    Job job = copy_job_for({into.view, to});
    job.destination = raw_place_of(into.view, to, kWrite);
    job.source = raw_place_of(out_of.view, from, kRead);
    steps.push_back({{into.view, to}, job});
  };
  if (is_one_place(into) && is_one_place(out_of)) return add(into.box, out_of.box);
  for (int z = 0; z < into.box.depth; ++z) add(slice_of(into.box, z), slice_of(out_of.box, z));
}

void plan_conversion(const Piece& destination, const Piece& source, std::vector<Step>& steps) {
  const auto& [into, to] = destination;
  const auto& [out_of, from] = source;
  check_pair("convert", into, to, out_of, from);
  if (into.surface.desc.samples != out_of.surface.desc.samples) {
    refuse("convert", into, out_of, "their sample counts differ; resolve() reduces samples");
  }
  Job job = {};
  job.destination = place_of(into, to, kWrite);
  job.source = place_of(out_of, from, kRead);
  job.extent = extent_of(to);
  job.samples = into.surface.desc.samples;
  job.scalar = scalar_of(out_of.format);
  job.stored_scalar = scalar_of(into.format);
  steps.push_back({destination, job});
}

// Copies or converts two regions, or without them every level. All steps are checked before any
// runs, so that an error leaves the destination whole.
void move_texels(Builtin kernel, const View& into, const View& out_of, const Region* to,
                 const Region* from, hipStream_t stream) {
  const bool converts = kernel == Builtin::Convert;
  const char* verb = converts ? "convert" : "copy";
  if (to == nullptr && into.levels != out_of.levels) {
    refuse(verb, into, out_of, "their level counts differ; ", verb, " level() views or regions");
  }
  std::vector<Step> steps;
  for (int level = 0; level < (to != nullptr ? 1 : into.levels); ++level) {
    (converts ? plan_conversion : plan_copy)(
        {into, to != nullptr ? box_of(into, *to) : level_box(into, level)},
        {out_of, from != nullptr ? box_of(out_of, *from) : level_box(out_of, level)}, steps);
  }
  if (converts) {
    check_stream(stream, out_of.surface.device);
    const OnDevice on_device(out_of.surface.device);
    decode_before_reading(out_of, stream);
  }
  for (const Step& step : steps) run(kernel, step, stream);
}

// What a kernel would hold in a register to store `value` in that channel.
abi::u32 register_bits(Format format, int channel, double value) {
  FormatInfo info = format_info(format);
  if (!is_integer(format)) {
    auto single = float(value);
    abi::u32 bits;
    std::memcpy(&bits, &single, sizeof bits);
    return bits;
  }
  if (channel >= info.channels) return 0;
  int64_t range = int64_t{1} << info.bits[channel];
  int64_t least = info.numeric == Numeric::Sint ? -range / 2 : 0, most = least + range - 1;
  if (value != std::floor(value) || value < double(least) || value > double(most)) {
    fail("cannot clear channel ", channel, " of ", format, " to ", value,
         ": it holds whole numbers from ", least, " to ", most);
  }
  return abi::u32(int64_t(value));
}

void clear_box(const View& view, Color color, const Box& box, hipStream_t stream) {
  Job job = {};
  const double values[] = {color.r, color.g, color.b, color.a};
  for (int i = 0; i < 4; ++i) job.color[i] = register_bits(view.format, i, values[i]);
  job.destination = place_of(view, box, kWrite);
  job.extent = extent_of(box);
  job.samples = view.surface.desc.samples;
  run(Builtin::Clear, {{view, box}, job}, stream);
}

}  // namespace
}  // namespace detail

using namespace detail;

void copy(const ImageView& destination, const Region& to, const ImageView& source,
          const Region& from, hipStream_t stream) {
  move_texels(Builtin::Copy, live_view(destination), live_view(source), &to, &from, stream);
}

void copy(const ImageView& destination, const ImageView& source, hipStream_t stream) {
  move_texels(Builtin::Copy, live_view(destination), live_view(source), nullptr, nullptr, stream);
}

void convert(const ImageView& destination, const Region& to, const ImageView& source,
             const Region& from, hipStream_t stream) {
  move_texels(Builtin::Convert, unswizzled(destination, "convert"), live_view(source), &to, &from,
              stream);
}

void convert(const ImageView& destination, const ImageView& source, hipStream_t stream) {
  move_texels(Builtin::Convert, unswizzled(destination, "convert"), live_view(source), nullptr,
              nullptr, stream);
}

void clear(const ImageView& image, Color color, const Region& region, hipStream_t stream) {
  const View& view = unswizzled(image, "clear");
  clear_box(view, color, box_of(view, region), stream);
}

void clear(const ImageView& image, Color color, hipStream_t stream) {
  const View& view = unswizzled(image, "clear");
  for (int level = 0; level < view.levels; ++level) {
    clear_box(view, color, level_box(view, level), stream);
  }
}

void generate_mips(const ImageView& image, hipStream_t stream) {
  const View& view = unswizzled(image, "generate_mips");
  if (is_integer(view.format)) {
    fail("cannot generate the mips of an image (", describe(view),
         "): integers have no average; write its levels with a kernel");
  }
  for (int level = 1; level < view.levels; ++level) {
    Box to = level_box(view, level), from = level_box(view, level - 1);
    Job job = {};
    job.destination = place_of(view, to, kWrite);
    job.source = place_of(view, from, kRead);
    job.extent = extent_of(to);
    job.source_extent = extent_of(from);
    run(Builtin::Downsample, {{view, to}, job}, stream);
  }
}

void resolve(const ImageView& destination, const ImageView& source, Resolve mode,
             hipStream_t stream) {
  const View &into = unswizzled(destination, "resolve"), &out_of = unswizzled(source, "resolve");
  Box to = level_box(into, 0), from = level_box(out_of, 0);
  if (source.samples() == 1 || destination.samples() != 1) {
    refuse("resolve", into, out_of, "the source must be multisampled, and the destination not");
  }
  check_pair("resolve", into, to, out_of, from);
  if (scalar_of(into.format) != scalar_of(out_of.format)) {
    refuse("resolve", into, out_of, "their formats read as different types");
  }
  if (mode < Resolve::Average || mode > Resolve::SampleZero) {
    fail("mode is ", int(mode), ", which is no Resolve");
  }
  if (mode == Resolve::Average && is_integer(out_of.format)) {
    refuse("resolve", into, out_of, "integers have no Average; use Min, Max or SampleZero");
  }
  Job job = {};
  job.destination = place_of(into, to, kWrite);
  // Software writes it as an array, so z slices count as layers.
  job.destination.image.layers = to.depth;
  // One layer is laid out alike whether or not it is called an array.
  View as_array = out_of;
  as_array.shape = detail::abi::Shape::Image2DMSArray;
  as_array.surface.desc.layers = std::max(out_of.surface.desc.layers, 1);
  job.source = place_of(as_array, from, kRead);
  job.extent = extent_of(to);
  job.samples = source.samples();
  job.mode = mode;
  job.scalar = scalar_of(out_of.format);
  job.channels = format_info(into.format).channels;
  run(Builtin::Resolve, {{into, to}, job}, stream);
}

}  // namespace hipimage
