#include "hook/detection.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <set>

namespace hipimage::hook {
namespace {

bool contains(std::string_view bytes, std::string_view word) {
  return memmem(bytes.data(), bytes.size(), word.data(), word.size()) != nullptr;
}

// The values of an option that is given as `-Ivalue` or as `-I value`.
std::vector<std::string> values_of(std::string_view option, const Settings& settings) {
  std::vector<std::string> values;
  for (size_t i = 0; i < settings.options.size(); ++i) {
    const std::string& word = settings.options[i];
    if (word.compare(0, option.size(), option) != 0) continue;
    if (word.size() > option.size()) {
      values.push_back(word.substr(option.size()));
    } else if (i + 1 < settings.options.size()) {
      values.push_back(settings.options[++i]);
    }
  }
  return values;
}

// The header cannot see the macro in a program that uses only the bare intrinsics.
bool disables_merging(const Settings& settings) {
  return std::any_of(settings.options.begin(), settings.options.end(), [](std::string_view word) {
    if (word.substr(0, 2) == "-D") word.remove_prefix(2);
    return word.substr(0, word.find('=')) == "HIPIMAGE_DISABLE_MERGING";
  });
}

// The value is a pattern to clang. We take those that name us, and the one for everything.
bool asks_for_remarks(const Settings& settings, std::string_view option) {
  return std::any_of(settings.options.begin(), settings.options.end(), [&](std::string_view word) {
    if (word.substr(0, option.size()) != option) return false;
    word.remove_prefix(option.size());
    return word == ".*" || word.find("hipimage") != std::string_view::npos;
  });
}

std::vector<std::string> included_names(std::string_view text) {
  constexpr std::string_view kBlanks = " \t";
  constexpr std::string_view kDirective = "include";
  std::vector<std::string> names;
  for (size_t at = text.find('#'); at != std::string_view::npos; at = text.find('#', at + 1)) {
    std::string_view line = text.substr(at + 1, text.find('\n', at) - at - 1);
    line.remove_prefix(std::min(line.find_first_not_of(kBlanks), line.size()));
    if (line.substr(0, kDirective.size()) != kDirective) continue;
    const size_t open = line.find_first_of("<\"");
    const size_t close = line.find_first_of(">\"", open + 1);
    if (open != std::string_view::npos && close != std::string_view::npos) {
      names.emplace_back(line.substr(open + 1, close - open - 1));
    }
  }
  return names;
}

// Looks for something in a program's texts, and in the files on disk that these include. HIP's own
// headers are no part of it.
class ProgramSearch {
 public:
  using Test = bool (*)(std::string_view text);

  ProgramSearch(const Settings& settings, Test test) : settings_(settings), test_(test) {
    for (const char* option : {"-I", "-isystem", "-iquote", "-idirafter", "--include-directory="}) {
      for (std::string& folder : values_of(option, settings)) folders_.push_back(std::move(folder));
    }
  }

  bool finds_in(const std::vector<Data>& inputs) {
    for (const Data& input : inputs) {
      if (input.is(DataKind::PrecompiledHeader) || input.name == "hiprtc_runtime.h") continue;
      if (finds_in_text(input.bytes, ".")) return true;
    }
    for (const std::string& definition : values_of("-D", settings_)) {
      if (test_(definition)) return true;
    }
    for (const std::string& name : values_of("-include", settings_)) {
      if (test_(name) || finds_through(name, ".")) return true;
    }
    return false;
  }

 private:
  // Looks at every file that the name could mean.
  bool finds_through(const std::string& name, const std::string& beside) {
    if (name.empty() || name.compare(0, 4, "hip/") == 0) return false;
    if (name.front() == '/') return finds_in_file(name);
    if (finds_in_file(beside + "/" + name)) return true;
    for (const std::string& folder : folders_) {
      if (finds_in_file(folder + "/" + name)) return true;
    }
    return false;
  }

  bool finds_in_text(std::string_view text, const std::string& folder) {
    if (test_(text)) return true;
    for (const std::string& name : included_names(text)) {
      if (finds_through(name, folder)) return true;
    }
    return false;
  }

  bool finds_in_file(const std::string& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) ||
        !seen_.emplace(status.st_dev, status.st_ino).second) {
      return false;
    }
    std::string text(status.st_size, '\0');
    std::FILE* file = std::fopen(path.c_str(), "rbe");
    if (file == nullptr) return false;
    text.resize(std::fread(text.data(), 1, text.size(), file));
    std::fclose(file);
    return finds_in_text(text, path.substr(0, path.rfind('/')));
  }

  const Settings& settings_;
  Test test_;
  std::vector<std::string> folders_;
  std::set<std::pair<dev_t, ino_t>> seen_;
};

}  // namespace

bool concerns_us(std::string_view bytes) {
  return contains(bytes, "hipimage") || contains(bytes, "2dmsaa") || contains(bytes, "2darraymsaa");
}

bool program_concerns_us(const std::vector<Data>& inputs, const Settings& settings) {
  return ProgramSearch(settings, concerns_us).finds_in(inputs);
}

bool program_names_plain_layout(const std::vector<Data>& inputs, const Settings& settings) {
  const auto names_it = [](std::string_view text) {
    return contains(text, "Plain") || contains(text, "hipimage/drop_in");
  };
  return ProgramSearch(settings, names_it).finds_in(inputs);
}

bool program_names_textures(const std::vector<Data>& inputs, const Settings& settings) {
  const auto names_one = [](std::string_view text) {
    const auto words = {"tex1D",  "tex2D",  "tex3D",       "texCubemap",      "surf1D",
                        "surf2D", "surf3D", "surfCubemap", "TextureObject_t", "SurfaceObject_t"};
    return std::any_of(words.begin(), words.end(),
                       [&](const char* word) { return contains(text, word); });
  };
  return ProgramSearch(settings, names_one).finds_in(inputs);
}

PassOptions pass_options(const Settings& settings) {
  return {disables_merging(settings), asks_for_remarks(settings, "-Rpass="),
          asks_for_remarks(settings, "-Rpass-missed=")};
}

}  // namespace hipimage::hook
