// The scalar unit's integer instructions. Its float instructions are the vector unit's, on one
// lane.

#include <algorithm>
#include <utility>

#include "common/fault.hpp"
#include "isa/decoder.hpp"
#include "isa/integer_math.hpp"
#include "isa/name_table.hpp"
#include "isa/syntax.hpp"

namespace hipimage::sim {
namespace {

// An operation is a function of the condition code, which it may change, and of its sources.
using Scc = u32&;

enum class Form {
  Plain,
  Compare,    // no destination
  Update,     // the destination is also the first source
  SaveExec,   // exec = f(source, exec), and the destination gets the old exec
  WriteExec,  // the same, but the destination gets the new exec
};

struct ScalarAlu : Instruction {
  int destination = kDiscarded;
  int saved_exec = kDiscarded;
  ScalarSource sources[2];
};

struct ScalarOperation {
  void (*run)(const Instruction&, Wave&);
  Type types[2];
  size_t source_count;
  bool wide_result;
  Form form = Form::Plain;
};

template <class T>
constexpr Type kTypeOf = sizeof(T) == 8 ? (std::is_signed_v<T> ? Type::I64 : Type::B64)
                                        : (std::is_signed_v<T> ? Type::I32 : Type::B32);

template <class T>
T read(const ScalarSource& source, const Wave& wave) {
  return static_cast<T>(sizeof(T) == 8 ? source.read_pair(wave.sgpr) : source.read(wave.sgpr));
}

template <class T>
void write(Wave& wave, int index, T value) {
  if (sizeof(T) == 8) return wave.set_pair(index, value);
  wave.sgpr[index] = static_cast<u32>(value);
}

template <class Lambda, class Result, class A, class... B>
void run_operation(const Instruction& instruction, Wave& wave) {
  const auto& alu = static_cast<const ScalarAlu&>(instruction);
  const auto old_exec = static_cast<Result>(wave.pair(kExec));
  const Result result = (*kept_lambda<Lambda>)(wave.sgpr[kScc], read<A>(alu.sources[0], wave),
                                               read<B>(alu.sources[1], wave)...);
  write(wave, alu.destination, result);
  if (alu.saved_exec != kDiscarded) write(wave, alu.saved_exec, old_exec);
}

class ScalarTable : public NameTable<ScalarOperation> {
 public:
  template <class Lambda>
  void add(std::string_view names, Lambda lambda, Form form = Form::Plain) {
    keep(lambda);
    insert(names, describe<Lambda>(&Lambda::operator())).form = form;
  }

  // Adds the names of another form of an operation that is already there.
  void add_form(std::string_view names, std::string_view model, Form form) {
    insert(names, *find(model)).form = form;
  }

