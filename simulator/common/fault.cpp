#include "common/fault.hpp"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "common/text.hpp"

namespace hipimage::sim {

void fail(const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const std::string message = format_list(pattern, arguments);
  va_end(arguments);
  throw Fault(message);
}

void report(const std::string& message) {
  std::fprintf(stderr, "hipimage simulator: error: %s\n", message.c_str());
}

void end_run(const std::string& message) {
  // What the program has printed so far is kept, unless it is printing now.
  if (ftrylockfile(stdout) == 0) std::fflush(stdout);
  report(message);
  std::_Exit(kFaultStatus);
}

}  // namespace hipimage::sim
