#!/usr/bin/env bash
# command.sh HIPIMAGE HIP_MAJOR STOCK_COMPILER...
# Builds stock programs with --drop-in as a user would, and runs them on the simulator.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/../command/common.sh"
hipimage=$1
export HIPIMAGE_HIP=$2
source=$here/own_names.hip
cc=("$hipimage" cc --drop-in -Wall -Wextra "--offload-arch=gfx942,gfx1100")

quietly "${cc[@]}" -std=c++14 -O0 -c "$source" -o kernel.o
quietly "${cc[@]}" -std=c++20 -fgpu-default-stream=per-thread -DMAIN -c "$source" -o main.o
quietly "${cc[@]}" kernel.o main.o -o program
for gpu in gfx942 gfx1100; do
  expect 0 "read 2.5" "$hipimage" run --sim "$gpu" -- ./program
done

# An Instinct GPU needs no plugin.
quietly "${@:3}" -x hip -O1 --offload-arch=gfx942 -include hipimage/drop_in.hpp -c "$source" -o kernel.o
quietly "${cc[@]}" kernel.o main.o -o program
expect 0 "read 2.5" "$hipimage" run --sim gfx942 -- ./program

# What is rare on a Radeon must cost other kernels few registers, and no scratch.
quietly "$hipimage" cc --drop-in --offload-arch=gfx1100 --cuda-device-only -S "$here/registers.hip" -o registers.s
awk '$1 == ".name:" { kernel = $2 }
     $1 == ".vgpr_count:" { print kernel, $2, "vector registers"; ++kernels; over += $2 > 48 }
     $1 == ".private_segment_fixed_size:" { over += $2 > 0 }
     END { exit !kernels || over }' registers.s || fail "a texture function needs scratch or over 48 vector registers"

expect 0 "--include=hipimage/drop_in.hpp" "$hipimage" flags --drop-in --offload-arch=gfx942

echo 'int unrelated;' >plain.c
quietly "${cc[@]}" -c plain.c
