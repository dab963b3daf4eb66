// Helpers for the tables that map mnemonics to their meanings.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "common/text.hpp"

namespace hipimage::sim {

// An entry may have several names, since generations rename instructions.
template <class Entry>
class NameTable {
 public:
  // The names are separated by spaces.
  [[gnu::noinline]] Entry& insert(std::string_view names, const Entry& entry) {
    Entry& kept = entries_.emplace_back(entry);
    for (const std::string_view name : split(names, ' ')) by_name_.emplace(name, &kept);
    return kept;
  }

  const Entry* find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
  }

 private:
  std::deque<Entry> entries_;
  std::map<std::string, const Entry*, std::less<>> by_name_;
};

// Lets a plain function call a lambda without captures by its type, and so inline it.
template <class Lambda>
inline std::optional<Lambda> kept_lambda;

template <class Lambda>
void keep(const Lambda& lambda) {
  static_assert(std::is_empty_v<Lambda>);
  kept_lambda<Lambda>.emplace(lambda);
}

}  // namespace hipimage::sim
