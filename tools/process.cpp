#include "process.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <iostream>

#include "fail.hpp"

namespace hipimage::tool {

std::optional<std::filesystem::path> find_on_path(const std::string& program) {
  const char* path = std::getenv("PATH");
  if (path == nullptr) return std::nullopt;
  for (const std::string& folder : split(path, ':')) {
    auto candidate = std::filesystem::path(folder) / program;
    if (access(candidate.c_str(), X_OK) == 0) return candidate;
  }
  return std::nullopt;
}

int replace_process(const Words& command) {
  std::vector<char*> arguments = argv_of(command);
  execvp(arguments[0], arguments.data());
  int cause = errno;
  std::cerr << "hipimage: cannot run " << command[0] << ": " << std::strerror(cause) << '\n';
  return cause == ENOENT ? 127 : 126;
}

int run_and_wait(const Words& command) {
  pid_t child = fork();
  if (child == 0) _exit(replace_process(command));
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) {
    detail::fail("cannot run ", command[0], ": ", std::strerror(errno));
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace hipimage::tool
