#!/usr/bin/env bash
# example.sh HIPIMAGE GPU HIP_VERSION [HIPCC]
# Builds as a user would, with the stack's own hipcc where it has one, and runs on the simulator.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/common.sh"
hipimage=$1 gpu=$2 version=$3 hipcc=${4:-}
export HIPIMAGE_HIP=${version%.*}

compiler=("$hipimage" cc)
if [[ -n $hipcc ]]; then
  read -ra flags < <(HIPIMAGE_HIP='' PATH="$(dirname "$hipcc"):$PATH" "$hipimage" flags)
  compiler=("$hipcc" "${flags[@]}")
fi

readme_program >readme.hip

for level in -O0 -O3; do
  quietly "${compiler[@]}" "--offload-arch=$gpu" "$level" -Wall -Wextra -c "$here/both_ways.hip" -o both_ways.o
  quietly "${compiler[@]}" "--offload-arch=$gpu" both_ways.o -o both_ways
  expect 0 "right texels and IDs both ways" \
    "$hipimage" run --sim "$gpu" -- ./both_ways "$here/nearest.hip" "$level"
done
expect 0 "read_image 1         argument 2   Image2DMS<float>" "$hipimage" inspect both_ways

quietly "${compiler[@]}" "--offload-arch=$gpu" readme.hip -o readme
expect 0 "0.5" "$hipimage" run --sim "$gpu" --stats stats.json -- ./readme
expect 0 '"nearest"' cat stats.json
if ((HIPIMAGE_HIP == 5)); then
  expect 134 "HIP 5 does not know" "$hipimage" run --sim gfx1201 -- ./readme
elif [[ $gpu != gfx942 ]]; then
  expect 1 "build it with --offload-arch=gfx942" "$hipimage" run --sim gfx942 -- ./readme
fi

# Without a texture unit, HIP has no surfaces of its own.
surfaces=()
[[ $gpu != gfx9* ]] || surfaces=(--include=hipimage/drop_in.hpp)
quietly "${compiler[@]}" "--offload-arch=$gpu" "${surfaces[@]}" "$here/everyday.hip" -o everyday
expect 0 "63 4 6 1.5 7" "$hipimage" run --sim "$gpu" -- ./everyday

if [[ $version == 6.[0-3] ]]; then
  expect 0 "path has a space" "$hipimage" cc "--offload-arch=$gpu" both_ways.o -o "two words"
fi

# Debian's clang 15 cannot compress. The linker joins the two files' bundles.
if ((HIPIMAGE_HIP > 5)); then
  # The cache of Debian's comgr 3 takes one compressed bundle for another.
  export AMD_COMGR_CACHE=0
  quietly "${compiler[@]}" "--offload-arch=$gpu" --offload-compress readme.hip \
    "$here/../fuzz/seed.hip" -o compressed
  expect 0 "nearest ($gpu)" "$hipimage" inspect compressed
  expect 0 "seed<1> ($gpu)" "$hipimage" inspect compressed
  expect 0 "0.5" "$hipimage" run --sim "$gpu" -- ./compressed
fi
