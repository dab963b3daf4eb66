#!/usr/bin/env bash
# demo.sh HIPIMAGE RESOLVE GPU: the whole demo, from rasterising to counting.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/../command/common.sh"
hipimage=$1 resolve=$2 gpu=$3

# Without --stats, so it takes the way that it takes on hardware, and counts in a second run.
status=0
"$hipimage" run --sim "$gpu" -- "$resolve" --output "my results" >log || status=$?
cat log
((status == 0)) || exit "$status"

merged="4 image_load"
[[ $gpu == gfx115* || $gpu == gfx12* ]] && merged="1 image_msaa_load"
expect 0 "1920x1080 Rgba8Unorm with 4 samples on the simulated $gpu" cat log
expect 0 "/255: ok" grep "Vulkan driver's own resolve" log
expect 0 "equals the nearest sample" cat log
expect 0 "4 image_load        $merged" grep "depth (1 channel)" log
[[ -s "my results/resolved.png" && -s "my results/before_after.png" ]] || fail "no pictures"

frame=("my results"/frame/color_?.png)
run=("$hipimage" run --sim "$gpu" --stats stats.json -- "$resolve" --output other)
expect 1 "MORE THAN 1/255" "${run[@]}" "${frame[@]:0:2}" --reference "my results/frame/vulkan_resolve.png"
expect 0 "Wrote other/resolved.exr" "${run[@]}" "my results"/frame/depth_[01].exr
expect 1 "depth_0.exr is one of 4 samples" "${run[@]}" "${frame[@]:0:2}" --depth "my results"/frame/depth_?.exr
expect 1 "2, 4 or 8 files" "${run[@]}" "${frame[@]:0:3}"
expect 1 "before_after.png is 970x300" "${run[@]}" "${frame[0]}" "my results/before_after.png"
expect 1 "log: this is neither a PNG nor an EXR" "${run[@]}" log log
