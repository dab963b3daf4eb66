// A kernel for each generated program.

#include "arithmetic.hpp"
#include "programs.inc"

using namespace arithmetic;

#define PROGRAM(name)                                                  \
  KERNEL name##_kernel(const Inputs* each, Inputs all, u64* results) { \
    name(each[global_id()], all, results + global_id() * kResults);    \
  }
FIRST_PROGRAMS
#ifdef __OPTIMIZE__
OTHER_PROGRAMS
#endif
