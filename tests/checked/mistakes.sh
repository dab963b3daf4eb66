#!/usr/bin/env bash
# mistakes.sh HIPIMAGE GPU: each mistake of mistakes.hip is reported once, with its place and values.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/../command/common.sh"
hipimage=$1 gpu=$2

cp "$here/mistakes.hip" .
quietly "$hipimage" cc --checked --drop-in "--offload-arch=$gpu" -Wall -Wextra mistakes.hip -o mistakes
run() { "$hipimage" run --sim "$gpu,$gpu" "${@:2}" -- ./mistakes "$1"; }

# The line of a kernel's access is the one after its name.
place_of() { echo "kernel \`$1\` at mistakes.hip:$(($(grep -n "^__global__ void $1(" mistakes.hip | cut -d: -f1) + 1))"; }

# reports MISTAKE KERNEL TEXT...
reports() {
  local output status=0 text
  output=$(run "$1" 2>&1) || status=$?
  ((status == 70)) || fail "$1 exited with $status: $output"
  [[ $(grep -c 'check failed' <<<"$output") == 1 ]] || fail "$1 was not reported once: $output"
  for text in "check failed in $(place_of "$2"), thread (" "${@:3}"; do
    [[ $output == *"$text"* ]] || fail "$1 did not print \"$text\": $output"
  done
}

quietly run none
quietly run streams # and HIP's thread that prints outlives many of the simulator's
reports null read_table "the handle is null. Give it an image"
reports destroyed read_table "(8x4 R32Float) was destroyed. Keep it"
reports device read_table "is of device 0, but the kernel runs on device 1. Make an image on each"
reports shape read_table "used as an Image2D, but was made as an Image3D. Declare it alike"
reports type read_table "reads float, but its image is R32Uint, which reads as unsigned"
reports layout read_table "made with another Layout. Declare it alike"
reports access read_table "made with another Access. Declare it alike"
reports cube look_up "has normalized = false, but a cube takes directions"
reports sample read_sample "thread (5, 0, 0) of block (2, 0, 0)" "the sample index is 4, but the image has 4 samples"
reports filter filter "format, R16Uint, holds integers. Use Filter::Nearest"
reports atomic count "needs R32Uint, but the image is R16Uint. Make the image in that format"
reports description make_sampler "the Sampler is invalid: lod_bias must be from -16 to 16"
reports sampler filter "the Sampler is invalid: no SamplerDesc gives its bytes"
reports comparison compare "has no compare operation. Set SamplerDesc::compare"
reports overlap move "both writes an image (4x2 R32Float) and reads it through a Read handle"
reports null-object read_texture "the texture object is null"
reports destroyed-object read_texture "the texture object was destroyed"
reports object-device read_texture "the texture object is of device 0, but the kernel runs on device 1"
reports object-shape read_texture "reads a 1D, 2D, layered or cubemap array, but the texture is of a 3D array"
reports object-type read_texture "is read as float, but it gives integers" hipReadModeNormalizedFloat
reports surface write_surface "x is 1, but it counts bytes, and so must be a multiple of the value's size, 4"
reports no-texture read_texture "the value is no texture object of the drop-in"
reports surface-shape write_surface "but the surface is of a 3D array. Use the surf3D functions"
reports surface-edge write_strictly "byte 16 of row 0 and slice 0 is outside the surface"
if [[ $gpu == gfx9* ]]; then
  quietly run surface-texel
else
  reports surface-texel write_surface "the value has 4 bytes and the surface's texels 16"
fi

# The kernel comes from hiprtc, and its image is bound by ID and then destroyed.
file=late.hip
((HIPIMAGE_HIP > 5)) || file=CompileSource # hiprtc 5 gives every source this name
expect 70 "check failed in kernel \`late\` at $file:3, thread (0, 0, 0)" run hiprtc --checked

quietly run outside
expect 0 "24 reads and 0 writes were out of range of an image (8x4 R32Float). The first was of texel (" \
  run outside --count-out-of-range

# The simulator names the line of a plain fault too, and a kernel that takes long.
line=$(place_of overrun)
expect 70 "mistakes.hip:${line##*:}" run overrun
HIPIMAGE_SIM_NOTE_AFTER=1 expect 0 "kernel \`wait_for_host\` has run for 1 s" run slow
(ulimit -v 2000000 && expect 1 "lacks address space" run none)
