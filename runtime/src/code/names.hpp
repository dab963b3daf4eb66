// Names of kernels and resources, as users write them.
#pragma once

#include <string>

#include <hipimage/detail/abi.hpp>

namespace hipimage::detail {

// "_ZN2ns4blurILi4EEEvPf" gives "ns::blur<4>". A symbol stays as it is if it is not mangled, is
// damaged, or would take long to demangle.
std::string source_name(const std::string& symbol);

const char* name_of(abi::Kind kind);    // read_image
const char* name_of(abi::Shape shape);  // Image2DMS
const char* name_of(abi::Layout layout);
std::string value_type_name(abi::ResourceType type);  // float4, or format::Rgba8Unorm
std::string name_of(abi::ResourceType type);          // Image2D<float4, Access::Write>

}  // namespace hipimage::detail
