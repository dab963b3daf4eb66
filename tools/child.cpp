#include "child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <thread>

#include "fail.hpp"

namespace hipimage::tool {

using namespace std::chrono_literals;

Child::Child(const Words& command) {
  std::vector<char*> arguments = argv_of(command);
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) detail::fail("cannot make a pipe: ", std::strerror(errno));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
  int cause = posix_spawn(&pid_, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  output_ = ends[0];
  if (cause == 0) return;
  close(output_);
  detail::fail("cannot run ", command[0], ": ", std::strerror(cause));
}

Child::~Child() {
  finish(Clock::now());
  close(output_);
}

std::optional<std::string> Child::read_line(Clock::time_point deadline) {
  size_t end = 0;
  while ((end = unread_.find('\n')) == std::string::npos) {
    pollfd wanted = {output_, POLLIN, 0};
    int left = int((deadline - Clock::now()) / 1ms);
    char bytes[4096];
    ssize_t count = left > 0 && poll(&wanted, 1, left) > 0 ? read(output_, bytes, sizeof bytes) : 0;
    if (count <= 0 && unread_.empty()) return std::nullopt;
    unread_ += count > 0 ? std::string(bytes, count) : "\n";
  }
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

bool Child::has_ended(Clock::time_point deadline) {
  while (waitpid(pid_, &status_, WNOHANG) == 0) {
    if (Clock::now() >= deadline) return false;
    std::this_thread::sleep_for(5ms);
  }
  return true;
}

std::string Child::finish(Clock::time_point deadline) {
  if (pid_ != 0 && !has_ended(deadline)) {
    was_killed_ = true;
    kill(pid_, SIGKILL);
    has_ended(Clock::now() + 2s);  // the driver may hold on to a process whose GPU hangs
  }
  pid_ = 0;
  if (was_killed_) return "did not finish in time";
  if (WIFSIGNALED(status_)) return detail::text("crashed (", strsignal(WTERMSIG(status_)), ')');
  return WEXITSTATUS(status_) == 0 ? "" : detail::text("exited with status ", WEXITSTATUS(status_));
}

Outcome run_to_end(const Words& command, std::chrono::seconds limit) {
  Child child(command);
  Clock::time_point deadline = Clock::now() + limit;
  std::string output;
  while (auto line = child.read_line(deadline)) output += *line + '\n';
  return {child.finish(deadline), output};
}

}  // namespace hipimage::tool
