#include "code/metadata.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace hipimage::detail {
namespace {

using Json = nlohmann::json;

// The parser calls itself for each level of nesting, so the depth is checked first.
class DepthLimit : public nlohmann::detail::json_sax_acceptor<Json> {
 public:
  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): the parser is a template
  bool start_object(size_t) { return ++depth_ <= kMaxDepth; }
  bool start_array(size_t) { return ++depth_ <= kMaxDepth; }
  bool end_object() { return depth_-- > 0; }
  bool end_array() { return depth_-- > 0; }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

 private:
  static constexpr int kMaxDepth = 16;
  int depth_ = 0;
};

void require_of_metadata(bool holds, const char* fault) {
  if (!holds) fail_code("the code object's metadata is damaged: ", fault);
}

uint32_t byte_count(const Json& map, const char* key) {
  const Json& value = map.at(key);
  require_of_metadata(value.is_number_unsigned() && value <= kMaxArgumentBytes,
                      "an argument is too large");
  return value;
}

// "amdgcn-amd-amdhsa--gfx90a:xnack-" gives gfx90a.
std::string gpu_in_target(const std::string& target) {
  size_t start = target.find("gfx");
  if (start == std::string::npos) fail_code("the code object is for an unknown GPU: ", target);
  return target.substr(start, target.find(':') - start);
}

KernelTable table_of(const Json& kernel) {
  constexpr uint32_t kBuffer = abi::pack({abi::Kind::Buffer, {}, {}, {}, 0, 0});
  KernelTable table;
  table.symbol = kernel.at(".name");
  require_of_metadata(kernel.at(".symbol") == table.symbol + ".kd", "a kernel has two names");
  uint32_t block_bytes = byte_count(kernel, ".kernarg_segment_size");
  // Metadata does not show pointers inside a struct, so IDs after one would be a guess.
  bool ids_are_certain = true;
  for (const Json& argument : kernel.value(".args", Json::array())) {
    std::string kind = argument.at(".value_kind");
    uint32_t offset = byte_count(argument, ".offset"), size = byte_count(argument, ".size");
    require_of_metadata(offset + size <= block_bytes,
                        "an argument lies outside the argument block");
    if (starts_with(kind, "hidden_")) continue;
    bool is_pointer = kind == "global_buffer";
    if (!is_pointer && size >= sizeof(void*)) ids_are_certain = false;
    bool has_id = is_pointer && ids_are_certain;
    if (has_id) {
      table.resources.push_back({kBuffer,
                                 uint32_t(table.resources.size()),
                                 uint32_t(table.arguments.size()),
                                 offset,
                                 0,
                                 {}});
    }
    table.arguments.push_back({offset, size, has_id ? 0 : abi::kArgumentHoldsValues});
    table.argument_bytes = std::max(table.argument_bytes, offset + size);
  }
  validate(table);
  return table;
}

}  // namespace

Metadata read_metadata(Bytes note) {
  try {
    DepthLimit limit;
    require_of_metadata(
        Json::sax_parse(note, &limit, Json::input_format_t::msgpack, /*strict=*/false),
        "it is not the MessagePack that a compiler writes");
    Json root = Json::from_msgpack(note.begin(), note.end(), /*strict=*/false);
    Metadata metadata{gpu_in_target(root.at("amdhsa.target")), {}};
    for (const Json& kernel : root.value("amdhsa.kernels", Json::array())) {
      metadata.kernels.push_back(table_of(kernel));
    }
    return metadata;
  } catch (const Json::exception& error) {
    fail_code("the code object's metadata is damaged: ", error.what());
  }
}

}  // namespace hipimage::detail
