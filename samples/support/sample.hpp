// What the short samples share: their command line, their input, and their verdict.
#pragma once

#include <hip/hip_runtime_api.h>

#include <memory>

#include "picture.hpp"

namespace samples {

struct Arguments {
  std::vector<std::string> files;
  std::string output;
  int size = 512;  // of the pictures that a sample makes up
};

struct Sample {
  const char* about;
  const char* files;  // what they are, or null if it takes none
  int most_files;
  void (*run)(const Arguments&);
};

// The whole of main. It runs the sample on the GPU, or else on the simulator, and prints what it
// throws.
int run_sample(int argc, char** argv, const Sample& sample);

// The user's first picture as a screen shows it, in Rgba8Unorm, or else a test card.
Picture input_picture(const Arguments& arguments);

// What a linear sampler gives at normalised coordinates, repeating or clamping to the edge.
Rgba bilinear(const Picture& picture, float u, float v, bool repeats);
Rgba mix(const Rgba& from, const Rgba& to, float share);

// Writes the picture. Throws if a channel is more than `codes`/255 from the host's.
void write_and_check(const Arguments& arguments, const Picture& picture, float codes,
                     const Painter& reference);

void check(hipError_t status);

template <class T>
std::shared_ptr<T> copy_to_device(const std::vector<T>& items) {
  T* memory = nullptr;
  check(hipMalloc(&memory, items.size() * sizeof(T)));
  std::shared_ptr<T> owner(memory, hipFree);
  check(hipMemcpy(memory, items.data(), items.size() * sizeof(T), hipMemcpyHostToDevice));
  return owner;
}

// Blocks that cover a picture.
inline const dim3 kBlock(16, 16);
inline dim3 grid_over(const Picture& picture) {
  return {(picture.width + kBlock.x - 1) / kBlock.x, (picture.height + kBlock.y - 1) / kBlock.y};
}

}  // namespace samples
