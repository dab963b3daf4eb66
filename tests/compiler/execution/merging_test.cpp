// Runs seeded random kernels with merging on and off. The results must agree bit for bit, and
// merging must never add to the loads that the simulator counts, spill, or lower the occupancy.
//
// FIRST_SEED and SEEDS in the environment choose other cases.

#include <gtest/gtest.h>

#include <cstdlib>
#include <hipimage/hipimage.hpp>
#include <numeric>

#include "harness.hpp"
#include "random_kernel.hpp"
#include "simulation.hpp"
#include "support/checked.hpp"
#include "support/occupancy.hpp"
#include "test_images.hpp"

namespace {

using namespace hipimage;
using testing_support::DeviceArray;
using testing_support::Occupancy;
using Words = std::vector<unsigned>;
using Seeds = std::vector<unsigned>;

constexpr int kWidth = 64;
constexpr int kHeight = 2;

// The texel types of the handles colour, layered, halves and scratch, and their images' formats.
struct Texels {
  const char* types[4];
  Format formats[4];
};

constexpr Texels kTextureUnitTexels = {
    {"format::Rgba32Float", "format::Rg32Uint", "Half4", "uint4"},
    {Format::Rgba32Float, Format::Rg32Uint, Format::Rgba16Float, Format::Rgba32Uint}};

// Texels of every size. A value type gets formats that are common, and ones that are not.
constexpr Texels kSoftwareTexels[] = {
    {{"format::Rgba8Unorm", "format::Rg8Uint", "format::Rgba16Float", "format::Rgba8Uint"},
     {Format::Rgba8Unorm, Format::Rg8Uint, Format::Rgba16Float, Format::Rgba8Uint}},
    {{"format::Rgba32Float", "uint2", "format::Rgb10A2Unorm", "format::Rgba16Uint"},
     {Format::Rgba32Float, Format::R8Uint, Format::Rgb10A2Unorm, Format::Rgba16Uint}},
    {{"format::Bgra8Unorm", "format::Rg32Uint", "Half4", "uint4"},
     {Format::Bgra8Unorm, Format::Rg32Uint, Format::Rgba16Float, Format::Rgba8Uint}}};

// What a batch of kernels reads.
struct Images {
  Texels texels;
  Layout layout;
  bool in_software;

  std::string declarations() const {
    const std::string rest = layout == Layout::Plain ? ", Layout::Plain>;\n" : ">;\n";
    return std::string("#define HIPIMAGE_MERGE_ON_GFX11_0\n#include <hipimage/device.hpp>\n") +
           (in_software ? "#define bare(image, x, y, sample) image.load({x, y}, sample)\n"
                        : "#include \"bare_load.hpp\"\n") +
           "#include \"random_kernel_support.hpp\"\nusing namespace hipimage;\n" +
           "using Colour = Image2DMS<" + texels.types[0] + ", Access::Read" + rest +
           "using Layered = Image2DMSArray<" + texels.types[1] + ", Access::Read" + rest +
           "using Halves = Image2DMS<" + texels.types[2] + ", Access::Read" + rest +
           "using Scratch = Image2DMS<" + texels.types[3] + ", Access::ReadWrite" + rest;
  }
};

constexpr Images kTextureUnitImages = {kTextureUnitTexels, Layout::Native, false};

unsigned from_environment(const char* name, unsigned otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoul(text) : otherwise;
}

Seeds seeds_between(unsigned first, unsigned end) {
  Seeds seeds(end - first);
  std::iota(seeds.begin(), seeds.end(), first);
  return seeds;
}

// Each seed's kernel, as on<seed> and off<seed>.
Module build(const Seeds& seeds, const Images& images, int wave_size) {
  std::string source = images.declarations();
  for (const unsigned seed : seeds) {
    source += random_kernel(seed, "void on") + random_kernel(seed, "HIPIMAGE_NO_MERGE void off");
  }
  return Module(harness::compile(
      source, {"-I" SOURCE_FOLDER, wave_size == 64 ? "-mwavefrontsize64" : "-O3"}));
}

Image random_image(Format format, int layers, int samples, Layout layout) {
  return harness::random_image({.format = format,
                                .width = kWidth,
                                .height = kHeight,
                                .layers = layers,
                                .samples = samples,
                                .layout = layout});
}

struct Result {
  Words buffers;
  Words texels;
  uint64_t loads;
  Occupancy occupancy;