 private:
  template <class Lambda, class Result, class... Sources>
  static ScalarOperation describe(Result (Lambda::*)(Scc, Sources...) const) {
    return {run_operation<Lambda, Result, Sources...>,
            {kTypeOf<Sources>...},
            sizeof...(Sources),
            sizeof(Result) == 8};
  }
};

template <class T>
T nonzero(Scc scc, T value) {
  scc = value != 0;
  return value;
}

u32 carrying(Scc scc, u64 sum) {
  scc = sum >> 32 != 0;
  return static_cast<u32>(sum);
}

u32 overflowing(Scc scc, i64 sum) {
  scc = sum != static_cast<i32>(sum);
  return static_cast<u32>(sum);
}

// Appends a suffix to each of several names.
std::string each(std::string_view names, std::string_view suffix) {
  std::string result;
  for (const std::string_view name : split(names, ' ')) {
    result.append(result.empty() ? "" : " ").append(name).append(suffix);
  }
  return result;
}

template <class T>
void add_logic(ScalarTable& t, std::string_view b) {
  const auto add = [&](std::string_view names, auto lambda) {
    t.add(each(names, b), lambda);
    const std::string model = each(split(names, ' ')[0], b);
    t.add_form(each(each(names, "_saveexec"), b), model, Form::SaveExec);
    t.add_form(each(each(names, "_wrexec"), b), model, Form::WriteExec);
  };
  add("s_and", [](Scc scc, T x, T y) { return nonzero<T>(scc, x & y); });
  add("s_or", [](Scc scc, T x, T y) { return nonzero<T>(scc, x | y); });
  add("s_xor", [](Scc scc, T x, T y) { return nonzero<T>(scc, x ^ y); });
  add("s_nand", [](Scc scc, T x, T y) { return nonzero<T>(scc, ~(x & y)); });
  add("s_nor", [](Scc scc, T x, T y) { return nonzero<T>(scc, ~(x | y)); });
  add("s_xnor", [](Scc scc, T x, T y) { return nonzero<T>(scc, ~(x ^ y)); });
  add("s_andn1 s_and_not0", [](Scc scc, T x, T y) { return nonzero<T>(scc, ~x & y); });
  add("s_andn2 s_and_not1", [](Scc scc, T x, T y) { return nonzero<T>(scc, x & ~y); });
  add("s_orn1 s_or_not0", [](Scc scc, T x, T y) { return nonzero<T>(scc, ~x | y); });
  add("s_orn2 s_or_not1", [](Scc scc, T x, T y) { return nonzero<T>(scc, x | ~y); });
}

template <class T>
void add_bit_operations(ScalarTable& t, std::string_view b) {
  constexpr u32 kBits = 8 * sizeof(T);
  constexpr T kOne = 1;
  t.add(each("s_mov", b), [](Scc, T x) { return x; });
  t.add(each("s_cmov", b), [](Scc scc, T old, T x) { return scc ? x : old; }, Form::Update);
  t.add(each("s_cselect", b), [](Scc scc, T x, T y) { return scc ? x : y; });
  t.add(each("s_not", b), [](Scc scc, T x) { return nonzero<T>(scc, ~x); });
  t.add(each("s_lshl", b), [](Scc scc, T x, u32 n) { return nonzero<T>(scc, x << n % kBits); });
  t.add(each("s_lshr", b), [](Scc scc, T x, u32 n) { return nonzero<T>(scc, x >> n % kBits); });
  t.add(each("s_bfm", b),
        [](Scc, u32 width, u32 first) { return ((kOne << width % kBits) - 1) << first % kBits; });
  t.add(each("s_brev", b), [](Scc, T x) -> T {
    return join(reverse_bits(u64{x} >> 32), reverse_bits(x)) >> (64 - kBits);
  });
  t.add(each("s_bcnt0_i32", b),
        [](Scc scc, T x) { return nonzero<u32>(scc, kBits - __builtin_popcountll(x)); });
  t.add(each("s_bcnt1_i32", b),
        [](Scc scc, T x) { return nonzero<u32>(scc, __builtin_popcountll(x)); });
  t.add(each("s_ff0_i32", b), [](Scc, T x) { return lowest_set_bit(static_cast<T>(~x)); });
  t.add(each("s_ff1_i32 s_ctz_i32", b), [](Scc, T x) { return lowest_set_bit(x); });
  t.add(
      each("s_bitset0", b), [](Scc, T x, u32 n) { return x & ~(kOne << n % kBits); }, Form::Update);
  t.add(each("s_bitset1", b), [](Scc, T x, u32 n) { return x | kOne << n % kBits; }, Form::Update);
  t.add(
      each("s_bitcmp0", b), [](Scc scc, T x, u32 n) { return scc = ~x >> n % kBits & 1; },
      Form::Compare);
  t.add(
      each("s_bitcmp1", b), [](Scc scc, T x, u32 n) { return scc = x >> n % kBits & 1; },
      Form::Compare);
  t.add(each("s_wqm", b), [](Scc scc, T x) {
    return nonzero<T>(scc, ((x | x >> 1 | x >> 2 | x >> 3) & (~T{0} / 15)) * 15);
  });
  t.add(each("s_quadmask", b), [](Scc scc, T x) {
    T quads = 0;
    for (u32 i = 0; i < kBits / 4; ++i) quads |= T{(x >> 4 * i & 15) != 0} << i;
    return nonzero(scc, quads);
  });
}

template <class T>
void add_by_signedness(ScalarTable& t, std::string_view type) {
  const auto compare = [&](std::string_view relation, auto lambda) {
    t.add(each(each("s_cmp s_cmpk", relation), type), lambda, Form::Compare);
  };
  compare("_eq", [](Scc scc, T x, T y) { return scc = x == y; });
  compare("_lg", [](Scc scc, T x, T y) { return scc = x != y; });
  t.add(each("s_bfe", type), [](Scc scc, T x, u32 place) {
    return nonzero(scc, extract_bits(x, place, field(place, 16, 7)));
  });
  if constexpr (sizeof(T) == 4) {
    compare("_lt", [](Scc scc, T x, T y) { return scc = x < y; });
    compare("_le", [](Scc scc, T x, T y) { return scc = x <= y; });
    compare("_gt", [](Scc scc, T x, T y) { return scc = x > y; });
    compare("_ge", [](Scc scc, T x, T y) { return scc = x >= y; });
    t.add(each("s_min", type), [](Scc scc, T x, T y) { return (scc = x < y) ? x : y; });
    t.add(each("s_max", type), [](Scc scc, T x, T y) { return (scc = x > y) ? x : y; });
    t.add(each("s_mul_hi", type), [](Scc, T x, T y) { return multiply_high(x, y); });
  }
}

void add_arithmetic(ScalarTable& t) {
  t.add("s_add_u32 s_add_co_u32", [](Scc scc, u32 x, u32 y) { return carrying(scc, u64{x} + y); });
  t.add("s_sub_u32 s_sub_co_u32", [](Scc scc, u32 x, u32 y) { return carrying(scc, u64{x} - y); });
  t.add("s_addc_u32 s_add_co_ci_u32",
        [](Scc scc, u32 x, u32 y) { return carrying(scc, u64{x} + y + scc); });
  t.add("s_subb_u32 s_sub_co_ci_u32",
        [](Scc scc, u32 x, u32 y) { return carrying(scc, u64{x} - y - scc); });
  t.add("s_add_i32 s_add_co_i32",
        [](Scc scc, i32 x, i32 y) { return overflowing(scc, i64{x} + y); });
  t.add("s_sub_i32 s_sub_co_i32",
        [](Scc scc, i32 x, i32 y) { return overflowing(scc, i64{x} - y); });
  t.add("s_lshl1_add_u32", [](Scc scc, u32 x, u32 y) { return carrying(scc, u64{x} * 2 + y); });
  t.add("s_lshl2_add_u32", [](Scc scc, u32 x, u32 y) { return carrying(scc, u64{x} * 4 + y); });
  t.add("s_lshl3_add_u32", [](Scc scc, u32 x, u32 y) { return carrying(scc, u64{x} * 8 + y); });
  t.add("s_lshl4_add_u32", [](Scc scc, u32 x, u32 y) { return carrying(scc, u64{x} * 16 + y); });
  t.add("s_add_nc_u64", [](Scc, u64 x, u64 y) { return x + y; });
  t.add("s_sub_nc_u64", [](Scc, u64 x, u64 y) { return x - y; });
  t.add("s_mul_u64", [](Scc, u64 x, u64 y) { return x * y; });
  t.add("s_mul_i32", [](Scc, u32 x, u32 y) { return x * y; });
  t.add("s_abs_i32", [](Scc scc, i32 x) { return nonzero<u32>(scc, std::abs(i64{x})); });
  t.add("s_absdiff_i32", [](Scc scc, u32 x, u32 y) {
    return nonzero<u32>(scc, std::abs(i64{static_cast<i32>(x - y)}));
  });
  t.add("s_ashr_i32", [](Scc scc, i32 x, u32 n) { return nonzero(scc, x >> n % 32); });
  t.add("s_ashr_i64", [](Scc scc, i64 x, u32 n) { return nonzero(scc, x >> n % 64); });

  t.add_form("s_movk_i32", "s_mov_b32", Form::Plain);
  t.add_form("s_cmovk_i32", "s_cmov_b32", Form::Update);
  t.add_form("s_addk_i32 s_addk_co_i32", "s_add_i32", Form::Update);
  t.add_form("s_mulk_i32", "s_mul_i32", Form::Update);
}

void add_conversions(ScalarTable& t) {
  t.add("s_flbit_i32_b32 s_clz_i32_u32", [](Scc, u32 x) { return leading_zeros(x); });
  t.add("s_flbit_i32_b64 s_clz_i32_u64", [](Scc, u64 x) { return leading_zeros(x); });
  t.add("s_flbit_i32 s_cls_i32", [](Scc, i32 x) { return leading_sign_bits(x); });
  t.add("s_flbit_i32_i64 s_cls_i32_i64", [](Scc, i64 x) { return leading_sign_bits(x); });
  t.add("s_sext_i32_i8", [](Scc, u32 x) { return sign_extend(x, 8); });
  t.add("s_sext_i32_i16", [](Scc, u32 x) { return sign_extend(x, 16); });
  t.add("s_pack_ll_b32_b16", [](Scc, u32 x, u32 y) { return (x & 0xffff) | y << 16; });
  t.add("s_pack_lh_b32_b16", [](Scc, u32 x, u32 y) { return (x & 0xffff) | (y & 0xffff0000); });
  t.add("s_pack_hl_b32_b16", [](Scc, u32 x, u32 y) { return x >> 16 | y << 16; });
  t.add("s_pack_hh_b32_b16", [](Scc, u32 x, u32 y) { return x >> 16 | (y & 0xffff0000); });
  t.add("s_bitreplicate_b64_b32", [](Scc, u32 x) {
    u64 doubled = 0;
    for (u32 i = 0; i < 32; ++i) doubled |= u64{x >> i & 1} * 3 << 2 * i;
    return doubled;
  });
}

const ScalarTable& scalar_table() {
  static const ScalarTable* table = [] {
    auto* t = new ScalarTable;
    add_logic<u32>(*t, "_b32");
    add_logic<u64>(*t, "_b64");
    add_bit_operations<u32>(*t, "_b32");
    add_bit_operations<u64>(*t, "_b64");
    add_by_signedness<u32>(*t, "_u32");
    add_by_signedness<i32>(*t, "_i32");
    add_by_signedness<u64>(*t, "_u64");
    add_by_signedness<i64>(*t, "_i64");
    add_arithmetic(*t);
    add_conversions(*t);
    return t;
  }();
  return *table;
}

// The constant in s_movk_i32 and its kin has 16 bits.
bool has_signed_short_constant(std::string_view name) {
  return contains(name, "k_") && consume_suffix(name, "_i32");
}

InstructionPtr decode_relative_move(Syntax& syntax) {
  const std::string& name = syntax.mnemonic();
  if (!is_one_of(name, "s_movrels_b32 s_movrels_b64 s_movreld_b32 s_movreld_b64")) return nullptr;
  const bool moves_source = starts_with(name, "s_movrels");
  const bool wide = contains(name, "64");
  const int to = syntax.take_scalar();
  const ScalarSource from = syntax.take_scalar_source(wide ? Type::B64 : Type::B32);
  return make_action([=](Wave& wave) {
    const u64 moved = u64{wave.sgpr[kM0]} + (moves_source ? from.index : to);
    // An index out of range reads the first register, or writes none.
    const int index = moved + wide < kVcc ? static_cast<int>(moved) : moves_source ? 0 : kDiscarded;
    const u64 value = moves_source ? wave.pair(index) : from.read_pair(wave.sgpr);
    const int destination = moves_source ? to : index;
    wide ? write(wave, destination, value) : write(wave, destination, static_cast<u32>(value));
  });
}

}  // namespace

InstructionPtr decode_scalar_alu(Syntax& syntax, const DecodeContext&) {
  const ScalarOperation* operation = scalar_table().find(syntax.mnemonic());
  if (!operation) return decode_relative_move(syntax);
  auto alu = std::make_unique<ScalarAlu>();
  alu->run = operation->run;
  const Form form = operation->form;
  if (form != Form::Compare) alu->destination = syntax.take_scalar(operation->wide_result ? 2 : 1);

  if (form == Form::SaveExec || form == Form::WriteExec) {
    alu->sources[0] = syntax.take_scalar_source(operation->types[0]);
    alu->sources[1].index = kExec;
    if (form == Form::WriteExec) {
      return make_action([alu = std::move(alu), wide = operation->wide_result](Wave& wave) {
        alu->run(*alu, wave);
        std::copy_n(wave.sgpr + alu->destination, wide ? 2 : 1, wave.sgpr + kExec);
      });
    }
    alu->saved_exec = std::exchange(alu->destination, kExec);
    return alu;
  }
  size_t source = 0;
  if (form == Form::Update) alu->sources[source++].index = alu->destination;
  for (; source < operation->source_count; ++source) {
    alu->sources[source] = syntax.take_scalar_source(operation->types[source]);
  }
  if (has_signed_short_constant(syntax.mnemonic())) {
    u64& constant = alu->sources[source - 1].constant;
    constant = sign_extend(constant, 16);
  }
  return alu;
}

}  // namespace hipimage::sim
