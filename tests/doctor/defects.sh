#!/usr/bin/env bash
# defects.sh HIPIMAGE: each check notices a defect that is put into the simulated GPU.
# shellcheck source=tests/doctor/common.sh
source "$(dirname "$0")/common.sh"
hipimage=$1

# with DEFECT GPU CHECKS [OPTIONS...] runs those checks. says TEXT... looks in their report.
with() {
  status=0
  HIPIMAGE_SIM_DEFECT=$1 "$hipimage" doctor --sim "$2" --only "$3" "${@:4}" >report || status=$?
  echo "Exit status $status" >>report
  require_remedies
  cat report >>all_reports
}
says() {
  for text; do expect 0 "$text" cat report; done
}
patient=(--timeout 600)

with "" gfx1100,gfx1201 compiler "${patient[@]}"
says "warning  mixed GPUs" "Self-test of device 1 (gfx1201)" "Exit status 0"

# A hipcc whose LLVM leaves the workaround out, as LLVM 19 does.
mkdir old
printf '#!/bin/sh\nexec "%s" cc -mllvm -amdgpu-sgpr-hazard-wait=0 "$@"\n' "$hipimage" >old/hipcc
chmod +x old/hipcc
PATH=$PWD/old:$PATH with "" gfx1201 workarounds "${patient[@]}"
says "ok       workarounds: \`hipimage cc\` avoids" "old/hipcc may read a stale scalar register" "Exit status 0"

with atomic gfx1201 binding "${patient[@]}"
says "failed   binding: the counter is" "Exit status 1"

with descriptor gfx1201 descriptors "${patient[@]}"
says "failed   descriptors: 12 of" "a sampler has" "Remedy: Use Layout::Plain"

with format gfx1201 round-trip "${patient[@]}"
says "failed   round-trip" "Image1D R16Unorm: channel 0 of texel"

with round-up gfx1201 round-trip,store-rounding "${patient[@]}"
says "ok       round-trip" "failed   store-rounding: floats of 16 bits round neither to nearest nor toward zero"

with filter gfx1201 filtering "${patient[@]}"
says "failed   filtering" "linear, 1D gives (2, 0, 0, 0), not (2.25, 0, 0, 0)"

with sample-order gfx1201 merging "${patient[@]}"
says "failed   merging" "-DHIPIMAGE_DISABLE_MERGING" "Exit status 1"

with sample-order gfx1100 merging-on-request "${patient[@]}"
says "warning  merging-on-request: it is NOT safe here" "Exit status 0"

with floor gfx1201 plain "${patient[@]}"
says "failed   plain"

# An image at the end of its allocation faults, which ends the process but not the report.
with overrun gfx1201 compiler,binding,guard-bands "${patient[@]}"
says "failed   compiler: a program from" "failed   binding: the test exited with status 70" "outside the allocation" \
  "failed   guard-bands: 45 of 45" "writes past its"

with sample-order gfx1201 vulkan-in-place "${patient[@]}"
says "warning  vulkan-in-place: it is NOT safe here" "Exit status 0"

with hang gfx1201 filtering,merging --timeout 10
says "failed   filtering: the test did not finish in time" "skipped  merging: the GPU may be hung"

checks=$("$hipimage" doctor --help | sed -n 's/.*--only TEXT:{\(.*\)}.*/\1/p')
[[ $checks == *,compiler,* ]] || fail "the help lists no checks"
for check in ${checks//,/ }; do
  grep -qE "^  (failed|warning) +$check: " all_reports || fail "no defect makes $check fail"
done