  bool has_the_bits_of(const Result& other) const {
    return buffers == other.buffers && texels == other.texels;
  }
};

class Frame {
 public:
  Frame(const Images& images, int samples)
      : colour_(random_image(images.texels.formats[0], 0, samples, images.layout)),
        layered_(random_image(images.texels.formats[1], 2, samples, images.layout)),
        halves_(random_image(images.texels.formats[2], 0, samples, images.layout)),
        scratch_(random_image(images.texels.formats[3], 0, samples, images.layout)),
        in_software_(images.in_software),
        first_texels_(scratch_.download<unsigned>()) {}

  // Stock LLVM's code has no binding table, and needs its handles by position.
  Result run(const Kernel& kernel, unsigned flags, bool by_position) {
    buffers_.write(Words(2 * kLanes));
    Bindings bindings(kernel);
    if (by_position) {
      bindings.value(0, Image2DMS<float4>(colour_))
          .value(1, Image2DMSArray<uint2>(layered_))
          .value(2, Image2DMS<Half4>(halves_))
          .value(3, Image2DMS<uint4, Access::ReadWrite>(scratch_));
    } else {
      bindings.read_image(0, colour_).read_image(1, layered_).read_image(2, halves_);
      bindings.read_write_image(0, scratch_);
    }
    bindings.value(4, flags).value(5, buffers_.data()).value(6, buffers_.data() + kLanes);
    kernel.launch(dim3(kHeight), dim3(kWidth), bindings);
    testing_support::check(hipDeviceSynchronize());
    const samples::Dispatch dispatch = samples::last_dispatch();

    Result result{buffers_.read(), first_texels_,
                  in_software_ ? dispatch.count("global_load")
                               : dispatch.count("image_load") + dispatch.count("image_msaa_load"),
                  Occupancy(kernel.function(), samples::simulated_gpu(), dispatch.wave_size)};
    if (in_software_ || dispatch.count("image_store") != 0) {
      result.texels = scratch_.download<unsigned>();
      scratch_.upload(first_texels_);
    }
    return result;
  }

 private:
  static constexpr size_t kLanes = size_t{kWidth} * kHeight;

  Image colour_;
  Image layered_;
  Image halves_;
  Image scratch_;
  bool in_software_;
  Words first_texels_;
  DeviceArray<unsigned> buffers_{2 * kLanes};
};

class Comparison {
 public:
  explicit Comparison(const Images& images)
      : images_(images), frames_{{images, 2}, {images, 4}, {images, 8}} {}

  // Calls `compare` with the results of the seed's two kernels, for several paths through them.
  template <class Compare>
  void run(unsigned seed, const Module& merged, const Module& unmerged, Compare compare) {
    SCOPED_TRACE(random_kernel(seed, "void seed"));
    const Kernel on = merged.kernel("on" + std::to_string(seed));
    const Kernel off = unmerged.kernel("off" + std::to_string(seed));
    Frame& frame = frames_[samples_for(seed) / 4];
    for (const unsigned flags : {0U, ~0U, seed * 2654435761U >> 8}) {
      SCOPED_TRACE("flags " + std::to_string(flags));
      compare(frame.run(on, flags, &merged != &unmerged), frame.run(off, flags, false));
    }
  }

  // Gives the number of kernels in which merging saved loads.
  unsigned expect_no_harm(const Seeds& seeds, int wave_size) {
    SCOPED_TRACE("wave" + std::to_string(wave_size));
    const Module module = build(seeds, images_, wave_size);
    unsigned improved = 0;
    for (const unsigned seed : seeds) {
      bool saved = false;
      run(seed, module, module, [&](const Result& on, const Result& off) {
        EXPECT_TRUE(on.has_the_bits_of(off));
        saved |= on.loads < off.loads;
        if (testing_support::is_checked()) return;  // its checks cost more than any merge
        EXPECT_LE(on.loads, off.loads + known_excess(seed));
        EXPECT_LE(on.occupancy.scratch_bytes, off.occupancy.scratch_bytes);
        EXPECT_GE(on.occupancy.waves, off.occupancy.waves)
            << on.occupancy.registers << " registers against " << off.occupancy.registers;
      });
      improved += saved ? 1 : 0;
    }
    return improved;
  }

