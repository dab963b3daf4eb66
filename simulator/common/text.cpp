#include "common/text.hpp"

#include <charconv>
#include <cstdio>

namespace hipimage::sim {

std::string format_list(const char* pattern, va_list arguments) {
  va_list copy;
  va_copy(copy, arguments);
  std::string text(std::vsnprintf(nullptr, 0, pattern, copy), '\0');
  va_end(copy);
  std::vsnprintf(text.data(), text.size() + 1, pattern, arguments);
  return text;
}

std::string format(const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  std::string text = format_list(pattern, arguments);
  va_end(arguments);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (;;) {
    const size_t end = text.find(separator);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::optional<int64_t> parse_integer(std::string_view text) {
  const bool negative = consume_prefix(text, "-");
  const int base = consume_prefix(text, "0x") ? 16 : 10;
  uint64_t value = 0;
  const auto parsed = std::from_chars(text.begin(), text.end(), value, base);
  if (parsed.ec != std::errc() || parsed.ptr != text.end()) return std::nullopt;
  return static_cast<int64_t>(negative ? 0 - value : value);
}

bool is_one_of(std::string_view word, std::string_view words) {
  for (size_t at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) {
      return true;
    }
  }
  return false;
}

}  // namespace hipimage::sim
