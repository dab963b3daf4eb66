#!/usr/bin/env bash
# folder_test.sh FOLDER MIB: a copy of it is under that size, and needs nothing but the C and C++ libraries.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/../command/common.sh"
cp -r "$1" "a copy"

megabytes=$(du -sm --apparent-size "a copy" | cut -f1)
((megabytes < $2)) || fail "the folder has $megabytes MiB"
for file in "a copy"/*/*; do
  [[ -x $file || $file == *.so* ]] || continue
  outside=$(LD_LIBRARY_PATH="$PWD/a copy/lib" ldd "$file" | grep -F '=>' | grep -vF "$PWD" |
    grep -vE 'lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so' || true)
  [[ -z $outside ]] || fail "$file needs $outside"
done

expect 0 "Usage" "a copy/run" --help
expect 2 "Usage" "a copy/run" --filter
if "a copy/with-gpu" true; then
  expect 0 "layer_tests: passed" "a copy/run" --only layer
  expect 0 '"outcome": "passed"' cat results/summary.json
else
  expect 77 "no NVIDIA GPU" "a copy/run"
fi
