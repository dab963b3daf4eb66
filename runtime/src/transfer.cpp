// Uploads and downloads. Kernels do the tiling, so the host needs no address equations.
#include <hipimage/image_view.hpp>

#include "decoding.hpp"
#include "device.hpp"
#include "fail.hpp"
#include "kernels/launch.hpp"
#include "memory.hpp"
#include "staging.hpp"
#include "surface/shapes.hpp"

namespace hipimage {
namespace detail {
namespace {

enum class Direction { Upload, Download };

class Transfer {
 public:
  Transfer(Direction direction, const View& view, const Region& region, hipStream_t stream)
      : Transfer(direction, view, in_elements({view, box_of(view, region)}), stream) {}

  Transfer(Direction direction, const View& named, const Piece& elements, hipStream_t stream)
      : upload_(direction == Direction::Upload),
        named_(named),
        view_(elements.view),
        box_(elements.box),
        element_bytes_(elements_of(named.surface.desc).bytes_each),
        stream_(stream) {}

  void queue(void* memory, size_t bytes, Pitch pitch) const {
    size_t needed = check_size(bytes, pitch);
    if (memory == nullptr)
      fail("the pointer to ", upload_ ? "upload from" : "download to", " is null");
    int device = view_.surface.device;
    check_stream(stream_, device);

    std::optional<KnownMemory> known = identify(memory, needed);
    size_t alignment = std::min(copy_job_for({view_, box_}).texel_bytes, 4);
    bool aligned = known && (known->address | pitch.row | pitch.slice) % alignment == 0;
    if (known && !known->on_host) {
      if (known->device != device) {
        fail("the memory is on device ", known->device, ", but the image is on device ", device);
      }
      if (!aligned) {
        fail("device memory for ", named_.format,
             " needs an address and pitches that are multiples of ", alignment, ", but they are ",
             memory, ", ", pitch.row, " and ", pitch.slice);
      }
    }
    if (aligned) {
      run_kernel(box_, known->address, pitch);
    } else {
      stage(static_cast<char*>(memory), pitch);
    }
    if (upload_) decode({view_, box_}, stream_);
  }

 private:
  Pitch tight_pitch(const Box& box) const {
    const Elements elements = elements_of(view_, box);
    return {elements.row_bytes(), elements.bytes()};
  }

  // Fills in the pitch, and returns the bytes that the transfer reaches.
  size_t check_size(size_t bytes, Pitch& pitch) const {
    constexpr size_t kMostPitch = size_t{1} << 47;  // keeps the sums below from overflowing
    bool tight = pitch.row == 0 && pitch.slice == 0;
    size_t row = tight_pitch(box_).row;
    if (pitch.row == 0) pitch.row = row;
    if (pitch.row < row || pitch.row > kMostPitch) {
      fail("the row pitch is ", pitch.row, " bytes, but must be from ", row, " to ", kMostPitch);
    }
    size_t slice = (box_.height - 1) * pitch.row + row;
    if (pitch.slice == 0) pitch.slice = pitch.row * box_.height;
    if (box_.depth > 1 && (pitch.slice < slice || pitch.slice > kMostPitch)) {
      fail("the slice pitch is ", pitch.slice, " bytes, but must be from ", slice, " to ",
           kMostPitch);
    }
    size_t needed = (box_.depth - 1) * pitch.slice + slice;
    if (tight ? bytes != needed : bytes < needed) {
      fail("got ", bytes, " bytes, but ", box_.width, 'x', box_.height, 'x', box_.depth,
           is_of_blocks(view_) ? " blocks" : " pixels", " of the image (", describe(named_),
           ") take ", needed, tight ? "" : " at this pitch",
           tight && 4 * bytes == 3 * needed && format_info(named_.format).channels == 4
               ? "; put texels of three channels in an image with Layout::Plain, and convert() that"
               : "");
    }
    return needed;
  }

  void run_kernel(const Box& box, uint64_t address, Pitch pitch) const {
    if (box.depth > 1 && !is_one_place({view_, box})) {
      for (int z = 0; z < box.depth; ++z)
        run_kernel(slice_of(box, z), address + z * pitch.slice, pitch);
      return;
    }
    Place memory = place_of(address, pitch);
    Place image = raw_place_of(view_, box, upload_ ? abi::Kind::WriteImage : abi::Kind::ReadImage);
    Job job = copy_job_for({view_, box});
    job.destination = upload_ ? image : memory;
    job.source = upload_ ? memory : image;
    launch(Builtin::Copy, view_.surface.device, job, stream_);
  }

