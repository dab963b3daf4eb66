#!/usr/bin/env bash
# healthy.sh HIPIMAGE GPU: on a sound GPU, each check passes or has no meaning.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/../command/common.sh"
hipimage=$1 gpu=$2

# The oldest stack where there is a choice, so that each is tested.
if [[ $gpu == gfx1030 ]] && HIPIMAGE_HIP=5 "$hipimage" flags &>/dev/null; then export HIPIMAGE_HIP=5; fi
options=(--json --timeout 600)
# `plain` takes as long as all the others, and is the same C++ on every GPU.
[[ $gpu != gfx11* ]] ||
  options+=(--only 'compiler,binding,descriptors,round-trip,store-rounding,filtering,guard-bands,merging,merging-on-request')
# Hardware may truncate, so no check may depend on rounding to nearest.
rounding="to nearest"
if [[ $gpu == gfx110* ]]; then
  export HIPIMAGE_SIM_FLOAT_STORES=truncate
  rounding="toward zero"
fi
"$hipimage" run --sim "$gpu" -- "$hipimage" doctor "${options[@]}" >report.json || fail "$(cat report.json)"
python3 - >findings <<'PYTHON'
import json
for finding in json.load(open("report.json"))["findings"]:
    print(finding["status"], finding["name"] + ":", finding["detail"])
PYTHON
cat findings

wanted=("ok device 0: $gpu" "ok compiler" "ok binding" "ok round-trip: 465" "ok filtering: 29" "ok guard-bands: 45")
wanted+=("ok store-rounding: floats of 16 bits round $rounding, of 11 bits $rounding, of 10 bits $rounding")
[[ $gpu == gfx9* ]] || wanted+=("ok descriptors: 300")
[[ $gpu == gfx9* || $gpu == gfx11* ]] || wanted+=("ok plain")
[[ $gpu == gfx9* || $gpu == gfx11* ]] || wanted+=("skipped vulkan-in-place: the Vulkan driver is not RADV")
case $gpu in
  gfx9*) wanted+=("skipped descriptors" "ok merging: 16" "skipped plain") ;;
  gfx103*) wanted+=("skipped merging:" "skipped merging-on-request") ;;
  gfx110*) wanted+=("skipped merging:" "ok merging-on-request: -DHIPIMAGE_MERGE_ON_GFX11_0 is safe") ;;
  *) wanted+=("ok merging: 16" "skipped merging-on-request") ;;
esac
for line in "${wanted[@]}"; do
  expect 0 "$line" cat findings
done
