// The file of `hipimage run --stats`. It is complete JSON after every dispatch.
#pragma once

#include <mutex>
#include <string>

#include "core/dispatch.hpp"

namespace hipimage::sim {

class StatsFile {
 public:
  // Starts the file afresh, unless another simulated process is still writing to it.
  explicit StatsFile(const std::string& path);

  void append(const DispatchRecord& record);

 private:
  void write_at(long offset, const std::string& text) const;

  std::string path_;
  int file_;
  std::mutex mutex_;
};

}  // namespace hipimage::sim
