#!/usr/bin/env bash
# tarball.sh BUILD_FOLDER GPU HIP_MAJOR [HIPCC]
# Unpacks CPack's tarball, moves it, and uses it in each way that the manual gives.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"
build=$1 gpu=$2 hip=$3 hipcc=${4:-}

expect 0 "generated" cpack --config "$build/CPackConfig.cmake" -G TGZ -B packages
tar -xf packages/hipimage-*.tar.gz
prefix="$work/another place"
mv hipimage-*/ "$prefix"
checkout=$(realpath "$here/../..")
if grep -rlF "$checkout/runtime" "$prefix/bin" "$prefix/lib/cmake" "$prefix/lib/pkgconfig"; then
  fail "these files name the checkout"
fi

echo "find_package"
if [[ -n $hipcc ]]; then
  build_project out -G "Unix Makefiles" "-DCMAKE_PREFIX_PATH=$prefix" \
    "-DCMAKE_CXX_COMPILER=$hipcc" "-DCMAKE_CXX_FLAGS=--offload-arch=$gpu"
else
  build_project out -G Ninja "-DCMAKE_PREFIX_PATH=$prefix" "-DCMAKE_HIP_ARCHITECTURES=$gpu"
fi
[[ $gpu != gfx1201 ]] ||
  expect 0 "CMAKE_HIP_COMPILER:STRING=$("$prefix/bin/hipimage" flags --offload-arch=gfx1201 --compiler)" \
    cat out/CMakeCache.txt
expect 0 "" cmake --install out --prefix installed
simulated 0.5 installed/bin/readme
simulated 0.75 out/host_only

echo "the hook, linked"
expect 0 0.75 env HIPIMAGE_SIM_GPU="$gpu" HSA_ENABLE_SDMA=0 LD_PRELOAD=libhipimage_sim.so \
  LD_LIBRARY_PATH="$prefix/lib/hipimage" out/host_only

echo "objects follow the plugin, even an older file"
[[ $(cmake --build out) != *readme.cpp.o* ]] || fail "an object was rebuilt for no reason"
for stamp in "$prefix"/lib/hipimage/llvm*/stamp.h; do
  echo "typedef int another_plugin;" >>"$stamp"
  touch -d 2001-01-01 "$stamp"
done
expect 0 readme.cpp.o cmake --build out

if [[ -z $hipcc ]]; then
  expect 1 "Name your GPUs" env HIPIMAGE_HIP="$hip" cmake -S project -B no_gpus "-DCMAKE_PREFIX_PATH=$prefix"

  echo "the toolchain file, and the drop-in"
  expect 0 "Found hipimage" cmake -S project -B first --toolchain "$prefix/lib/cmake/hipimage/toolchain.cmake" \
    -DFIRST_LANGUAGES=HIP "-DCMAKE_HIP_ARCHITECTURES=$gpu" -DCMAKE_BUILD_TYPE=Release
  expect 0 "" cmake --build first --target stock
  expect 0 __hipimage_hipMallocArray nm first/stock
  simulated 3.5 first/stock
fi

echo "pkg-config"
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
if [[ -n $hipcc ]]; then
  eval "quietly $hipcc $(pkg-config --cflags --libs hipimage) --offload-arch=$gpu -o by_pc project/readme.cpp"
else
  eval "quietly $(pkg-config --variable=compiler "hipimage-hip$hip") --offload-arch=$gpu -O2 -no-hip-rt \
    -o by_pc -x hip project/readme.cpp $(pkg-config --cflags --libs "hipimage-hip$hip")"
fi
simulated 0.5 ./by_pc

echo "hipimage cc"
HIPIMAGE_HIP=$hip quietly "$prefix/bin/hipimage" cc "--offload-arch=$gpu" project/readme.cpp -o by_cc
simulated 0.5 ./by_cc

echo "hipimage doctor"
HIPIMAGE_HIP=$hip expect 0 "ok       binding" "$prefix/bin/hipimage" doctor --sim "$gpu" --only binding

echo "mismatches"
expect 1 "is no clang" cmake -S project -B wrong "-DCMAKE_PREFIX_PATH=$prefix" -DCMAKE_HIP_COMPILER=c++
expect 1 "CMAKE_HIP_ARCHITECTURES has gfx803" cmake -S project -B wrong -UCMAKE_HIP_COMPILER \
  -DCMAKE_HIP_ARCHITECTURES=gfx803

link=$prefix/lib/hipimage/hip$hip/rocm
[[ -L $link ]] || exit 0
echo "a ROCm that has gone, and come back"
rocm=$(readlink "$link")
ln -sfn "$work/gone" "$link"
HIPIMAGE_HIP=$hip expect 1 "ln -sfn" "$prefix/bin/hipimage" cc "--offload-arch=$gpu" project/readme.cpp
expect 1 "is missing" cmake -S project -B wrong "-DHIPIMAGE_HIP=$hip" "-DCMAKE_HIP_ARCHITECTURES=$gpu"
if [[ -d $prefix/lib/hipimage/hip5 ]]; then
  expect 0 "/hip5/libhipimage.so" "$prefix/bin/hipimage" flags --offload-arch=gfx1030
fi
ln -s "$rocm" gone
simulated 0.5 ./by_cc
