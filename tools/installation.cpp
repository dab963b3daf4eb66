#include "installation.hpp"

#include "fail.hpp"

namespace hipimage::tool {
namespace {

std::filesystem::path prefix() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

}  // namespace

std::filesystem::path include_folder() { return prefix() / "include"; }

std::filesystem::path library_file(const std::filesystem::path& name) {
  auto file = prefix() / "lib/hipimage" / name;
  if (!exists(file)) detail::fail(file.string(), " is missing; finish building hipimage");
  return file;
}

}  // namespace hipimage::tool
