#include "code/names.hpp"

#include "fail.hpp"

namespace hipimage::detail {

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
