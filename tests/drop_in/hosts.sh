#!/usr/bin/env bash
# hosts.sh HIPIMAGE HIP_MAJOR LIBRARY_FOLDER RENDERER WITH_HEADER GPU
# Hosts that are not rebuilt, and kernels that are loaded or compiled at run time.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/../command/common.sh"
hipimage=$1 libraries=$3 renderer=$4 with_header=$5 gpu=$6
export HIPIMAGE_HIP=$2
samples=$here/../../samples
hip=$(ldd "$libraries/hip$2/libhipimage.so" | sed -nE 's/.*libamdhip64.* => (.*) \(0x.*/\1/p')
cc=("$hipimage" cc "--offload-arch=$gpu")
run=("$hipimage" run --sim "$gpu")

if grep -ril hipimage "$samples/renderer" "$samples/python/rotate.py"; then fail "the above are not stock programs"; fi

quietly "${cc[@]}" --drop-in --genco "$samples/renderer/kernels.hip" -o kernels.co
expect 0 "0 values are more" "${run[@]}" --drop-in -- "$renderer" kernels.co a.ppm "$hip"
expect 0 "Wrote rotate.pgm" "${run[@]}" --drop-in -- python3 "$samples/python/rotate.py" --rocm "$(dirname "$hip")"

# The header alone gives the drop-in to hiprtc, and to modules' references.
expect 0 "of_object read 2.5" "${run[@]}" -- "$with_header"
echo '#include <hip/hip_runtime.h>
texture<float, 2> picture;
extern "C" __global__ void of_reference(float* out) { *out = tex2D(picture, 1.0f, 0.5f); }' >reference.hip
quietly "${cc[@]}" --drop-in --genco reference.hip -o reference.co
expect 0 "of_reference read 2.5" "${run[@]}" -- "$with_header" reference.co

# A host that links HIP.
quietly "${cc[@]}" -DMAIN -O0 -c "$here/own_names.hip" -o main.o
quietly "${cc[@]}" --drop-in -c "$here/own_names.hip" -o kernel.o
quietly "${cc[@]}" main.o kernel.o -o program
expect 0 "read 2.5" "${run[@]}" --drop-in -- ./program

if [[ $gpu == gfx9* ]]; then
  expect 1 "hipTexObjectCreate failed" "${run[@]}" -- "$renderer" kernels.co a.ppm "$hip"
  quietly "${cc[@]}" main.o kernel.o "-Wl,$libraries/libhipimage_drop_in.so,-rpath,$libraries" -o linked
  expect 0 "read 2.5" "${run[@]}" -- ./linked

  # A project may give the flag to all its files, also to those with a loader's declarations.
  quietly "${cc[@]}" --drop-in -O0 "$samples/renderer/main.cpp" -o renderer
  expect 0 "0 values are more" "${run[@]}" --drop-in -- ./renderer kernels.co a.ppm "$hip"
  exit
fi

# Kernels that would read our objects as HIP's are refused.
remedy="Build kernels with \`hipimage cc --drop-in\`"
quietly "${cc[@]}" --genco reference.hip -o reference.co
expect 1 "$remedy" "${run[@]}" -- "$with_header" reference.co
expect 1 "$remedy" "${run[@]}" -- env "LD_PRELOAD=$libraries/libhipimage_sim.so" "$with_header"
quietly "${cc[@]}" -c "$here/own_names.hip" -o kernel.o
quietly "${cc[@]}" main.o kernel.o -o program
expect 0 "read 2.5" "${run[@]}" -- ./program
expect 0 "$remedy" "${run[@]}" --drop-in -- ./program
