// The vector unit's comparisons. Two values stand in exactly one relation, and a comparison is the
// set of relations for which it holds.

#include "isa/float_math.hpp"
#include "isa/vector_operations.hpp"

namespace hipimage::sim {
namespace {

enum Relation : u32 { kLess = 1, kEqual = 2, kGreater = 4, kUnordered = 8 };

// In the order of the sets' bits.
constexpr std::string_view kIntegerComparisons = "f lt eq le gt ne ge t";
constexpr std::string_view kFloatComparisons = "f lt eq le gt lg ge o u nge nlg ngt nle neq nlt t";

template <class T>
void add_relations(VectorTable& t, char letter) {
  const VectorOperation operation = make_operation([](T a, T b, Variant holds_for) {
    const u32 relation = a < b ? kLess : a == b ? kEqual : a > b ? kGreater : kUnordered;
    return (relation & holds_for.value) != 0;
  });
  u32 set = 0;
  for (std::string_view name :
       split(letter == 'f' ? kFloatComparisons : kIntegerComparisons, ' ')) {
    const auto names = [&](size_t bits) {
      const std::string stem(name);
      const std::string usual = format("v_cmp_%s_%c%zu", stem.c_str(), letter, bits);
      return name == "t" ? usual + format(" v_cmp_tru_%c%zu", letter, bits) : usual;
    };
    VectorOperation& row = t.insert(names(8 * sizeof(T)), operation);
    row.variant = set++;
    if (sizeof(T) == 4) row.narrow(names(16));
  }
}

// The classes are: signalling NaN, quiet NaN, then from -infinity through -0 and +0 to +infinity.
template <class T>
bool is_in_class(T value, u32 classes, T least_normal) {
  const T size = std::abs(value);
  const u32 rank = size == 0 ? 0 : size < least_normal ? 1 : std::isinf(size) ? 3 : 2;
  const u32 quiet = bit_cast<BitsOf<T>>(value) >> (kMantissaBits<T> - 1) & 1;
  const u32 bit = std::isnan(value) ? quiet : std::signbit(value) ? 5 - rank : 6 + rank;
  return (classes >> bit & 1) != 0;
}

}  // namespace

void add_comparisons(VectorTable& table) {
  add_relations<float>(table, 'f');
  add_relations<double>(table, 'f');
  add_relations<i32>(table, 'i');
  add_relations<i64>(table, 'i');
  add_relations<u32>(table, 'u');
  add_relations<u64>(table, 'u');
  table.add("v_cmp_class_f64", [](double a, u32 set) { return is_in_class(a, set, 0x1p-1022); });
  table.add("v_cmp_class_f32", [](float a, u32 set) { return is_in_class(a, set, 0x1p-126F); });
  auto& half =
      table.add("v_cmp_class_f16", [](float a, u32 set) { return is_in_class(a, set, 0x1p-14F); });
  half.sources[0] = Type::F16;
  half.sources[1] = Type::B16;
}

}  // namespace hipimage::sim
