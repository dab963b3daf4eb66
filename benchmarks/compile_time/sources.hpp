// The HIP sources that are timed. hipcc and hiprtc take the same text.
#pragma once

#include <string>

namespace compile_time {

// Stencils over buffers, with helpers, loops and shared memory.
std::string buffer_kernels(int count);

// Filters that sample one image and write another, through our handles.
std::string image_kernels(int count);

// The same filters through HIP's texture objects and surfaces, for a compiler without our passes.
std::string texture_kernels(int count);

// A chain of this many functions, each of which calls the one before twice, with each kind of
// handle.
std::string image_call_chain(int depth);
std::string texture_call_chain(int depth);

// One stock kernel with this many texture reads, written out.
std::string written_out_reads(int count);

// One kernel with this many image operations: samples, loads of samples, stores and level queries.
std::string one_long_kernel(int operations);

}  // namespace compile_time
