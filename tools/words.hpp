// Lists of words: command lines, GPUs and the like.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace hipimage::tool {

using Words = std::vector<std::string>;

inline void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

inline bool contains(const Words& words, const std::string& word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// It keeps empty words, so an empty list gives one.
inline Words split(const std::string& list, char separator) {
  Words words(1);
  for (char c : list) {
    if (c == separator) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  return words;
}

inline Words without_repeats(const Words& words) {
  Words kept;
  for (const std::string& word : words) {
    if (!contains(kept, word)) kept.push_back(word);
  }
  return kept;
}

}  // namespace hipimage::tool
