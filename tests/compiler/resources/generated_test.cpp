// Generated kernels give an interpreter's IDs and texels, however they are compiled.
// The variables CASES and FIRST_SEED choose which; by default each GPU has 64 of its own.
#include "builds.hpp"
#include "handle_program.hpp"

namespace {

using namespace builds;
using namespace hipimage;
using namespace handle_program;

constexpr unsigned kCasesPerFile = 250;

// The remedy for the crash that docs/internals/compiler.md describes.
constexpr const char* kRemedy =
    LLVM_MAJOR == 21 ? "-mllvm=-instcombine-max-copied-from-constant-users=0" : "-DNO_REMEDY";

class Generated : public testing::Test {
 protected:
  Generated() {
    for (int image = 0; image < kMostImages + kStoredImages; ++image) {
      std::vector<unsigned> texels(kImageWidth);
      for (int x = 0; x < kImageWidth; ++x) texels[x] = texel(image, x);
      images_.push_back(image_of({Format::R32Uint, kImageWidth}, texels));
    }
  }

  void check(const std::vector<Program>& programs, const Module& module, const std::string& way) {
    const DeviceArray<Image1D<unsigned>> stored(
        std::vector<Image1D<unsigned>>(images_.begin() + kMostImages, images_.end()));
    const DeviceArray<unsigned> out(kLanes * programs.size());
    auto* place = out.data();
    for (const Program& program : programs) {
      const Kernel kernel = module.kernel(program.name);
      Bindings bindings(kernel);
      for (int id = 0; id < program.read_images; ++id) bindings.read_image(id, images_[id]);
      for (int id = 0; id < program.write_images; ++id) bindings.write_image(id, output_);
      for (int id = 0; id < program.samplers; ++id) {
        bindings.sampler(id, Sampler({Filter::Nearest, Filter::Nearest, Address(id % 3)}));
      }
      bindings.value(0, program.uniform).buffer(0, stored.data()).buffer(1, place);
      kernel.launch(1, kLanes, bindings);
      place += kLanes;
    }
    const std::vector<unsigned> results = out.read();
    for (size_t i = 0; i < programs.size(); ++i) {
      const std::vector<unsigned> got(&results[kLanes * i], &results[kLanes * i] + kLanes);
      EXPECT_EQ(got, programs[i].results) << way << '\n' << programs[i].source;
    }
  }

 private:
  std::vector<Image> images_;
  Image output_{{Format::R32Float, 1, 1}};
};

TEST_F(Generated, KernelsGiveTheSameIdsAndTexelsAtEachLevelByEachCompiler) {
  const unsigned first = std::stoul(setting("FIRST_SEED", (gpu().substr(3) + "000").c_str()));
  const unsigned end = first + std::stoul(setting("CASES", "64"));
  for (unsigned seed = first; seed < end;) {
    std::vector<Program> programs;
    std::string source = prelude();
    for (; seed < end && programs.size() < kCasesPerFile; ++seed) {
      programs.push_back(generate(seed));
      source += programs.back().source;
    }
    const TemporaryFile file(".hip");
    std::ofstream(file.path()) << source;
    for (const std::string level : {"-O0", "-O3"}) {
      check(programs, by_command(file.path(), level + " " + kRemedy), "hipimage cc " + level);
      check(programs, Module(harness::compile(source, {level.c_str(), kRemedy})),
            "hiprtc " + level);
    }
  }
}

}  // namespace
