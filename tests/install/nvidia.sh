#!/usr/bin/env bash
# nvidia.sh BUILD_FOLDER GPU CLANG: builds the README's program for an NVIDIA GPU, without running it,
# with the build folder as the package.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"
prefix=$1 gpu=$2 clang=$3

options=("-DCMAKE_PREFIX_PATH=$prefix" -DHIP_PLATFORM=nvidia "-DCMAKE_CUDA_ARCHITECTURES=${gpu#sm_}")
expect 1 "-DCMAKE_CXX_COMPILER=$clang" cmake -S project -B wrong "${options[@]}"
build_project out "${options[@]}" "-DCMAKE_CXX_COMPILER=$clang"
expect 0 "nearest ($gpu)" "$prefix/bin/hipimage" inspect out/readme

echo "a ptxas on the PATH that only starts the toolkit's"
ptxas=$(realpath "$(sed -n 's/^HIPIMAGE_PTXAS:FILEPATH=//p' "$prefix/CMakeCache.txt")")
mkdir -p wrapper/bin
printf '#!/bin/sh\nexec "%s" "$@"\n' "$ptxas" >wrapper/bin/ptxas
chmod +x wrapper/bin/ptxas
PATH=$PWD/wrapper/bin:$PATH:${ptxas%/*} expect 0 "CUDA in ${ptxas%/bin/*}," \
  cmake -S "$here/../.." -B wrapped -G Ninja -DHIPIMAGE_BUILD_{TESTS,SAMPLES}=OFF
