// Writes seeded random functions, which are then compiled both for the host and for the GPUs.
// Usage: generate_programs OUTPUT SEED COUNT

#include <cstdlib>
#include <fstream>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "kernels/arithmetic.hpp"

namespace {

using Patterns = std::vector<std::string>;

// In a pattern, <type> stands for an expression of that type, <T> for one of the pattern's own
// type, <int> and <real> for one of any such type, and <n> for a number below 32.
struct Grammar {
  const Patterns any_integer = {"u64(<T>) + u64(<T>)",
                                "u64(<T>) - u64(<T>)",
                                "u64(<T>) * u64(<T>)",
                                "u64(<T>) * u64(<T>) + u64(<T>)",
                                "u64(<T>) + u64(<T>) + u64(<T>)",
                                "<T> & <T>",
                                "<T> | <T>",
                                "<T> ^ <T>",
                                "~<T>",
                                "<T> & ~<T>",
                                "(<T> & <T>) | <T>",
                                "~(<T> ^ <T>)",
                                "least(<T>, <T>)",
                                "most(<T>, <T>)",
                                "least(most(<T>, <T>), <T>)",
                                "most(most(<T>, <T>), <T>)",
                                "<T> >> (<u32> % (8 * sizeof(@)))",
                                "u64(<T>) << (<u32> % (8 * sizeof(@)))",
                                "<T> >> (<n> % (8 * sizeof(@)))",
                                "(u64(<T>) << <n>) + u64(<T>)",
                                "<int>",
                                "<int>",
                                "<bool> ? <T> : <T>",
                                "truncated<@>(<f32>)",
                                "truncated<@>(<f64>)",
                                "<T> / divisor(<T>)",
                                "<T> % divisor(<T>)",
                                "<T> / 7",
                                "<bool>"};

  const Patterns any_real = {"<T> + <T>",
                             "<T> - <T>",
                             "<T> * <T>",
                             "-<T> * <T>",
                             "<T> * @(0.5)",
                             "<T> + @(1.25)",
                             "<bool> ? <T> : -<T>",
                             "least(<T>, <T>)",
                             "most(<T>, <T>)",
                             "<real>",
                             "<i16>",
                             "<u8>"};

  const Patterns float_or_double = {
      "<T> / <T>", "<T> / <T>", "<i32>", "<u32>", "<i64>", "<u64>", "__builtin_fma#(<T>, <T>, <T>)",
      "__builtin_fma#(<T>, @(3.7), -<T>)", "__builtin_fabs#(<T>) + <T>", "__builtin_floor#(<T>)",
      "__builtin_ceil#(<T>)", "__builtin_trunc#(<T>)", "__builtin_rint#(<T>)",
      "__builtin_copysign#(<T>, tidy(<T>))",
      // Adding zero hides which of two zeros was taken.
      "__builtin_fmin#(<T>, <T>) + 0", "__builtin_fmax#(__builtin_fmax#(<T>, <T>), <T>) + 0",
      "__builtin_fmin#(__builtin_fmax#(<T> * <T>, 0), 1) + 0"};

  const std::map<std::string, Patterns> by_type = {
      {"bool",
       {"<i32> < <i32>", "<u32> >= <u32>", "<u64> > <u64>", "<i64> <= <i64>", "<u8> == <u8>",
        "<i16> > <i16>", "<u16> != <u16>", "<f32> < <f32>", "!(<f32> >= <f32>)", "<f64> > <f64>",
        "<f16> <= <f16>", "<f32> != <f32>", "<bool> && <bool>", "<bool> != <bool>",
        "__builtin_isnan(<f32>)", "__builtin_isfinite(<f64>)", "(<u32> >> <n> & 1) != 0"}},
      {"u32",
       {"u64(<T>) * <T> >> 32", "(<T> & 0xffffff) * (<T> & 0xffffff) + <T>", "<T> >> <n> & 0x7f",
        "rotate(<T>, <T>)", "__builtin_bswap32(<T>)", "__builtin_popcount(<T>) + <T>",
        "leading_zeros(<u64>)", "trailing_zeros(<T>)", "saturating_sum(<T>, <T>)",
        "(<T> & 0xff00) | (<T> >> 16 & 0xff) | <T> << 24", "(<T> >> 16) + (<T> & 0xff)",
        "u32(<u16>) * <u16> + <T>", "record(<f32>)", "record(<f16x2>)", "record(<u16x2>)"}},
      {"i32",
       {"i64(<T>) * <T> >> 32", "i32(<i16>) * <i16>", "(<T> >> 8) * i64(<T> >> 8)",
        "i32(<u32> << <n>) >> 20", "i8(<T> >> 16) * i8(<T> >> 8)"}},
      {"u64", {"u64(<u32>) * <u32> + <T>", "__builtin_popcountll(<T>)", "record(<f64>)"}},
      {"i64", {"u64(i64(<i32>) * <i32>) + u64(<T>)"}},
      {"u16", {"saturating_sum(<T>, <T>)", "<u32> >> 16", "<u16x2>[1]"}},
      {"f32", {"__builtin_fmaf(<f16>, <f16>, <T>)", "u8(<u32> >> 16)", "f16(<f16x2>[1])"}},
      {"f16", {"<f16x2>[1]", "<f16x2>[0] * <f16x2>[1]"}},
      {"f16x2",
       {"<T> + <T>", "<T> * <T>", "<T> - <T>", "-<T>", "f16x2{<f16>, <f16>}",
        "<T> * f16x2{f16(2), f16(0.25)}", "f16x2{<T>[1], <T>[0]} + <T>"}},
      {"u16x2",
       {"<T> + <T>", "<T> * <T>", "<T> - <T>", "<T> >> (<T> & 15)", "<T> << (<T> & 15)",
        "<T> * <T> + <T>", "u16x2{<u16>, <u16>}", "<T> + u16x2{1, 300}"}},
  };

