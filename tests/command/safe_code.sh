#!/usr/bin/env bash
# safe_code.sh HIPIMAGE LLVM_BIN BUILTINS: by default, code for gfx1201 and gfx1151 has the waits
# that work around their faults. BUILTINS is the runtime's own code for gfx1201.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/common.sh"
hipimage=$1 objdump=$2/llvm-objdump builtins=$3
probe=$here/../../tools/self_test/kernels/hazards.hip

# instructions GPU COMPILER...: those of the probe, on one line.
instructions() {
  "${@:2}" "--offload-arch=$1" -O3 --cuda-device-only -S -x hip "$probe" -o - |
    sed -nE 's/^\s+(image_sample|s_wait_alu|s_waitcnt vmcnt).*/\1/p' | xargs
}
# has_waits GPU TEXT: by `cc`, and by the compiler and flags that `flags` gives.
has_waits() {
  local flags
  eval "flags=($("$hipimage" flags "--offload-arch=$1" --compiler) $("$hipimage" flags "--offload-arch=$1"))"
  expect 0 "$2" instructions "$1" "$hipimage" cc
  expect 0 "$2" instructions "$1" "${flags[@]}"
}

for gpu in gfx1201 gfx12-generic; do has_waits "$gpu" s_wait_alu; done
for gpu in gfx1151 gfx11-generic; do has_waits "$gpu" "image_sample s_waitcnt vmcnt image_sample"; done
"$objdump" --disassemble "$builtins" >builtins.s
grep -q s_wait_alu builtins.s || fail "the runtime's kernels lack the workaround"
quietly "$hipimage" cc --offload-arch=gfx1201 -S "$here/../compiler/resources/kernels.cl" -o opencl.s
grep -q s_wait_alu opencl.s || fail "OpenCL C lacks the workaround"
