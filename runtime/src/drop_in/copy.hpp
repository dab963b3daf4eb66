// Copies to, from and between arrays. The pointers tell where memory is, whatever kind is named.
#pragma once

#include <hip/hip_runtime_api.h>

#include <optional>
#include <variant>
#include <vector>

#include "kernels/arguments.hpp"

namespace hipimage::detail::drop_in {

// An array or, if that is null, memory. Here every x and width is in bytes.
struct Side {
  hipArray_const_t array;
  hipPitchedPtr memory;
  hipPos at;
};

inline Side in_array(hipArray_const_t array, hipPos at) { return {array, {}, at}; }
inline Side in_memory(const void* memory, size_t pitch) {
  return {nullptr, {const_cast<void*>(memory), pitch, 0, 0}, {}};
}

struct Copy {
  Side to, from;
  hipExtent size;
};

// A copy without one waits for its end.
using Stream = std::optional<hipStream_t>;

// One side at least is an array.
void run(const Copy& copy, Stream stream = {});

// What a graph does in turn for a copy: HIP's own copies, and runs of our copy kernel.
struct KernelStep {
  int device;
  Job job;
};
using Step = std::variant<hipMemcpy3DParms, KernelStep>;
std::vector<Step> steps_of(const Copy& copy);

}  // namespace hipimage::detail::drop_in
