// `hipimage cc` and `hipimage flags`.
#pragma once

#include "stacks.hpp"

namespace hipimage::tool {

// What adds hipimage to a stack's hipcc, whether it compiles, links or does both.
Words flags_for_hipcc(const Stack& stack);

// The same for the compiler that `cc` takes for some GPUs.
Words flags_for_gpus(const Words& gpus);

// Has clang do what hipcc would with `arguments`, with hipimage added. Gives the exit status.
int compile(const Words& arguments);

}  // namespace hipimage::tool