  const Patterns integers = {"u8", "i8", "u16", "i16", "u32", "i32", "u32", "i32", "u64", "i64"};
  const Patterns reals = {"f16", "f32", "f32", "f64"};
  const Patterns pairs = {"f16x2", "u16x2"};
};

class Generator : Grammar {
 public:
  explicit Generator(uint32_t seed) : random_(seed) {}

  std::string function(const std::string& name) {
    variables_.clear();
    std::string text =
        "DEVICE void " + name + "(const Inputs& each, const Inputs& all, u64* out) {\n";
    for (int i = 0; i < arithmetic::kResults; ++i) text += statement(i);
    return text + "}\n";
  }

 private:
  uint32_t below(size_t limit) { return random_() % limit; }
  const std::string& pick(const Patterns& from) { return from[below(from.size())]; }

  std::string statement(int number) {
    const std::string type = pick(below(8) == 0 ? pairs : below(2) == 0 ? reals : integers);
    const std::string name = "v" + std::to_string(number);
    uniform_ = below(4) == 0;
    std::string text = "  " + type + " " + name + " = " + expression(type, 3) + ";\n";
    variables_[uniform_ ? "uniform " + type : type].push_back(name);
    if (below(6) == 0) {
      text += "  if (" + expression("bool", 1) + ") {\n    for (u32 n = " + expression("u32", 0);
      text += " % 5; n > 0; --n) " + name + " = " + expression(type, 2) + ";\n  }\n";
    }
    return text + "  out[" + std::to_string(number) + "] = record(" + name + ");\n";
  }

  std::string leaf(const std::string& type) {
    const Patterns& earlier = variables_[uniform_ ? "uniform " + type : type];
    if (!earlier.empty() && below(3) == 0) return pick(earlier);
    const std::string set = uniform_ || below(4) == 0 ? "all." : "each.";
    const std::string index = "[" + std::to_string(below(arithmetic::kInputsPerType)) + "]";
    if (type == "f32") return set + "floats" + index;
    if (type == "f64") return set + "doubles" + index;
    if (type == "f16") return "reinterpret<f16>(" + set + "halves" + index + ")";
    if (type == "f16x2")
      return "f16x2{" + leaf("f16") + ", reinterpret<f16>(" + set + "halves[2])}";
    if (type == "u16x2") return "reinterpret<u16x2>(u32(" + set + "bits" + index + "))";
    if (below(6) == 0) return type + "(" + std::to_string(random_() >> below(32)) + "U)";
    return type + "(" + set + "bits" + index + (below(3) == 0 ? " >> 32)" : ")");
  }

  const Patterns& patterns_for(const std::string& type) {
    const auto particular = by_type.find(type);
    const bool only_particular = type == "bool" || type.size() > 3;
    if (particular != by_type.end() && (only_particular || below(3) == 0)) {
      return particular->second;
    }
    if (type[0] != 'f') return any_integer;
    return type != "f16" && below(3) != 0 ? float_or_double : any_real;
  }

  std::string expression(const std::string& type, int depth) {
    if (type != "bool" && (depth <= 0 || below(8) == 0)) return leaf(type);
    const std::string& pattern = pick(patterns_for(type));
    std::string text;
    for (size_t i = 0; i < pattern.size(); ++i) {
      const size_t end = pattern.find_first_not_of("abcdefghijklmnopqrstuvwxyzT0123456789", i + 1);
      if (pattern[i] == '<' && end > i + 1 && pattern[end] == '>') {
        text += placeholder(pattern.substr(i + 1, end - i - 1), type, depth - 1);
        i = end;
      } else if (pattern[i] == '#') {
        text += type == "f32" ? "f" : "";
      } else {
        text += pattern[i] == '@' ? type : pattern.substr(i, 1);
      }
    }
    return type == "f16" ? "rounded(f16(" + text + "))" : "static_cast<" + type + ">(" + text + ")";
  }

  std::string placeholder(const std::string& name, const std::string& type, int depth) {
    if (name == "n") return std::to_string(below(32));
    if (name == "int") return expression(pick(integers), depth);
    if (name == "real") return expression(pick(reals), depth);
    return expression(name == "T" ? type : name, depth);
  }

  std::mt19937 random_;
  bool uniform_ = false;
  std::map<std::string, Patterns> variables_;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return EXIT_FAILURE;
  // Unoptimised kernels are slow to compile, so only the first few are built that way.
  constexpr int kFirstPrograms = 3;
  std::ofstream out(argv[1]);
  Generator generator(std::stoul(argv[2]));
  std::string lists[2];
  // As a system header, its odd expressions draw no warnings.
  out << "#pragma GCC system_header\nnamespace arithmetic {\n";
  for (int i = 0; i < std::stoi(argv[3]); ++i) {
    const std::string name = "program" + std::to_string(i);
    out << generator.function(name);
    lists[i < kFirstPrograms ? 0 : 1] += " PROGRAM(" + name + ")";
  }
  out << "}\n#define FIRST_PROGRAMS" << lists[0] << "\n#define OTHER_PROGRAMS" << lists[1] << '\n';
  return out.flush() ? EXIT_SUCCESS : EXIT_FAILURE;
}
