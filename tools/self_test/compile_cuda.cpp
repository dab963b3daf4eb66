// There is no hiprtc for NVIDIA's GPUs, so `hipimage cc` compiles the kernels.
#include <iostream>

#include "check.hpp"
#include "child.hpp"
#include "code/code_file.hpp"
#include "temporary_folder.hpp"

namespace hipimage::self_test {

std::string compile_file(const std::filesystem::path& file,
                         const std::vector<std::string>& options) {
  tool::TemporaryFolder folder;
  tool::Words command = {file.parent_path() / "../../../bin/hipimage",
                         "cc",
                         "--genco",
                         "--offload-arch=" + current_gpu(),
                         file,
                         "-o",
                         folder.file("code")};
  tool::append(command, options);
  tool::Outcome outcome = tool::run_to_end(command, std::chrono::minutes(10));
  if (!outcome.failure.empty()) {
    std::cout << outcome.output;
    throw NotCompiled{text("`hipimage cc` ", outcome.failure, " on ", file.filename().string())};
  }
  return detail::read_code_file(folder.file("code"));
}

}  // namespace hipimage::self_test
