#include "drop_in/copy.hpp"

#include <algorithm>
#include <hipimage/operations.hpp>

#include "device.hpp"
#include "drop_in/arrays.hpp"
#include "drop_in/hips_own.hpp"
#include "kernels/launch.hpp"
#include "memory.hpp"

namespace hipimage::detail::drop_in {
namespace {

bool is_empty(hipExtent size) { return size.width == 0 || size.height == 0 || size.depth == 0; }

// A box of an array.
struct Part {
  Part(const Side& side, hipExtent size)
      : array(array_of(side.array)), view(array->view), texel(format_info(view.format()).bytes) {
    hipPos at = side.at;
    if (at.x % texel != 0 || size.width % texel != 0) {
      fail("the copy takes ", size.width, " bytes of a row from byte ", at.x,
           ", but both must be multiples of the array's texels, which have ", texel);
    }
    const bool layered = view.desc().layers > 0;
    // HIP takes the layers of a 1D array for rows.
    rows_are_layers = layered && array->desc.extent.height == 0 && at.z == 0 && size.depth == 1;
    if (rows_are_layers) std::swap(at.y, at.z), std::swap(size.height, size.depth);
    region.x = checked_int(at.x / texel, "x");
    region.y = checked_int(at.y, "y");
    region.width = checked_int(size.width / texel, "the width");
    region.height = checked_int(size.height, "the height");
    (layered ? region.first_layer : region.z) = checked_int(at.z, "z");
    (layered ? region.layers : region.depth) = checked_int(size.depth, "the depth");
    box = box_of(live_view(view), region);
  }

  size_t bytes() const { return view.texel_bytes(region); }
  Pitch pitch_in(Pitch memory) const {
    return rows_are_layers ? Pitch{memory.row, memory.row} : memory;
  }
  Place place(abi::Kind access) const { return raw_place_of(view.detail_view(), box, access); }

  void note_written(Stream stream) const {
    array->block_views->renew({view.detail_view(), box}, stream);
  }

  // Whether one run of the copy kernel moves texels between the two.
  bool suits(const Part& other) const {
    return texel == other.texel && view.device() == other.view.device() &&
           box.depth == other.box.depth;
  }

  std::shared_ptr<Array> array;
  ImageView view;
  size_t texel;
  bool rows_are_layers;
  Region region;
  Box box;
};

// A box of linear memory.
struct Rows {
  Rows(const Side& side, hipExtent size) : size(size) {
    const auto& [array, memory, at] = side;
    if (memory.ptr == nullptr) fail("the pointer to the memory is null");
    // Programs give one row any pitch.
    bool one_row = size.height == 1 && size.depth == 1 && at.y == 0 && at.z == 0;
    pitch.row = one_row ? size.width : memory.pitch;
    if (pitch.row < size.width) {
      throw Refusal(hipErrorInvalidPitchValue, "the pitch is ", memory.pitch,
                    " bytes, but the copy's rows have ", size.width);
    }
    // The slices of a layered 1D array have a ysize of 0 or 1.
    if ((size.depth > 1 || at.z > 0) && std::max<size_t>(memory.ysize, 1) < at.y + size.height) {
      fail("the memory's ysize is ", memory.ysize, ", but the copy needs slices of ",
           at.y + size.height, " rows");
    }
    pitch.slice = pitch.row * std::max(memory.ysize, size.height);
    start = static_cast<char*>(memory.ptr) + at.z * pitch.slice + at.y * pitch.row + at.x;
    known = identify(start, reach());
  }

  size_t reach() const {
    return (size.depth - 1) * pitch.slice + (size.height - 1) * pitch.row + size.width;
  }

  // Nothing for the host's memory.
  std::optional<int> device() const {
    return known && !known->on_host ? std::optional(known->device) : std::nullopt;
  }

  // Whether the copy kernel reaches this memory.
  bool suits(const Part& part) const {
    size_t offsets = reinterpret_cast<uintptr_t>(start) | pitch.row | pitch.slice;
    return known && (known->on_host || known->device == part.view.device()) &&
           offsets % std::min<size_t>(part.texel, 4) == 0;
  }

  hipPitchedPtr pointer() const { return {start, pitch.row, size.width, pitch.slice / pitch.row}; }

  hipExtent size;
  Pitch pitch;
  char* start;
  std::optional<KnownMemory> known;
};

// The way for what an image's own transfers refuse: another device, or an odd address.
class HostBounce {
 public:
  HostBounce(hipExtent size, Stream stream) : bytes_(size.width * size.height * size.depth) {
    check_hip(hipStreamSynchronize(stream.value_or(nullptr)), "finish the work before a copy");
  }

  template <class To, class From>
  void copy(const To& to, const From& from) {
    read(from);
    write(to);
  }

 private:
  void read(const Part& from) { from.view.download(bytes_.data(), bytes_.size(), from.region); }
  void write(const Part& to) const { to.view.upload(bytes_.data(), bytes_.size(), to.region); }
  void read(const Rows& from) { exchange(from, /*reads=*/true); }
  void write(const Rows& to) { exchange(to, /*reads=*/false); }

  void exchange(const Rows& rows, bool reads) {
    const std::optional<int> device = rows.device();
    // HIP 6.3 crashes on a 2D copy of another device's memory.
    OnDevice on_device(device.value_or(current_device()));
    size_t width = rows.size.width, height = rows.size.height;
    for (size_t z = 0; z < rows.size.depth; ++z) {
      char *own = &bytes_[z * width * height], *theirs = rows.start + z * rows.pitch.slice;
      if (device) {
        const size_t pitch = rows.pitch.row;
        check_hip(
            reads ? hipMemcpy2D(own, width, theirs, pitch, width, height, hipMemcpyDeviceToHost)
                  : hipMemcpy2D(theirs, pitch, own, width, width, height, hipMemcpyHostToDevice),
            "copy texels");
        continue;
      }
      for (size_t y = 0; y < height; ++y, own += width, theirs += rows.pitch.row) {
        std::memcpy(reads ? own : theirs, reads ? theirs : own, width);
      }
    }
  }

