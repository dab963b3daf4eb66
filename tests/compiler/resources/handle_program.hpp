// Seeded kernels that pass handles through helpers, loops, branches and structs, each with the
// results that an interpreter gives for it.
#pragma once

#include <string>
#include <vector>

namespace handle_program {

constexpr int kLanes = 4;
constexpr int kImageWidth = 4;
constexpr int kStoredImages = 2;

// Image n is bound to read_image n. The two after the last that can be are in a device array.
constexpr int kMostImages = 13;
constexpr unsigned texel(int image, int x) { return 1000 + 10 * image + x; }

// Sampler n is nearest, and its address mode is Address(n % 3).
struct Program {
  std::string name;
  std::string source;  // needs prelude()
  int read_images = 0;
  int write_images = 0;
  int samplers = 0;
  int uniform = 0;  // argument 0; buffer 0 is the device array, and buffer 1 takes the results
  std::vector<unsigned> results;  // for each lane
};

const char* prelude();
Program generate(unsigned seed);

}  // namespace handle_program
