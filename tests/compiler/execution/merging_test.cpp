// Runs seeded random kernels with merging on and off. The results must agree bit for bit, and
// merging must never add to the image instructions that the simulator counts.
//
// FIRST_SEED and SEEDS in the environment choose other cases.

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <hipimage/hipimage.hpp>
#include <numeric>
#include <random>

#include "harness.hpp"
#include "random_kernel.hpp"

namespace {

using namespace hipimage;
using harness::DeviceArray;
using Words = std::vector<unsigned>;

constexpr int kWidth = 64;
constexpr int kHeight = 2;
constexpr unsigned kSeedsPerProgram = 24;

unsigned from_environment(const char* name, unsigned otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoul(text) : otherwise;
}

// The loads that the simulator has counted since the last call.
long new_image_loads() {
  static std::streamoff read_up_to = 0;
  const char* path = std::getenv("HIPIMAGE_SIM_STATS");
  if (path == nullptr) throw std::runtime_error("run this under `hipimage run --sim GPU --stats`");
  std::ifstream file(path);
  file.seekg(read_up_to);
  const std::string text(std::istreambuf_iterator<char>(file), {});
  read_up_to += static_cast<std::streamoff>(text.rfind('\n', text.rfind(']')));
  long loads = 0;
  for (const std::string key : {"\"image_load\":", "\"image_msaa_load\":"}) {
    for (size_t at = text.find(key); at != std::string::npos; at = text.find(key, at + 1)) {
      loads += std::stol(text.substr(at + key.size(), 24));
    }
  }
  return loads;
}

// No word is a NaN as a float or as two halves.
Image random_image(Format format, int layers, int samples) {
  Image image(
      {.format = format, .width = kWidth, .height = kHeight, .layers = layers, .samples = samples});
  std::mt19937 random(samples);
  Words words(image.texel_bytes() / 4);
  for (unsigned& word : words) word = random() & 0x3fff3fff;
  image.upload(words);
  return image;
}

struct Result {
  Words words;  // all that the kernel wrote
  long image_loads;
};

class Frame {
 public:
  explicit Frame(int samples)
      : colour_(random_image(Format::Rgba32Float, 0, samples)),
        layered_(random_image(Format::Rg32Uint, 2, samples)),
        halves_(random_image(Format::Rgba16Float, 0, samples)),
        scratch_(random_image(Format::Rgba32Uint, 0, samples)),
        first_scratch_(scratch_.download<unsigned>()) {}

  Result run(const Kernel& kernel, unsigned flags) const {
    const DeviceArray<unsigned> out(kWidth * kHeight);
    const DeviceArray<unsigned> log(kWidth * kHeight);
    scratch_.upload(first_scratch_);
    Bindings bindings(kernel);
    bindings.read_image(0, colour_).read_image(1, layered_).read_image(2, halves_);
    bindings.read_write_image(0, scratch_)
        .value(4, flags)
        .buffer(0, out.get())
        .buffer(1, log.get());

    new_image_loads();
    kernel.launch(dim3(kHeight), dim3(kWidth), bindings);
    harness::check(hipDeviceSynchronize());
    const long image_loads = new_image_loads();

    Words words = scratch_.download<unsigned>();
    for (const Words& more : {out.read(), log.read()}) {
      words.insert(words.end(), more.begin(), more.end());
    }
    return {words, image_loads};
  }

 private:
  Image colour_;
  Image layered_;
  Image halves_;
  Image scratch_;
  Words first_scratch_;
};

int samples_for(unsigned seed) { return seed % 4 == 0 ? 2 : seed % 4 == 1 ? 8 : 4; }

TEST(Merging, ChangesNoResultAndAddsNoLoad) {
  const unsigned first = from_environment("FIRST_SEED", 0);
  const unsigned end = first + from_environment("SEEDS", 4 * kSeedsPerProgram);
  const Frame frames[] = {Frame(2), Frame(4), Frame(8)};
  unsigned improved = 0;
  for (unsigned start = first; start < end; start += kSeedsPerProgram) {
    const unsigned stop = std::min(end, start + kSeedsPerProgram);
    std::string source = kRandomKernelPreamble;
    for (unsigned seed = start; seed < stop; ++seed) {
      const std::string rest = std::to_string(seed) + "(PARAMETERS) {\n" +
                               random_kernel_body(seed, samples_for(seed)) + "}\n";
      source += "extern \"C\" __global__ void on" + rest;
      source += "extern \"C\" __global__ HIPIMAGE_NO_MERGE void off" + rest;
    }
    const bool wave64 = start / kSeedsPerProgram % 2 == 1;
    const Module module(harness::compile(source, {wave64 ? "-mwavefrontsize64" : "-O3"}));

    for (unsigned seed = start; seed < stop; ++seed) {
      SCOPED_TRACE("seed " + std::to_string(seed) + "\n" +
                   random_kernel_body(seed, samples_for(seed)));
      const Frame& frame = frames[samples_for(seed) / 4];
      bool saved = false;
      for (const unsigned flags : {0U, ~0U, seed * 2654435761U >> 8}) {
        const Result on = frame.run(module.kernel("on" + std::to_string(seed)), flags);
        const Result off = frame.run(module.kernel("off" + std::to_string(seed)), flags);
        EXPECT_TRUE(on.words == off.words) << "flags " << flags;
        EXPECT_LE(on.image_loads, off.image_loads) << "flags " << flags;
        saved |= on.image_loads < off.image_loads;
      }
      improved += saved ? 1 : 0;
    }
  }
  std::cout << "merging saved loads in " << improved << " of " << end - first << " kernels\n";
  hipDeviceProp_t properties;
  harness::check(hipGetDeviceProperties(&properties, 0));
  if (std::string(properties.gcnArchName).rfind("gfx103", 0) == 0) {
    EXPECT_EQ(improved, 0U) << "gfx10.3 has no merging";
  } else {
    EXPECT_GE(improved, (end - first) / 6) << "too little merges for this to test anything";
  }
}

}  // namespace