  std::vector<char> bytes_;
};

bool can_queue(const Part& part, Stream stream) {
  return !stream || part.view.device() == current_device();
}

// An image's own transfers stage the host's memory.
bool can_transfer(const Part& part, const Rows& rows, Stream stream) {
  return (!rows.device() || rows.suits(part)) && can_queue(part, stream);
}

void transfer(const Part& to, const Rows& from, Stream stream) {
  const Pitch pitch = to.pitch_in(from.pitch);
  if (!can_transfer(to, from, stream)) {
    HostBounce(from.size, stream).copy(to, from);
  } else if (stream) {
    to.view.upload_async(from.start, from.reach(), *stream, to.region, pitch);
  } else {
    to.view.upload(from.start, from.reach(), to.region, pitch);
  }
}

void transfer(const Rows& to, const Part& from, Stream stream) {
  const Pitch pitch = from.pitch_in(to.pitch);
  if (!can_transfer(from, to, stream)) {
    HostBounce(to.size, stream).copy(to, from);
  } else if (stream) {
    from.view.download_async(to.start, to.reach(), *stream, from.region, pitch);
  } else {
    from.view.download(to.start, to.reach(), from.region, pitch);
  }
}

void transfer(const Part& to, const Part& from, Stream stream) {
  if (!to.suits(from) || !can_queue(to, stream)) {
    return HostBounce({from.bytes(), 1, 1}, stream).copy(to, from);
  }
  copy(to.view, to.region, from.view, from.region, stream.value_or(nullptr));
  if (stream) return;
  OnDevice on_device(to.view.device());
  check_hip(hipStreamSynchronize(nullptr), "finish a copy");
}

KernelStep kernel_step(const Part& part, const Place& to, const Place& from) {
  Job job = copy_job_for({part.view.detail_view(), part.box});
  job.destination = to;
  job.source = from;
  return {part.view.device(), job};
}

KernelStep step_of(const Part& to, const Part& from) {
  return kernel_step(to, to.place(abi::Kind::WriteImage), from.place(abi::Kind::ReadImage));
}

KernelStep step_of(const Part& to, const Rows& from) {
  return kernel_step(to, to.place(abi::Kind::WriteImage),
                     place_of(from.known.value().address, to.pitch_in(from.pitch)));
}

KernelStep step_of(const Rows& to, const Part& from) {
  return kernel_step(from, place_of(to.known.value().address, from.pitch_in(to.pitch)),
                     from.place(abi::Kind::ReadImage));
}

hipMemcpy3DParms step_of(const Rows& to, const Rows& from) {
  return {nullptr, {}, from.pointer(), nullptr, {}, to.pointer(), to.size, hipMemcpyDefault};
}

// The same box of the array's mirror, so that copies of other boxes may run beside this one.
Rows mirror_of(const Part& part, const Side& side, hipExtent size) {
  return {{nullptr, part.array->mirror(), side.at}, size};
}

}  // namespace

std::vector<Step> steps_of(const Copy& copy) {
  const auto& [to, from, size] = copy;
  if (is_empty(size)) return {};
  if (to.array != nullptr) array_of(to.array)->block_views->allow_graph();
  if (to.array != nullptr && from.array != nullptr) {
    const Part into(to, size), out_of(from, size);
    if (into.suits(out_of)) return {step_of(into, out_of)};
    const Rows near = mirror_of(out_of, from, size), far = mirror_of(into, to, size);
    return {step_of(near, out_of), step_of(far, near), step_of(into, far)};
  }
  if (to.array != nullptr) {
    const Part into(to, size);
    const Rows rows(from, size);
    if (rows.suits(into)) return {step_of(into, rows)};
    const Rows mirror = mirror_of(into, to, size);
    return {step_of(mirror, rows), step_of(into, mirror)};
  }
  const Rows rows(to, size);
  if (from.array == nullptr) return {step_of(rows, Rows(from, size))};
  const Part out_of(from, size);
  if (rows.suits(out_of)) return {step_of(rows, out_of)};
  const Rows mirror = mirror_of(out_of, from, size);
  return {step_of(mirror, out_of), step_of(rows, mirror)};
}

void run(const Copy& copy, Stream stream) {
  const auto& [to, from, size] = copy;
  if (is_empty(size)) return;
  if (stream && is_capturing(*stream)) {
    for (const Step& step : steps_of(copy)) {
      if (const auto* kernel = std::get_if<KernelStep>(&step)) {
        check_stream(*stream, kernel->device);
        launch(Builtin::Copy, kernel->device, kernel->job, *stream);
      } else {
        check_hip(HIPS_OWN(hipMemcpy3DAsync)(&std::get<hipMemcpy3DParms>(step), *stream),
                  "copy texels");
      }
    }
  } else if (from.array == nullptr) {
    const Part into(to, size);
    transfer(into, Rows(from, size), stream);
    into.note_written(stream);
  } else if (const Part out_of(from, size); to.array == nullptr) {
    transfer(Rows(to, size), out_of, stream);
  } else {
    const Part into(to, size);
    transfer(into, out_of, stream);
    into.note_written(stream);
  }
}

}  // namespace hipimage::detail::drop_in
