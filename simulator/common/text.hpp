// Small string helpers.
#pragma once

#include <cstdarg>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hipimage::sim {

[[gnu::format(printf, 1, 2)]] std::string format(const char* pattern, ...);
[[gnu::format(printf, 1, 0)]] std::string format_list(const char* pattern, va_list arguments);

std::vector<std::string_view> split(std::string_view text, char separator);

// Decimal or 0x-prefixed, with an optional minus sign, and nothing else.
std::optional<int64_t> parse_integer(std::string_view text);

inline bool starts_with(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline bool consume_prefix(std::string_view& text, std::string_view prefix) {
  if (!starts_with(text, prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

inline bool consume_suffix(std::string_view& text, std::string_view suffix) {
  if (text.size() < suffix.size() || text.substr(text.size() - suffix.size()) != suffix) {
    return false;
  }
  text.remove_suffix(suffix.size());
  return true;
}

// Whether `word` is one of the space-separated `words`.
bool is_one_of(std::string_view word, std::string_view words);

}  // namespace hipimage::sim
