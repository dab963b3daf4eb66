// One line of LLVM's assembly syntax, taken apart. A decoder takes each operand and modifier that
// it understands, and whatever is left over refuses the instruction.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hipimage::sim {

// How an instruction reads a value. B is bits or unsigned, I is signed.
enum class Type : uint8_t { B16, I16, F16, B32, I32, F32, B64, I64, F64 };

constexpr uint32_t bits_of(Type type) { return 16U << (static_cast<int>(type) / 3); }
constexpr bool is_signed(Type type) { return static_cast<int>(type) % 3 == 1; }
constexpr bool is_float(Type type) { return static_cast<int>(type) % 3 == 2; }

struct Operand {
  enum class Kind {
    Vector,
    Scalar,
    Null,
    Off,
    Integer,  // a constant that needs no widening
    Literal,  // 32 bits from the instruction stream
    Real,
    List,    // [v0, v4, v[6:7]]
    Symbol,  // hwreg(...), sendmsg(...)
  };

  Kind kind = Kind::Symbol;
  int index = 0;
  int count = 1;
  int64_t integer = 0;
  double real = 0;
  bool negate = false;
  bool absolute = false;
  bool sign_extend = false;
  bool high_half = false;
  std::vector<int> list;
  std::string text;

  // The value of a constant, as an operand of some type.
  uint64_t constant(Type type) const;
};

// A scalar register or a constant.
struct ScalarSource {
  int index = -1;
  uint64_t constant = 0;

  uint32_t read(const uint32_t* sgpr) const {
    return index < 0 ? static_cast<uint32_t>(constant) : sgpr[index];
  }
  uint64_t read_pair(const uint32_t* sgpr) const {
    return index < 0 ? constant : uint64_t{sgpr[index + 1]} << 32 | sgpr[index];
  }
};

// Every function throws a Fault when the line does not have what is asked for.
class Syntax {
 public:
  explicit Syntax(std::string_view line);

  // Without _e32, _e64, _sdwa and _dpp.
  static std::string_view mnemonic_of(std::string_view line);
  const std::string& mnemonic() const { return mnemonic_; }

  size_t operands_left() const { return operands_.size() - next_; }
  const Operand& peek() const;
  const Operand& take();
  // These give the first register's index, and check the number of registers unless it is zero.
  int take_vector(int count = 1);
  int take_scalar(int count = 0);
  // -1 for `off`.
  int take_optional_vector(int count = 1);
  ScalarSource take_scalar_source(Type type = Type::B32);
  int64_t take_immediate();

  bool take_flag(std::string_view name);
  std::optional<std::string> take_text(std::string_view name);
  std::optional<int64_t> take_number(std::string_view name);
  std::optional<std::vector<int>> take_list(std::string_view name);
  // Takes the modifiers that steer caches. Returns whether they ask an atomic for its old value.
  bool take_cache_policy();

  void check_all_taken() const;

 private:
  struct Modifier {
    std::string name;
    std::string value;
  };

  const Operand& take_registers(Operand::Kind kind, int count);

  std::string mnemonic_;
  std::vector<Operand> operands_;
  size_t next_ = 0;
  std::vector<Modifier> modifiers_;
};

// The arguments of `name(a, b, c)`, or nothing if the text is no such call.
std::vector<std::string_view> call_arguments(std::string_view text, std::string_view name);

}  // namespace hipimage::sim
