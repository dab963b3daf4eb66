#!/usr/bin/env bash
# command.sh HIPIMAGE CLANG FILECHECK GPU: builds for NVIDIA's GPUs in every way. It needs none.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/../command/common.sh"
hipimage=$1 clang=$2 filecheck=$3 gpu=--offload-arch=$4
nearest=$here/../command/nearest.hip

expect 1 "both AMD's and NVIDIA's" "$hipimage" cc --offload-arch=gfx1030,sm_90 "$nearest"
expect 1 "cannot build for sm_35" "$hipimage" cc --offload-arch=sm_35 "$nearest"
expect 1 "OpenCL C is built for AMD's GPUs alone" "$hipimage" cc "$gpu" kernel.cl
echo '#include <hip/hiprtc.h>' >rtc.c
expect 1 "no hiprtc" "$hipimage" cc "$gpu" -c rtc.c
expect 1 "both increments and decrements" "$hipimage" cc "$gpu" --genco "$here/both_ways.hip"

quietly "$hipimage" cc "$gpu" --cuda-device-only -S "$here/ptx.hip" -o kernels.ptx
"$filecheck" --implicit-check-not=.local "$here/ptx.hip" <kernels.ptx
expect 1 "--genco" "$hipimage" inspect kernels.ptx

quietly "$hipimage" cc --offload-arch=sm_80 --offload-arch=sm_120 --genco "$nearest" -o "two gpus.co"
expect 0 "nearest (sm_80, sm_120)
  read_image 0         argument 0   Image2DMS<float>" "$hipimage" inspect "two gpus.co"
head -c 3000 "two gpus.co" >cut.co
expect 1 "truncated" "$hipimage" inspect cut.co

echo '__global__ void nothing() {}' >nothing.hip
quietly "$hipimage" cc --offload-arch=sm_88,sm_110 --genco nothing.hip -o nothing.co
quietly_when_strict "$hipimage" cc "$gpu"

# Without the plugin, a kernel's arguments are known by position alone.
echo 'extern "C" __global__ void plain(char, double2) {}' >plain.cu
quietly "$clang" "$gpu" -Wno-unknown-cuda-version --cuda-device-only -c plain.cu -o plain.cubin
"$hipimage" inspect --json plain.cubin | tr -d ' \n' >plain.json
expect 0 '"arguments":[{"offset":0,"size":1},{"offset":16,"size":16}]' cat plain.json

# The README's program, with its halves built by `cc` and with `flags`.
readme_program >program.hip
quietly "$hipimage" cc "$gpu" -c program.hip
read -ra flags <<<"$("$hipimage" flags "$gpu")"
quietly "$clang" "$gpu" "${flags[@]}" -O2 -x cuda -c "$here/ptx.hip" -o more.o
quietly "$hipimage" cc "$gpu" program.o more.o -o program
expect 0 "sampler 0            inline" "$hipimage" inspect program
expect 0 "nearest (" "$hipimage" inspect program
if "$here/folder/with-gpu" true; then
  expect 0 "0.5" ./program
else
  expect 134 "built for NVIDIA's GPUs, and CUDA finds no" ./program
fi
