// Builds error messages and throws them.
#pragma once

#include <cstring>
#include <sstream>
#include <string>
#include <utility>

#include <hipimage/error.hpp>
#include <hipimage/format.hpp>

namespace hipimage::detail {

inline std::ostream& operator<<(std::ostream& out, Format format) {
  return out << format_info(format).name;
}

template <class... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream out;
  (out << ... << parts);
  return out.str();
}

template <class Range>
std::string comma_list(const Range& items) {
  std::string list;
  for (const auto& item : items) list += text(list.empty() ? "" : ", ", item);
  return list.empty() ? "none" : list;
}

template <class... Parts>
[[noreturn, gnu::cold]] void fail_with(ErrorKind kind, const Parts&... parts) {
  throw Error(text(parts...), kind);
}

template <class... Parts>
[[noreturn, gnu::cold]] void fail(const Parts&... parts) {
  fail_with(ErrorKind::InvalidArgument, parts...);
}

// An error's message without the library's name, to be quoted in another.
inline const char* cause_of(const Error& error) { return std::strchr(error.what(), ' ') + 1; }

}  // namespace hipimage::detail
