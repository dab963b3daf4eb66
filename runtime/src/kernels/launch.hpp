// Launches the runtime's own kernels, which are built ahead for every supported GPU.
#pragma once

#include <hip/hip_runtime_api.h>

#include <hipimage/module.hpp>

#include "kernels/arguments.hpp"
#include "surface/views.hpp"

namespace hipimage::detail {

enum class Builtin { Copy, Clear, Downsample, Resolve, Convert, Decode, Mark };

// The box of a view, as a kernel reads (Kind::ReadImage) or writes it.
Place place_of(const View& view, const Box& box, abi::Kind access);
// The same, with texels as plain integers, so that no bit changes on the way. The view is of
// elements.
Place raw_place_of(View view, const Box& box, abi::Kind access);

inline Place place_of(uint64_t address, Pitch pitch) {
  return {{}, abi::Shape::Absent, {}, address, pitch.row, pitch.slice};
}

inline Triple extent_of(const Box& box) { return {box.width, box.height, box.depth}; }

// Whether one raw place can hold a box of several slices.
bool is_one_place(const Piece& piece);

// A copy of such a box of the view's elements, without its places.
Job copy_job_for(const Piece& piece);

// The device must be current.
void launch(Builtin kernel, int device, const Job& job, hipStream_t stream);

// The same for a graph's node. The kernel's one argument is the job.
struct Launch {
  const Kernel& kernel;
  dim3 grid, block;
};
Launch launch_of(Builtin kernel, int device, const Triple& extent);

}  // namespace hipimage::detail
