// Finds the picture or the depth among the layers and parts of an EXR, by their names.
#pragma once

#include <string>
#include <vector>

#include "picture.hpp"

namespace samples {

struct ExrPart {
  std::string name;  // empty in a file of one part
  std::vector<std::string> channels;
};

struct ExrChannels {
  int part;
  // One, or four, of which those that the file lacks are empty.
  std::vector<std::string> names;
  bool is_grey = false;  // the first stands for all three colours
};

// Throws an error that lists the candidates, unless one is better than all others.
ExrChannels choose_channels(const std::vector<ExrPart>& parts, Content content);

}  // namespace samples
