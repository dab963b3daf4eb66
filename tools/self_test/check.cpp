#include "check.hpp"

#include "code/elf_file.hpp"

namespace hipimage::self_test {

std::string Tally::verdict(const char* what) const {
  if (missed_ > 0) fail(missed_, " of ", missed_ + passed_, " cases are wrong: ", named_);
  if (passed_ == 0) fail("no case could be tried");
  return text(passed_, ' ', what);
}

void require_success(hipError_t status) {
  if (status != hipSuccess) fail("a HIP call failed with ", hipGetErrorName(status));
}

Program::Program(std::string_view code) : module(code.data(), code.size()) {
  for (std::string_view section : detail::ElfFile(code).sections(".text")) instructions += section;
}

std::filesystem::path own_folder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "self_test";
}

Program compile(const std::string& file, Layout layout, std::vector<std::string> options) {
  options.push_back(text("-DLAYOUT=Layout::", layout == Layout::Plain ? "Plain" : "Native"));
  return Program(compile_file(own_folder() / file, options));
}

std::string check_descriptors() {
#if !defined(__HIP_PLATFORM_NVIDIA__)
  if (has_texture_unit()) return compare_with_rocr();
#endif
  throw Skip{"images on this GPU have no descriptors"};
}

std::string check_plain() {
  if (!has_texture_unit()) throw Skip{"Layout::Native is read by the same code on this GPU"};
  std::string shown;
  for (auto part : {filter_known_values, round_trip, guard_bands, compare_merged}) {
    shown += (shown.empty() ? "" : "; ") + part(Layout::Plain);
  }
  return shown;
}

}  // namespace hipimage::self_test
