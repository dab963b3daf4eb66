#include "response_files.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "code/bytes.hpp"
#include "fail.hpp"

namespace hipimage::tool {
namespace {

using detail::fail;
using detail::starts_with;

// White space parts words. Quotes of either kind join them, and a backslash escapes anywhere.
Words words_in(const std::string& text) {
  Words words(1);
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\' && i + 1 < text.size()) {
      words.back() += text[++i];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else if (quote != 0 || std::strchr(" \t\r\n", c) == nullptr) {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

// `open_files` are those whose words these are.
void read_into(Words& result, const Words& words, Words open_files) {
  for (const std::string& word : words) {
    std::ifstream file;
    std::error_code missing;
    if (starts_with(word, "@") && !std::filesystem::is_directory(word.substr(1), missing)) {
      file.open(word.substr(1));
    }
    if (!file.is_open()) {
      result.push_back(word);
      continue;
    }
    if (contains(open_files, word)) fail(word, ": this response file names itself");
    std::string text(std::istreambuf_iterator<char>(file), {});
    if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff")) {
      fail(word, ": this response file is in UTF-16; save it as UTF-8");
    }
    if (starts_with(text, "\xef\xbb\xbf")) text.erase(0, 3);
    open_files.push_back(word);
    read_into(result, words_in(text), open_files);
    open_files.pop_back();
  }
}

}  // namespace

Words with_response_files_read(const Words& arguments) {
  Words words;
  read_into(words, arguments, {});
  return words;
}

Words within_system_limits(const Words& command) {
  std::string text;
  for (size_t i = 1; i < command.size(); ++i) {
    for (char c : command[i]) text += {'\\', c};
    text += '\n';
  }
  // Linux takes at least this much, and no longer single word.
  constexpr size_t kSurelyFits = size_t{128} * 1024;
  if (text.size() < kSurelyFits) return command;
  // The compiler inherits it, so that nothing is left to remove.
  const int descriptor = memfd_create("arguments", 0);
  const std::string path = detail::text("/proc/self/fd/", descriptor);
  if (descriptor < 0 || !(std::ofstream(path) << text << std::flush)) {
    fail("cannot write a response file: ", std::strerror(errno));
  }
  return {command.front(), '@' + path};
}

}  // namespace hipimage::tool
