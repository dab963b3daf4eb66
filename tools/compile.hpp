// `hipimage cc` and `hipimage flags`.
#pragma once

#include "stacks.hpp"

namespace hipimage::tool {

// What adds hipimage to a stack's hipcc, whether it compiles, links or does both.
Words hipimage_flags(const Stack& stack);

// The GPUs in a value of --offload-arch: names with commas between them, or `native`.
Words gpus_named(const std::string& list);

// What --drop-in adds.
std::string drop_in_flag();

// The clang command that does what hipcc would with `arguments`, with hipimage added.
Words compiler_command(const Words& arguments);

}  // namespace hipimage::tool
