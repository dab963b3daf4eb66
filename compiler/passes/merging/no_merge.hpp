#pragma once

namespace hipimage::compiler {

// Nothing is merged in a function with this attribute, nor in any that it calls.
constexpr char kNoMergeAttribute[] = "hipimage-no-merge";

}  // namespace hipimage::compiler
