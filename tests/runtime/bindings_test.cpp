// Loading modules, and binding by ID and by position.
#include "code/code_file.hpp"
#include "code/code_object.hpp"
#include "compress.hpp"
#include "fixture.hpp"
#include "kernels.hpp"

namespace hipimage {
namespace {

Image single(float value) { return image_of({Format::R32Float, 1, 1}, Floats{value}); }

class ReportIds : public testing::Test {
 protected:
  Bindings complete() const {
    Bindings bindings(kernel);
    bindings.read_image(0, a).read_image(1, b).write_image(0, out).read_write_image(0, both);
    return bindings.value(2, 77).buffer(0, ids.data());
  }

  Kernel kernel = test_kernel("report_ids");
  Image a = single(1), out = single(0), both = TestImage({Format::R32Uint, 1, 1});
  Image b = image_of({Format::R32Float, 1, 1, 0, 0, 1, 2}, Floats{10, 20});
  DeviceArray<int> ids{6};
};

TEST_F(ReportIds, EachKindCountsFromZeroInArgumentOrder) {
  kernel.launch(1, 1, complete());
  EXPECT_EQ(ids.read(), (std::vector{0, 0, 1, 0, 2, 77}));
  EXPECT_EQ(out.download<float>()[0], 21);
}

TEST_F(ReportIds, AnyArgumentCanBeSetByPosition) {
  Bindings bindings(kernel);
  Image2DMS<float> handle = b;
  bindings.value(0, a)
      .value(1, out.view())
      .value(2, 5)
      .value(3, handle)
      .value(4, both)
      .value(5, ids.data());
  kernel.launch(1, 1, bindings);
  EXPECT_EQ(ids.read(), (std::vector{0, 0, 1, 0, 2, 5}));
  EXPECT_EQ(out.download<float>()[0], 21);
}

TEST_F(ReportIds, AMissingBindingStopsTheLaunch) {
  Bindings bindings(kernel);
  bindings.read_image(0, a).write_image(0, out).read_write_image(0, both);
  EXPECT_REFUSED(kernel.launch(1, 1, bindings), "`report_ids`", "read_image 1", "Image2DMS<float>",
                 "nothing is bound");
  EXPECT_REFUSED(kernel.launch(1, 1, bindings.read_image(1, b)), "buffer 0 (argument 5)");
  EXPECT_REFUSED(kernel.launch(1, 1, bindings.buffer(0, ids.data())), "argument 2", "4 bytes");
  EXPECT_EQ(out.download<float>()[0], 0);
}

TEST_F(ReportIds, UnknownAndIllFittingBindingsAreRefusedAndChangeNothing) {
  Bindings bindings = complete();
  EXPECT_REFUSED(bindings.read_image(2, a), "`report_ids`", "no read_image 2",
                 "read_image 1 (argument 3)");
  EXPECT_REFUSED(bindings.sampler(0, Sampler()), "no sampler 0");
  EXPECT_REFUSED(bindings.write_image(-1, out), "no write_image -1");
  EXPECT_REFUSED(bindings.read_image(1, a), "`report_ids`", "read_image 1", "1x1 R32Float",
                 "Image2DMS<float>");
  EXPECT_REFUSED(bindings.read_image(0, both), "read_image 0", "R32Uint", "Image2D<float>");
  EXPECT_REFUSED(bindings.read_image(0, Image()), "read_image 0", "empty");
  EXPECT_REFUSED(bindings.value(2, 1.0), "argument 2 has 4 bytes", "has 8");
  EXPECT_REFUSED(bindings.value(6, 1), "no argument 6");
  EXPECT_REFUSED(bindings.value(2, a), "argument 2 is no image");
  Image2D<float> handle = a;
  EXPECT_REFUSED(bindings.value(3, handle), "Image2DMS<float>", "holds an Image2D<float>");
  EXPECT_REFUSED(bindings.buffer(0, ids.data(), 25), "buffer 0", "25 bytes", "24");
  EXPECT_REFUSED(test_kernel("blend").launch(1, 1, bindings), "`blend`", "made for `report_ids`");
  EXPECT_REFUSED(kernel.launch(1, 2000, bindings), "`report_ids`", "2000x1x1");
  EXPECT_REFUSED(kernel.launch(1, 1, bindings, nullptr, size_t{1} << 32), "4294967296 bytes");
  kernel.launch(1, 1, bindings);
  EXPECT_EQ(out.download<float>()[0], 21);
}

TEST(Bindings, AStructTakesValuesByPositionAndResourcesById) {
  Kernel kernel = test_kernel("blend");
  Image one = single(1), two = single(2);
  Bindings bindings(kernel);
  bindings.read_image(1, two).buffer(0, nullptr);
  EXPECT_REFUSED(kernel.launch(1, 1, bindings), "read_image 0");
  EXPECT_REFUSED(kernel.launch(1, 1, bindings.read_image(0, two)), "argument 0 needs a value");
  EXPECT_EQ(result_of(kernel, bindings.value(0, BlendInputs{10, {}, nullptr}))[0], 22);
  EXPECT_EQ(result_of(kernel, bindings.value(0, BlendInputs{10, {one}, nullptr}))[0], 12);
  EXPECT_REFUSED(kernel.launch(1, 1, bindings.value(0, BlendInputs{})), "read_image 0");
}

TEST(Bindings, ALinearFilterIsRefusedBesideTheIntegerImageItSamples) {
  Image image = image_of({Format::R32Uint, 1, 1}, std::vector{5U});
  DeviceArray<unsigned> out(1);
  Kernel kernel = test_kernel("sample_integers");
  Bindings bindings(kernel);
  bindings.read_image(0, image).buffer(0, out.data()).sampler(0, Sampler({Filter::Linear}));
  EXPECT_REFUSED(kernel.launch(1, 1, bindings), "`sample_integers`", "sampler 0", "read_image 0",
                 "R32Uint", "Filter::Nearest");
  kernel.launch(1, 1, bindings.sampler(0, Sampler()));
  EXPECT_EQ(out.read()[0], 5U);
}

TEST(Bindings, AnInlineSamplerIsCheckedAndCannotBeReplaced) {
  const Image cube = TestImage({.format = Format::R32Float, .width = 1, .height = 1, .cube = true});
  Kernel kernel = test_kernel("sample_cube_inline");
  Bindings bindings(kernel);
  EXPECT_REFUSED(result_of(kernel, bindings.read_image(0, cube)), "sampler 0 (inline)", "cube");
  EXPECT_REFUSED(bindings.sampler(0, Sampler()), "cannot be bound");
}

TEST(Bindings, AtomicsAndComparisonsGetWhatTheyNeed) {
  Kernel count = test_kernel("count"), shadow = test_kernel("shadow");
  EXPECT_REFUSED(Bindings(count).read_write_image(0, TestImage({Format::R8Uint, 2, 1})), "atomics",
                 "R8Uint");
  Image counts = image_of({Format::R32Uint, 2, 1}, std::vector{0U, 1U}), depth = single(0.5F);
  count.launch(9, 100, Bindings(count).read_write_image(0, counts));
  EXPECT_EQ(counts.download<unsigned>(), (std::vector{450U, 451U}));

  Bindings bindings(shadow);
  bindings.read_image(0, depth).value(2, 0.25F);
  EXPECT_REFUSED(result_of(shadow, bindings.sampler(0, Sampler())), "sampler 0", "Compare::None");
  EXPECT_EQ(result_of(shadow, bindings.sampler(0, Sampler({.compare = Compare::Less})))[0], 1);
}

TEST(Bindings, RefuseAKernelWithTooManyResources) {
  EXPECT_REFUSED(Bindings(test_kernel("crowded")), "1025 resources", "takes 1024");
}

TEST(Module, FindsKernelsBySourceNameOrSymbol) {
  EXPECT_EQ(test_kernel("filters::blur<3,int>").name(), "filters::blur<3, int>");
  EXPECT_REFUSED(test_kernel("blur"), "no kernel `blur`", "filters::blur<3, int>");
  EXPECT_REFUSED(test_kernel("overloaded"), "_Z10overloadedPi", "_Z10overloadedPf");
  Kernel kernel = test_kernel("_Z10overloadedPf");
  Bindings bindings(kernel);
  EXPECT_EQ(result_of(kernel, bindings)[0], 2);
}

std::string test_code() { return detail::read_code_file(std::getenv("HIPIMAGE_TEST_KERNELS")); }

Module module_of(const std::string& code) { return {code.data(), code.size()}; }

#if defined(__HIP_PLATFORM_NVIDIA__)

TEST(Module, TakesCubinsOfItsMajorVersionAlone) {
  const std::string file = test_code();
  std::string code(detail::read_code_objects(file).front().bytes);
  EXPECT_REFUSED(Module(code.data(), code.size() / 2), "truncated");
  EXPECT_REFUSED(module_of("//\n.version 8.8\n.target sm_90\n"), "PTX", "--genco");
  constexpr size_t kGpuNumber = 0x31;  // in the ELF header's flags
  code[kGpuNumber] = 61;
  EXPECT_REFUSED(module_of(code), "the code is for sm_61", "--offload-arch=sm_");
}

#else

// The stored code object for the GPU at hand, and one for another.
std::pair<std::string, std::string> stored_code() {
  const std::string file = detail::read_code_file(FIXTURES "/table_v1.co");
  std::pair<std::string, std::string> found;
  for (const detail::CodeObject& code : detail::read_code_objects(file)) {
    bool fits = !testing_support::refused([&] { module_of(std::string(code.bytes)); }, {});
    (fits ? found.first : found.second) = code.bytes;
  }
  return found;
}

TEST(Module, RefusesCodeThatItCannotLoad) {
  std::string code = test_code();
  EXPECT_REFUSED(Module(std::vector<char>()), "empty");
  EXPECT_REFUSED(Module(code.data(), code.size() / 2), "truncated");
  EXPECT_REFUSED(Module::from_file("no such file"), "no such file");
  EXPECT_REFUSED(module_of(stored_code().second), "the code is for gfx1", "--offload-arch=gfx");
  // HIP would crash on this.
  for (size_t at; (at = code.find(".strtab")) != std::string::npos;) code[at] = '_';
  EXPECT_REFUSED(module_of(code), "do not strip");
}

TEST(Module, DamagedCodeIsLoadedOrRefusedButNeverCrashesHip) {
  const std::string code = stored_code().first;
  if (code.empty()) GTEST_SKIP() << "no code is stored for this GPU";
  Random random(7);
  int loaded = 0;
  constexpr int kTrials = 300;
  for (int trial = 0; trial < kTrials; ++trial) {
    std::string damaged = code;
    char& byte = damaged[random.between(0, int(code.size()) - 1)];
    byte = char(byte ^ 1 << random.between(0, 7));
    loaded += !testing_support::refused([&] { module_of(damaged); }, {});
  }
  EXPECT_GT(loaded, 0);
  EXPECT_LT(loaded, kTrials);
}

TEST(Module, RunsCompressedBundles) {
  using testing_support::Method;
  for (Method method : {Method::Zlib, Method::Zstd}) {
    Kernel kernel =
        module_of(testing_support::compressed(test_code(), 2, method)).kernel("_Z10overloadedPf");
    Bindings bindings(kernel);
    EXPECT_EQ(result_of(kernel, bindings)[0], 2);
  }
}

TEST(Module, StoredVersionOneCodeStillRunsAndOutlivesItsModule) {
  SKIP_WITHOUT_TEXTURE_UNIT();
  struct Tint {
    float gain;
    Image2D<format::Rgba8Unorm> image;
    Sampler sampler;
  };
  Kernel kernel = Module::from_file(FIXTURES "/table_v1.co").kernel("stored");
  Image depth = image_of({Format::R32Float, 2, 1, 0, 0, 1, 4}, counting<float>(8));
  Image tint = image_of({Format::Rgba8Unorm, 2, 1}, Bytes{0, 0, 0, 0, 255, 0, 0, 0});
  TestImage out({Format::R32Float, 2, 1});
  DeviceArray<int> ids(1);
  Bindings bindings(kernel);
  bindings.read_image(0, depth).read_image(1, tint).sampler(0, Sampler({Filter::Linear}));
  kernel.launch(1, 2,
                bindings.value(1, Tint{100, {}, {}}).write_image(0, out).buffer(0, ids.data()));
  EXPECT_EQ(out.download<float>(), (Floats{56, 72}));
  EXPECT_EQ(ids.read()[0], 142);

  // A struct's sampler replaces the one bound by ID, unless it is the default.
  kernel.launch(1, 2, bindings.value(1, Tint{100, {}, Sampler({.address = Address::Repeat})}));
  EXPECT_EQ(out.download<float>(), (Floats{106, 122}));
}

#endif

}  // namespace
}  // namespace hipimage