 private:
  // This kernel reads one sample twice in a format that is not common, once under a condition. LLVM
  // shares that load only in unmerged code, so each of the four waves may run one more.
  unsigned known_excess(unsigned seed) const { return images_.in_software && seed == 36 ? 4 : 0; }

  Images images_;
  Frame frames_[3];
};

// `run_batch(seeds, batch)` gives the number of kernels that improved.
template <class RunBatch>
void run_batches(unsigned batch_size, bool merges, RunBatch run_batch) {
  const unsigned first = from_environment("FIRST_SEED", 0);
  const unsigned end = first + from_environment("SEEDS", 2 * batch_size);
  unsigned improved = 0;
  for (unsigned start = first; start < end; start += batch_size) {
    improved +=
        run_batch(seeds_between(start, std::min(end, start + batch_size)), start / batch_size);
  }
  std::cout << "merging saved loads in " << improved << " of " << end - first << " kernels\n";
  if (merges) {
    EXPECT_GE(improved, (end - first) / 6) << "too little merges for this to test anything";
  } else {
    EXPECT_EQ(improved, 0U);
  }
}

TEST(Merging, ChangesNoResultAndCostsNothing) {
  Comparison comparison(kTextureUnitImages);
  run_batches(48, samples::simulated_gpu() != "gfx1030", [&](const Seeds& seeds, unsigned batch) {
    return comparison.expect_no_harm(seeds, batch % 2 == 1 ? 64 : 32);
  });
}

TEST(SoftwareMerging, ChangesNoResultAndCostsNothing) {
  const bool is_instinct = samples::simulated_gpu() == "gfx942";
  run_batches(8, true, [&](const Seeds& seeds, unsigned batch) {
    const Layout layout = is_instinct && batch % 4 != 3 ? Layout::Native : Layout::Plain;
    return Comparison({kSoftwareTexels[batch % std::size(kSoftwareTexels)], layout, true})
        .expect_no_harm(seeds, is_instinct ? 64 : 32);
  });
}

TEST(HardSeeds, ChangeNoResultAndCostNothing) {
  const Seeds seeds = {
      4930,   // loads that the back end takes out of a loop
      6068,   // a load that repeats another, and one that the back end joins to its neighbour
      8632,   // on gfx1100, a load that may merge beside one that may not
      10402,  // a repeated load of a writable image
      18445,  // a load that repeats another on one way into its block
  };
  Comparison comparison(kTextureUnitImages);
  for (const int wave_size : {32, 64}) comparison.expect_no_harm(seeds, wave_size);
}

// The test above is worth something only if it finds a real fault. LLVM 19 has one: it merges
// loads whose channel masks differ.
TEST(StockLlvm, IsCaughtOnlyWithItsOwnMergingOn) {
  const char* code = std::getenv("STOCK_CODE");
  if (code == nullptr) GTEST_SKIP() << "STOCK_CODE names no code that stock LLVM built";
  const Seeds seeds = seeds_between(0, kStockSeeds);
  const Module ours = build(seeds, kTextureUnitImages, 32);
  Comparison comparison(kTextureUnitImages);
  const auto count_wrong = [&](const std::string& file) {
    const Module stock = Module::from_file(code + file);
    int wrong = 0;
    for (const unsigned seed : seeds) {
      bool same = true;
      comparison.run(seed, stock, ours,
                     [&](const Result& on, const Result& off) { same &= on.has_the_bits_of(off); });
      wrong += same ? 0 : 1;
    }
    std::cout << "stock" << file << " is wrong in " << wrong << " of " << seeds.size() << '\n';
    return wrong;
  };
  EXPECT_EQ(count_wrong("0.co"), 0);
  EXPECT_GT(count_wrong("1.co"), 0);
}

}  // namespace
