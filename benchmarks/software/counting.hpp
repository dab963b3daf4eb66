// What these programs share: they count instructions on the simulated gfx942, and fail if a
// kernel falls behind its peer.
#pragma once

#include <hipimage/hipimage.hpp>

#include "harness.hpp"

namespace counting {

// Another compiler may save the shortest peers an instruction or two, which is several percent.
constexpr double kMostOverPeer = LLVM_MAJOR == 19 ? 1.1 : 1.15;

struct Counts {
  double instructions, loads, scalar_loads;  // of a wave, which are those of each of its pixels
};

// The same on every run, in all levels. `shape` makes a word of texels from random bits.
hipimage::Image noise(const hipimage::ImageDesc& desc,
                      const std::function<unsigned(unsigned)>& shape);

// Runs one of the program's kernels with a thread for each pixel of `out`, in square blocks.
Counts count(const std::string& kernel, const hipimage::ImageView& out, int block_side,
             const std::function<void(hipimage::Bindings&)>& bind);

struct Contender {
  const char* name;
  Counts counts;
};

// Reports both counts and their ratio, and falls behind if that is over `most`.
void compare(benchmark::State& state, Contender ours, Contender peer, double most = kMostOverPeer);
// Marks the benchmark, and makes the program fail after it has run the rest.
void fall_behind(benchmark::State& state);

// Each program defines these, and main() runs what it registers.
extern const char kCodeFile[];
void register_benchmarks();

}  // namespace counting
