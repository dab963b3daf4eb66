#!/usr/bin/env bash
# rocminfo.sh HIPIMAGE: rocminfo finds the driver's module and lists the simulated GPU.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/../command/common.sh"
hipimage=$1

if ! command -v rocminfo >/dev/null; then
  echo "skipped: rocminfo is not installed"
  exit 77
fi
"$hipimage" run --sim gfx1030 -- rocminfo >report 2>&1 || fail "$(cat report)"
for text in "is loaded" "gfx1030 (hipimage simulator)" "amdgcn-amd-amdhsa--gfx1030" "*** Done ***"; do
  expect 0 "$text" cat report
done
