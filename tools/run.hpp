// `hipimage run`.
#pragma once

#include "process.hpp"

namespace hipimage::tool {

struct RunOptions {
  std::string gpus;  // to simulate, separated by commas; empty for the machine's own
  std::string stats_file;
  bool drop_in = false;
  bool checked = false;
  bool counts_out_of_range = false;
  Words command;
};

// Throws unless `gpus` names one or more that can be simulated.
void check_simulated(const std::string& gpus);

int run(const RunOptions& options);

}  // namespace hipimage::tool
