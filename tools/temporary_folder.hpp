#pragma once

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "fail.hpp"

namespace hipimage::tool {

// A new folder that is removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "hipimage.XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) {
      detail::fail("cannot make the folder ", path_, ": ", std::strerror(errno));
    }
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string file(const std::string& name) const { return path_ + '/' + name; }

 private:
  std::string path_;
};

}  // namespace hipimage::tool
