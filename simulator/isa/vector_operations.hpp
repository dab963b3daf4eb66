// The table of what the vector unit computes. A row is a function of one lane's values, such as
//   table.add("v_add_f32", [](float a, float b) { return a + b; }).narrow("v_add_f16");
// from which a loop over 32 lanes is compiled. Operands, modifiers and masks are vector_alu.cpp's.
//
// Values of 16 bits reach a function widened to 32, and its result is narrowed again.
#pragma once

#include <utility>

#include "common/bits.hpp"
#include "common/lanes.hpp"
#include "isa/integer_math.hpp"
#include "isa/name_table.hpp"
#include "isa/syntax.hpp"

namespace hipimage::sim {

// Beside numbers, a function may take its lane's bit of a mask as a bool, and a Variant.
// It may return a bool, for a mask, or a number with one.
struct Variant {
  u32 value;
};

template <class T>
struct Flagged {
  T value;
  u32 flag;  // a bool here would keep the loop from vectorising
};

// A value of 64 bits is two rows. Returns the mask that the function gave.
using LaneFunction = u32 (*)(Lanes* result, const Lanes* a, const Lanes* b, const Lanes* c,
                             u32 mask, u32 variant);

class VectorTable;

struct VectorOperation {
  LaneFunction function = nullptr;
  LaneFunction saturating_function = nullptr;  // for integers under the clamp modifier
  Type result = Type::B32;
  Type sources[3] = {};
  int source_count = 0;
  bool has_result = false;
  bool writes_mask = false;
  bool reads_mask = false;
  bool accumulates = false;  // the destination is also the last source
  u32 variant = 0;
  VectorTable* table = nullptr;

  // The same with 16 bits for every operand.
  VectorOperation narrowed() const;

  // Each of these adds a row that shares the function, and returns this one.
  VectorOperation& narrow(std::string_view names);
  VectorOperation& retyped(std::string_view names, Type new_result,
                           std::initializer_list<Type> new_sources);
  VectorOperation& accumulating(std::string_view names);

  template <class Lambda>
  VectorOperation& saturating(Lambda lambda);
};

namespace lane_loop {

template <class T>
constexpr Type kTypeOf = std::is_same_v<T, float>    ? Type::F32
                         : std::is_same_v<T, double> ? Type::F64
                         : std::is_same_v<T, i32>    ? Type::I32
                         : std::is_same_v<T, i64>    ? Type::I64
                         : std::is_same_v<T, u64>    ? Type::B64
                                                     : Type::B32;

template <class T>
constexpr Type kTypeOf<Flagged<T>> = kTypeOf<T>;

template <class T>
constexpr bool kIsNumber = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

template <class T>
T load(const Lanes* rows, int i, u32 mask, u32 variant) {
  if constexpr (std::is_same_v<T, bool>) {
    return has_lane(mask, i);
  } else if constexpr (std::is_same_v<T, Variant>) {
    return {variant};
  } else if constexpr (sizeof(T) == 8) {
    return bit_cast<T>(join(rows[0][i], rows[1][i]));
  } else {
    return bit_cast<T>(rows[0][i]);
  }
}

// Returns the lane's contribution to the mask.
template <class T>
u32 store(Lanes* rows, int i, T value) {
  if constexpr (std::is_same_v<T, bool>) {
    return kLaneBit[i] & all_ones_if(value);
  } else if constexpr (!kIsNumber<T>) {
    return store(rows, i, value.value) | store(rows, i, value.flag != 0);
  } else if constexpr (sizeof(T) == 8) {
    rows[0][i] = static_cast<u32>(bit_cast<u64>(value));
    rows[1][i] = static_cast<u32>(bit_cast<u64>(value) >> 32);
    return 0;
  } else {
    rows[0][i] = bit_cast<u32>(value);
    return 0;
  }
}

template <class Lambda, class Signature, class Indices>
struct Loop;

template <class Lambda, class Result, class... Parameters, size_t... kIndex>
struct Loop<Lambda, Result(Parameters...), std::index_sequence<kIndex...>> {
  static u32 run(Lanes* __restrict result, const Lanes* a, const Lanes* b, const Lanes* c, u32 mask,
                 u32 variant) {
    const Lanes* sources[] = {a, b, c, nullptr};
    u32 flags = 0;
    for (int i = 0; i < kLanes; ++i) {
      flags |=
          store(result, i,
                (*kept_lambda<Lambda>)(load<Parameters>(sources[kIndex], i, mask, variant)...));
    }
    return flags;
  }
};

template <class Lambda, class Result, class... Parameters>
VectorOperation describe(Result (Lambda::*)(Parameters...) const) {
  using Body = Loop<Lambda, Result(Parameters...), std::index_sequence_for<Parameters...>>;
  VectorOperation operation;
  operation.function = vectorised<Body::run>();
  operation.result = kTypeOf<Result>;
  operation.has_result = !std::is_same_v<Result, bool>;
  operation.writes_mask = !kIsNumber<Result>;
  operation.reads_mask = (std::is_same_v<Parameters, bool> || ...);
  for (const auto& [is_number, type] : {std::pair(kIsNumber<Parameters>, kTypeOf<Parameters>)...}) {
    if (is_number) operation.sources[operation.source_count++] = type;
  }
  return operation;
}

}  // namespace lane_loop

template <class Lambda>
VectorOperation make_operation(Lambda lambda) {
  keep(lambda);
  return lane_loop::describe<Lambda>(&Lambda::operator());
}

template <class Lambda>
VectorOperation& VectorOperation::saturating(Lambda lambda) {
  saturating_function = make_operation(lambda).function;
  return *this;
}

class VectorTable {
 public:
  template <class Lambda>
  VectorOperation& add(std::string_view names, Lambda lambda) {
    return insert(names, make_operation(lambda));
  }

  VectorOperation& insert(std::string_view names, const VectorOperation& operation);
  const VectorOperation* find(std::string_view name) const;

 private:
  NameTable<VectorOperation> rows_;
};

const VectorTable& vector_table();

void add_integer_operations(VectorTable& table);
void add_float_operations(VectorTable& table);
void add_float_functions(VectorTable& table);
void add_conversions(VectorTable& table);
void add_comparisons(VectorTable& table);

}  // namespace hipimage::sim
