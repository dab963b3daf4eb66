#include "isa/vector_operations.hpp"

#include <algorithm>

namespace hipimage::sim {
namespace {

Type short_form(Type type) {
  return is_float(type) ? Type::F16 : is_signed(type) ? Type::I16 : Type::B16;
}

}  // namespace

VectorOperation VectorOperation::narrowed() const {
  VectorOperation row = *this;
  row.saturating_function = nullptr;
  row.result = short_form(result);
  std::transform(sources, sources + source_count, row.sources, short_form);
  return row;
}

VectorOperation& VectorOperation::narrow(std::string_view names) {
  table->insert(names, narrowed());
  return *this;
}

VectorOperation& VectorOperation::retyped(std::string_view names, Type new_result,
                                          std::initializer_list<Type> new_sources) {
  VectorOperation& row = table->insert(names, *this);
  row.result = new_result;
  std::copy(new_sources.begin(), new_sources.end(), row.sources);
  return *this;
}

VectorOperation& VectorOperation::accumulating(std::string_view names) {
  table->insert(names, *this).accumulates = true;
  return *this;
}

VectorOperation& VectorTable::insert(std::string_view names, const VectorOperation& operation) {
  VectorOperation& row = rows_.insert(names, operation);
  row.table = this;
  return row;
}

const VectorOperation* VectorTable::find(std::string_view name) const { return rows_.find(name); }

const VectorTable& vector_table() {
  static const VectorTable* table = [] {
    auto* rows = new VectorTable;
    add_integer_operations(*rows);
    add_float_operations(*rows);
    add_float_functions(*rows);
    add_conversions(*rows);
    add_comparisons(*rows);
    return rows;
  }();
  return *table;
}

}  // namespace hipimage::sim
