#!/usr/bin/env bash
# usage.sh HIPIMAGE GPU OTHER_GPU: help, errors, exit statuses, and files with spaces in their names.
# The GPUs are the first and the last that hipimage was built for, which may be the same.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/common.sh"
hipimage=$1 gpu=$2 other=$3
fixture=$here/../runtime/fixtures/table_v1.co

expect 0 "hipimage 0." "$hipimage" --version
expect 0 "inspect" "$hipimage" --help
for command in cc flags run inspect doctor; do
  expect 0 "hipimage $command [OPTIONS]" "$hipimage" "$command" --help
done
expect 2 "[OPTIONS] [SUBCOMMAND]" "$hipimage"
expect 2 "frobnicate" "$hipimage" frobnicate

# The hipcc on the PATH may be of a ROCm that this build leaves out.
expect 0 "-fpass-plugin=" env PATH=/nowhere "$hipimage" flags
# shellcheck disable=SC2016
expect 1 "cannot write" sh -c '"$0" --version >/dev/full' "$hipimage"
expect 0 "-std=c++17" "$hipimage" flags "--offload-arch=$gpu,$other"
expect 1 "HIPIMAGE_HIP=3" env HIPIMAGE_HIP=3 "$hipimage" flags
expect 1 "gfx803" "$hipimage" cc --offload-arch=gfx803 "$here/nearest.hip"
expect 1 "missing.hip" "$hipimage" cc "--offload-arch=$gpu" missing.hip

echo 'int main() {}' >main.hip
echo 'int new;' >plain.c
quietly "$hipimage" cc "--offload-arch=$gpu" -fsyntax-only --cuda-host-only main.hip plain.c
expect 0 "" "$hipimage" cc "--offload-arch=$gpu" -fsyntax-only plain.c --include stddef.h -iprefix here

for name in "$gpu" "$other"; do quietly_when_strict "$hipimage" cc --drop-in "--offload-arch=$name"; done

expect 2 "PROGRAM" "$hipimage" run --sim gfx1030
expect 2 "--sim" "$hipimage" run --stats stats.json -- true
expect 1 "choose from gfx942, gfx1030" "$hipimage" run --sim gfx9999 -- true
expect 1 "choose from" "$hipimage" run --sim "" -- true
expect 1 "no/such/folder" "$hipimage" run --sim gfx1030 --stats no/such/folder/stats.json -- true
expect 127 "no-such-program" "$hipimage" run -- no-such-program
expect 42 "" "$hipimage" run --sim gfx1030 -- sh -c 'exit 42'
expect 0 "<[a,b]><--help><--><two words>" "$hipimage" run -- printf '<%s>' '[a,b]' --help -- 'two words'
expect 0 "" "$hipimage" run --sim gfx1030 --stats stats.json -- true
expect 0 '{"dispatches": []}' cat stats.json

cp "$here/nearest.hip" "my kernel.cpp"
quietly "$hipimage" cc --genco "--offload-arch=$gpu" "--offload-arch=$other" "my kernel.cpp" -o "my kernel.co"
"$hipimage" inspect "my kernel.co" >tables
for name in "$gpu" "$other"; do expect 0 "$name" grep "^nearest (" tables; done
if [[ $other != gfx9* ]]; then
  echo 'kernel void nothing() {}' >nothing.cl
  quietly "$hipimage" cc "--offload-arch=$other,$other" nothing.cl -o nothing.co
fi
"$hipimage" inspect --json "$fixture" | tr -d ' \n' >tables.json
expect 0 '{"version":1,"kernels":[{"name":"stored"' cat tables.json
expect 0 '{"kind":"write_image","id":0,"argument":2,' cat tables.json

head -c 6000 "$fixture" >cut.co
expect 1 "cut.co: the code is truncated" "$hipimage" inspect cut.co
expect 1 "No such file" "$hipimage" inspect missing.co
expect 1 "folder" "$hipimage" inspect .
expect 1 "no AMD GPU code" "$hipimage" inspect "$hipimage"
