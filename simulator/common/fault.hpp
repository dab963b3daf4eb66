// How the simulator refuses. A Fault never leaves the library: it ends a launch or fails a call.
#pragma once

#include <stdexcept>
#include <string>

namespace hipimage::sim {

class Fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

[[noreturn, gnu::cold, gnu::format(printf, 1, 2)]] void fail(const char* pattern, ...);

// Writes one message to standard error.
void report(const std::string& message);

// Reports, and exits with kFaultStatus. HIP would abort after a fault, with a message that hides
// ours.
constexpr int kFaultStatus = 70;
[[noreturn]] void end_run(const std::string& message);

}  // namespace hipimage::sim
