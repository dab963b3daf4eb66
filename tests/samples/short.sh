#!/usr/bin/env bash
# short.sh HIPIMAGE SAMPLES_FOLDER GPU: each short sample, on its own pictures and on a user's.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/../command/common.sh"
samples=$2 gpu=$3
run=("$1" run --sim "$gpu" --)

size=40
for sample in edges materials sharpen volume warp swirl; do
  [[ $sample == swirl && $gpu == gfx9* ]] && continue
  expect 0 "Wrote my $sample.png" "${run[@]}" "$samples/$sample" --size $((size++)) -o "my $sample.png"
  [[ -s "my $sample.png" ]] || fail "$sample wrote no picture"
done
expect 0 "Wrote warp.png" "${run[@]}" "$samples/warp" --size 32 "$here/../../docs/before_after.png"
expect 0 "Wrote materials.png" "${run[@]}" "$samples/materials" --size 32 "my warp.png" "my volume.png"
expect 0 "0 of 1936 pixels" "${run[@]}" "$samples/edges" "my warp.png" "my warp.png"
expect 1 "my volume.png is 43x43 Rgba8Unorm, but my warp.png is 44x44" \
  "${run[@]}" "$samples/edges" "my warp.png" "my volume.png"
expect 0 "usage" "${run[@]}" "$samples/stock_textures" --help
expect 1 "usage" "${run[@]}" "$samples/stock_textures" --unknown
expect 1 "missing.png: No such file" "${run[@]}" "$samples/swirl" missing.png

# The check against the host can fail.
if [[ $gpu != gfx9* ]]; then
  expect 1 "more than rounding" env HIPIMAGE_SIM_DEFECT=filter "${run[@]}" "$samples/warp" --size 32
fi
