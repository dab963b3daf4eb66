#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace hipimage::tool {

using Words = std::vector<std::string>;

inline void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

std::optional<std::filesystem::path> find_on_path(const std::string& program);

// Becomes the program, so that its exit status and signals are the command's own. Returns only if
// it cannot start, with the status that a shell would give.
int replace_process(const Words& command);

}  // namespace hipimage::tool
