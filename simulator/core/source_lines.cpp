#include "core/source_lines.hpp"

#include <dlfcn.h>
#include <elf.h>

#include <cstring>
#include <mutex>
#include <set>

#include "common/text.hpp"
#include "core/kernel_name.hpp"
#include "isa/disassembler.hpp"

namespace hipimage::sim {
namespace {

struct KeptFiles {
  std::mutex mutex;
  std::set<std::string> files;
};

KeptFiles& kept_files() {
  static auto* kept = new KeptFiles;
  return *kept;
}

template <class T>
T read_from(std::string_view file, uint64_t offset) {
  T value{};
  if (offset <= file.size() && sizeof value <= file.size() - offset)
    std::memcpy(&value, file.data() + offset, sizeof value);
  return value;
}

// The loader changes no segment that is read-only.
bool is_loaded_at(std::string_view file, const Span& memory, uint64_t base) {
  const auto header = read_from<Elf64_Ehdr>(file, 0);
  for (uint64_t i = 0; i < header.e_phnum; ++i) {
    const auto segment = read_from<Elf64_Phdr>(file, header.e_phoff + i * sizeof(Elf64_Phdr));
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) != 0) continue;
    if (segment.p_offset > file.size() || !memory.holds(base + segment.p_vaddr, segment.p_filesz) ||
        file.substr(segment.p_offset, segment.p_filesz) !=
            std::string_view(reinterpret_cast<const char*>(memory.at(base + segment.p_vaddr)),
                             segment.p_filesz)) {
      return false;
    }
  }
  return header.e_phnum != 0;
}

// Each inlined call is a function's name on one line and its place on the next, the innermost
// first.
std::string symbolize(const std::string& file, uint64_t offset) {
  constexpr int kExecutable = 8;
  void* comgr = open_comgr();
  const auto call = [&](const char* name, auto... arguments) {
    auto* function = reinterpret_cast<int (*)(decltype(arguments)...)>(dlsym(comgr, name));
    return function != nullptr && function(arguments...) == 0;
  };
  void (*keep)(const char*, void*) = [](const char* text, void* all) {
    *static_cast<std::string*>(all) += text;
  };
  uint64_t data = 0, symbolizer = 0;
  std::string text;
  // The run ends with this report, so nothing is released.
  const bool found =
      call("amd_comgr_create_data", kExecutable, &data) &&
      call("amd_comgr_set_data", data, file.size(), file.data()) &&
      call("amd_comgr_create_symbolizer_info", data, keep, &symbolizer) &&
      call("amd_comgr_symbolize", symbolizer, offset, true, static_cast<void*>(&text));
  return found ? text : "";
}

}  // namespace

void keep_line_tables(std::string_view code_object) {
  if (!contains(code_object, ".debug_line")) return;
  const std::lock_guard lock(kept_files().mutex);
  kept_files().files.emplace(code_object);
}

std::string source_line(const Span& memory, uint64_t address) {
  const std::optional<uint64_t> base = find_image(memory, address);
  const std::lock_guard lock(kept_files().mutex);
  for (const std::string& file : kept_files().files) {
    if (!base || !is_loaded_at(file, memory, *base)) continue;
    const std::string text = symbolize(file, address - *base);
    std::string in_header;  // all that a header's own function has, unless it was inlined
    for (std::string_view line : split(text, '\n')) {
      if (const size_t at = line.rfind(" at "); at != std::string_view::npos)
        line.remove_prefix(at + 4);
      line = line.substr(0, line.rfind(':'));  // the column
      const int64_t number = parse_integer(line.substr(line.rfind(':') + 1)).value_or(0);
      const bool is_header = contains(line, "hipimage/detail/") || contains(line, "/include/hip") ||
                             contains(line, "/lib/clang/");
      if (number > 0 && !is_header) return std::string(line);
      if (number > 0) in_header = line;
    }
    return in_header;
  }
  return "";
}

}  // namespace hipimage::sim
