// Runs every case through hipimage and compares.
// Usage: hipimage_side CODE_OBJECT LAVAPIPE_OUTCOMES [plain | three-channels]
#include <fstream>
#include <iostream>
#include <map>

#include <hipimage/hipimage.hpp>

#include "agreement.hpp"
#include "fail.hpp"
#include "support/device_array.hpp"

namespace differential {
namespace {

using namespace hipimage;
using testing_support::DeviceArray;

const char* kernel_family(const Case& test) {
  if (test.operation == Operation::Store) return "write";
  if (test.operation == Operation::LoadWritable) return "reread";
  if (test.operation == Operation::Atomic) return "update";
  return test.compares() ? "shadow" : "read";
}

class Runner {
 public:
  Runner(const char* code_object, Layout layout)
      : module_(Module::from_file(code_object)), layout_(layout) {}

  Outcome run(const Case& test) {
    Image owner;
    ImageDesc desc = test.image;
    desc.layout = layout_;
    if (test.shape != Shape::ImageBuffer) owner = Image(desc);
    ImageView image = owner ? ImageView(owner)
                            : ImageView::buffer(desc.format, texels_.data(), desc.width, layout_);
    for (int level = 0; level < image.levels(); ++level) image.upload(test.levels[level], level);
    queries_.write(test.queries);

    Kernel kernel = module_.kernel(
        detail::text(kernel_family(test), '<', int(test.shape), ',', test.scalar(), '>'));
    Bindings bindings(kernel);
    bindings.value(0, image.view(test.view))
        .sampler(0, Sampler(test.sampler))
        .value(2, test.operation);
    kernel.launch(1, kQueries, bindings.buffer(0, queries_.data()).buffer(1, results_.data()));
    Outcome outcome = {results_.read(), {}};
    if (test.writes()) outcome.texels = image.download<unsigned char>(test.view.first_level);
    return outcome;
  }

 private:
  Module module_;
  Layout layout_;
  DeviceArray<char> texels_{4096};
  DeviceArray<Query> queries_{kQueries};
  DeviceArray<Result> results_{kQueries};
  Image keeps_staging_memory_{{Format::R8Uint, 1}};
};

// Each way has kernels of one layout.
bool takes(const std::string& way, Format format) {
  if (way == "three-channels") return detail::is_three_channel(format);
  return way == "plain" ? !is_compressed(format) : !detail::is_three_channel(format);
}

int compare_all(const char* code_object, const std::string& way, std::istream& outcomes) {
  Runner runner(code_object, way.empty() ? Layout::Native : Layout::Plain);
  std::map<Format, bool> is_checked;
  int agreed = 0, differed = 0, unchecked = 0;
  for (const Case& test : make_cases()) {
    Outcome lavapipe = read_outcome(outcomes);
    if (!takes(way, test.image.format)) continue;
    Outcome ours = runner.run(test);
    is_checked[test.image.format] |= !lavapipe.results.empty();
    if (lavapipe.results.empty()) {
      ++unchecked;
      continue;
    }
    std::string fault = disagreement(test, ours, lavapipe);
    if (!fault.empty()) std::cout << describe(test) << "\n    " << fault << '\n';
    ++(fault.empty() ? agreed : differed);
  }
  std::cout << agreed << " cases of " << kQueries << " operations agree and " << differed
            << " differ; lavapipe cannot run " << unchecked << " more\n";
  for (const auto& [format, checked] : is_checked) {
    if (!checked) std::cout << "lavapipe has no " << format_info(format).name << '\n', ++differed;
  }
  return differed == 0 && agreed > 10 * unchecked ? 0 : 1;
}

}  // namespace
}  // namespace differential

int main(int argc, char** argv) {
  if (argc != 3 && argc != 4) return 2;
  std::ifstream outcomes(argv[2], std::ios::binary);
  if (!outcomes) {
    std::cout << "skipped: lavapipe left no outcomes\n";
    return 77;
  }
  try {
    return differential::compare_all(argv[1], argc == 4 ? argv[3] : "", outcomes);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