  // Between host memory and the tightly packed staging buffer.
  void copy_piece(const Box& piece, char* host, Pitch host_pitch, char* buffer) const {
    Pitch tight = tight_pitch(piece);
    hipMemcpyKind kind = upload_ ? hipMemcpyHostToDevice : hipMemcpyDeviceToHost;
    char *to = upload_ ? buffer : host, *from = upload_ ? host : buffer;
    Pitch to_pitch = upload_ ? tight : host_pitch, from_pitch = upload_ ? host_pitch : tight;
    if ((piece.height == 1 || host_pitch.row == tight.row) &&
        (piece.depth == 1 || host_pitch.slice == tight.slice)) {
      check_hip(hipMemcpyAsync(to, from, tight.slice * piece.depth, kind, stream_), "copy texels");
      return;
    }
    for (int z = 0; z < piece.depth; ++z) {
      check_hip(hipMemcpy2DAsync(to + z * to_pitch.slice, to_pitch.row, from + z * from_pitch.slice,
                                 from_pitch.row, tight.row, piece.height, kind, stream_),
                "copy texels");
    }
  }

  void stage(char* host, Pitch pitch) const {
    if (is_capturing(stream_)) {
      fail_with(ErrorKind::Unsupported,
                "a graph cannot hold a transfer of pageable or misaligned host memory; use memory "
                "from hipHostMalloc or hipMalloc");
    }
    const BesideCaptures beside_captures;
    size_t room = Staging::kBufferBytes / element_bytes_;
    int columns = int(std::min<size_t>(box_.width, room));
    int rows = int(std::clamp<size_t>(room / box_.width, 1, box_.height));
    int slices = int(std::clamp<size_t>(room / box_.width / box_.height, 1, box_.depth));

    Staging::of(view_.surface.device)->use(stream_, [&](void* buffer) {
      for (int z = 0; z < box_.depth; z += slices) {
        for (int y = 0; y < box_.height; y += rows) {
          for (int x = 0; x < box_.width; x += columns) {
            Box piece = {box_.x + x,
                         box_.y + y,
                         box_.z + z,
                         std::min(columns, box_.width - x),
                         std::min(rows, box_.height - y),
                         std::min(slices, box_.depth - z),
                         box_.level};
            char* start = host + z * pitch.slice + y * pitch.row + x * element_bytes_;
            if (upload_) copy_piece(piece, start, pitch, static_cast<char*>(buffer));
            run_kernel(piece, reinterpret_cast<uint64_t>(buffer), tight_pitch(piece));
            if (!upload_) copy_piece(piece, start, pitch, static_cast<char*>(buffer));
          }
        }
      }
    });
  }

  bool upload_;
  const View& named_;
  View view_;  // of elements, as is the box
  Box box_;
  size_t element_bytes_;
  hipStream_t stream_;
};

void wait_for_null_stream(int device) {
  OnDevice on_device(device);
  check_hip(hipStreamSynchronize(nullptr), "finish a transfer, or the work before it");
}

}  // namespace
}  // namespace detail

using detail::Direction;

void ImageView::upload_async(const void* source, size_t bytes, hipStream_t stream,
                             const Region& region, Pitch pitch) const {
  detail::Transfer transfer(Direction::Upload, detail::live_view(*this), region, stream);
  detail::OnDevice on_device(device());
  transfer.queue(const_cast<void*>(source), bytes, pitch);
}

void ImageView::download_async(void* destination, size_t bytes, hipStream_t stream,
                               const Region& region, Pitch pitch) const {
  detail::Transfer transfer(Direction::Download, detail::live_view(*this), region, stream);
  detail::OnDevice on_device(device());
  transfer.queue(destination, bytes, pitch);
}

void ImageView::upload(const void* source, size_t bytes, const Region& region, Pitch pitch) const {
  upload_async(source, bytes, nullptr, region, pitch);
  detail::wait_for_null_stream(device());
}

void ImageView::download(void* destination, size_t bytes, const Region& region, Pitch pitch) const {
  download_async(destination, bytes, nullptr, region, pitch);
  detail::wait_for_null_stream(device());
}

}  // namespace hipimage
