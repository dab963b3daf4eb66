// Finds and starts other programs.
#pragma once

#include <filesystem>
#include <optional>

#include "words.hpp"

namespace hipimage::tool {

// As exec takes them. They point into `command`.
inline std::vector<char*> argv_of(const Words& command) {
  std::vector<char*> arguments;
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  return arguments;
}

std::optional<std::filesystem::path> find_on_path(const std::string& program);

// Becomes the program, so that its exit status and signals are the command's own. Returns only if
// it cannot start, with the status that a shell would give.
int replace_process(const Words& command);

// Gives the status that a shell would.
int run_and_wait(const Words& command);

}  // namespace hipimage::tool
