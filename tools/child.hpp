// Another program, whose output is read as it comes and which cannot make us wait for ever.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>

#include "process.hpp"

namespace hipimage::tool {

using Clock = std::chrono::steady_clock;

class Child {
 public:
  explicit Child(const Words& command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // From its standard output and error. Nothing once it has closed them, or past the deadline.
  std::optional<std::string> read_line(Clock::time_point deadline);

  // Waits until the deadline, and then kills it. Gives how it ended, as in "exited with status 1",
  // or nothing if it succeeded.
  std::string finish(Clock::time_point deadline);
  bool was_killed() const { return was_killed_; }

 private:
  bool has_ended(Clock::time_point deadline);

  pid_t pid_ = 0;
  int output_ = -1;
  int status_ = 0;
  bool was_killed_ = false;
  std::string unread_;
};

struct Outcome {
  std::string failure;  // as Child::finish gives it
  std::string output;
};

Outcome run_to_end(const Words& command, std::chrono::seconds limit);

}  // namespace hipimage::tool
