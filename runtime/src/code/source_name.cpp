// A mangled name can refer to its own earlier parts, so each few bytes of it can double the
// demangler's work, which cannot be interrupted. So the work is bounded beforehand, and the
// parameters, which hold most such references, are left out.
#include <cxxabi.h>

#include <charconv>
#include <cstdlib>
#include <map>
#include <memory>

#include "code/binding_table.hpp"
#include "code/names.hpp"

namespace hipimage::detail {
namespace {

constexpr double kMostSteps = 1 << 22;  // some milliseconds

// In "_ZN2ns4blurILi4EEEvPf", just after "blur".
size_t end_of_identifiers(Bytes symbol) {
  const bool is_nested = starts_with(symbol, "_ZN");
  Bytes rest = symbol.substr(is_nested ? 3 : 2);
  do {
    if (starts_with(rest, "L")) rest.remove_prefix(1);  // static
    size_t length = 0;
    const char* start = std::from_chars(rest.data(), rest.data() + rest.size(), length).ptr;
    const size_t digits = start - rest.data();
    if (length == 0 || length > rest.size() - digits) break;
    rest.remove_prefix(digits + length);
  } while (is_nested);
  return symbol.size() - rest.size();
}

// How many times the demangler may pass over `part`. It errs upwards: without parsing, it takes
// what only looks like a reference, within an identifier, for one.
double most_passes(Bytes part) {
  std::map<Bytes, int> substitutions;  // S_, S0_, ..., each with its number of uses
  double parameters = 1, packs = 1;
  for (size_t at = 0; at < part.size(); ++at) {
    const Bytes rest = part.substr(at);
    if (starts_with(rest, "Dp") || starts_with(rest, "sp")) packs *= double(part.size());
    if (rest[0] != 'S' && rest[0] != 'T') continue;
    // No name that is demangled has so many parts that their numbers need three digits.
    const Bytes number = rest.substr(std::min(rest.find_first_not_of('0', 1), rest.size()), 3);
    const size_t end = number.find_first_not_of("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (end == Bytes::npos || number[end] != '_') continue;
    if (rest[0] == 'T') parameters *= 2;
    if (rest[0] == 'S') ++substitutions[rest.substr(0, rest.find('_'))];
  }
  // The way to any one part follows each substitution at most once.
  double passes = 1;
  for (const auto& [substitution, uses] : substitutions) passes *= 1 + uses;
  // Through a template's parameter (T_) it can come round once more, and for each of a pack.
  return parameters == 1 ? passes : passes * passes * parameters * packs;
}

std::string without(std::string name, Bytes part) {
  for (size_t at = 0; (at = name.find(part, at)) != std::string::npos;) name.erase(at, part.size());
  return name;
}

}  // namespace

std::string source_name(const std::string& symbol) {
  if (!starts_with(symbol, "_Z")) return symbol;
  // The name ends with its identifiers or with an E: the first such place where it is whole.
  const size_t first = end_of_identifiers(symbol);
  double steps = 0;
  for (size_t end = first; end <= symbol.size(); ++end) {
    const bool has_arguments = symbol[end] == 'I';
    if (has_arguments || (end > first && symbol[end - 1] != 'E')) continue;
    const std::string start = symbol.substr(0, end);
    steps += double(end) * most_passes(Bytes(start).substr(first));
    if (steps > kMostSteps) break;
    const std::unique_ptr<char, decltype(&std::free)> name(
        __cxxabiv1::__cxa_demangle(start.c_str(), nullptr, nullptr, nullptr), &std::free);
    if (!name) continue;
    if (std::strlen(name.get()) > kMaxSymbolBytes) break;
    return without(name.get(), "(anonymous namespace)::");
  }
  return symbol;
}

}  // namespace hipimage::detail
