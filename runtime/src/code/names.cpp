#include "code/names.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

#include "code/binding_table.hpp"

namespace hipimage::detail {
namespace {

std::string demangle(const std::string& symbol) {
  std::unique_ptr<char, decltype(&std::free)> name(
      __cxxabiv1::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), &std::free);
  return name ? name.get() : symbol;
}

void erase_all(std::string& name, Bytes part) {
  for (size_t at; (at = name.find(part)) != std::string::npos;) name.erase(at, part.size());
}

}  // namespace

std::string source_name(const std::string& symbol) {
  if (!starts_with(symbol, "_Z")) return symbol;
  // Under -fgpu-rdc a static kernel's symbol gains a suffix.
  std::string name = demangle(symbol.substr(0, symbol.find('.')));
  if (name.back() != ')') return symbol;
  size_t open = name.size() - 1;
  for (int depth = 1; depth > 0 && open > 0;) {
    --open;
    depth += (name[open] == ')') - (name[open] == '(');
  }
  name.resize(open);
  if (starts_with(name, "void ")) name.erase(0, 5);
  erase_all(name, "(anonymous namespace)::");
  return name;
}

const char* name_of(abi::Kind kind) {
  constexpr const char* kNames[] = {"read_image", "write_image", "read_write_image",
                                    "sampler",    "counter",     "buffer"};
  return kNames[abi::u32(kind)];
}

const char* name_of(abi::Shape shape) {
  constexpr const char* kNames[] = {
      "None",    "Image1D",   "Image1DArray",   "ImageBuffer", "Image2D",       "Image2DArray",
      "Image3D", "ImageCube", "ImageCubeArray", "Image2DMS",   "Image2DMSArray"};
  return kNames[abi::u32(shape)];
}

const char* name_of(abi::Layout layout) {
  return layout == abi::Layout::Plain ? "Plain" : "Native";
}

std::string value_type_name(abi::ResourceType type) {
  if (type.format != 0) return text("format::", Format(type.format));
  constexpr const char* kNames[] = {"any", "float", "half", "int", "uint"};
  return text(kNames[abi::u32(type.scalar)], type.channels > 1 ? text(type.channels) : "");
}

std::string name_of(abi::ResourceType type) {
  if (type.kind == abi::Kind::Sampler) return "Sampler";
  if (type.kind == abi::Kind::Counter) return type.channels == 2 ? "Counter64" : "Counter";
  if (type.kind == abi::Kind::Buffer) return "pointer";
  constexpr const char* kAccesses[] = {", Access::Read", ", Access::Write", ", Access::ReadWrite"};
  bool plain = type.layout == abi::Layout::Plain;
  return text(name_of(type.shape), '<', value_type_name(type),
              type.kind != abi::Kind::ReadImage || plain ? kAccesses[abi::u32(type.kind)] : "",
              plain ? ", Layout::Plain>" : ">");
}

}  // namespace hipimage::detail
