#include "programs.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <utility>

namespace samples {
namespace {

pid_t start_program(const std::vector<std::string>& command,
                    const posix_spawn_file_actions_t* actions) {
  std::vector<char*> arguments, environment;
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  for (char** entry = environ; *entry; ++entry) {
    if (std::strncmp(*entry, "LD_PRELOAD=", std::strlen("LD_PRELOAD=")) != 0)
      environment.push_back(*entry);
  }
  arguments.push_back(nullptr);
  environment.push_back(nullptr);
  std::fflush(nullptr);
  pid_t child = 0;
  if (int cause = posix_spawn(&child, arguments[0], actions, nullptr, arguments.data(),
                              environment.data())) {
    throw std::runtime_error("cannot run " + command[0] + ": " + std::strerror(cause));
  }
  return child;
}

int exit_status_of(pid_t child) {
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

int run_program(const std::vector<std::string>& command) {
  return exit_status_of(start_program(command, nullptr));
}

Partner::Partner(const std::vector<std::string>& command) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    throw std::runtime_error(std::strerror(errno));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  socket_ = ends[0];
  process_ = start_program(command, &actions);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
}

int Partner::finish() {
  if (socket_ < 0) return status_;
  close(std::exchange(socket_, -1));
  return status_ = exit_status_of(process_);
}

bool Partner::speaks() const {
  char first = 0;
  return recv(socket_, &first, 1, MSG_PEEK) > 0;
}

}  // namespace samples
