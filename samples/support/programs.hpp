// Starts other programs.
#pragma once

#include <string>
#include <vector>

namespace samples {

// Runs another program, outside the simulator, and returns its exit status.
int run_program(const std::vector<std::string>& command);
// The same, beside this one. The program gets one end of a Unix socket as its standard input.
class Partner {
 public:
  explicit Partner(const std::vector<std::string>& command);
  Partner(const Partner&) = delete;
  Partner& operator=(const Partner&) = delete;
  ~Partner() { finish(); }

  int socket() const { return socket_; }
  // Waits until it writes to the socket, or exits.
  bool speaks() const;
  // Closes the socket, and waits for the exit status.
  int finish();

 private:
  int socket_ = -1, process_ = 0, status_ = 0;
};

}  // namespace samples
