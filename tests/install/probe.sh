#!/usr/bin/env bash
# probe.sh RUNTIME COMGR ROCR INCLUDE_DIR HSA_INCLUDE_DIR BITCODE_DIR LLVM_BIN
# Lays the parts of a ROCm out as AMD's packages and pip's do, and configures hipimage with each.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/../command/common.sh"
libraries=("$1" "$2" "$3") headers=$4/hip rocr_headers=$5/hsa bitcode=$6 llvm=$7
unset ROCM_PATH CONDA_PREFIX

# lay_out FOLDER PLACE_OF_THE_DEVICE_LIBRARIES. Libraries have their SONAME alone.
lay_out() {
  mkdir -p "$1"/{include/hip,lib/llvm/bin} "$1/$2/amdgcn"
  for library in "${libraries[@]}"; do ln -s "$library" "$1/lib"; done
  cp --recursive "$headers" "$1/include"
  ln -s "$rocr_headers" "$1/include"
  ln -s "$bitcode" "$1/$2/amdgcn/bitcode"
  ln -s "$llvm"/{lld,clang-offload-bundler,llvm-config} "$1/lib/llvm/bin"
  program "$1/lib/llvm/bin/clang++" "exec '$llvm/clang++' \"\$@\""
}
program() {
  rm -f "$1"
  printf '#!/bin/sh\n%s\n' "$2" >"$1"
  chmod +x "$1"
}
configure() {
  cmake -S "$here/../.." -B out -G Ninja -DHIPIMAGE_BUILD_{TESTS,SAMPLES}=OFF -DHIPIMAGE_GPUS=gfx1030 \
    -DHIPIMAGE_ROCM= "$@" 2>&1 | tr -s ' \n' ' '
}

echo "AMD's layout"
lay_out amd .
expect 0 "in $work/amd/lib, LLVM" configure "-DHIPIMAGE_ROCM=$work/amd"
expect 0 "compiler=\${prefix}/lib/hipimage/hip${1##*.}/rocm/lib/llvm/bin/clang++" cat out/lib/pkgconfig/hipimage-runtime.pc

echo "pip's, which a program names"
wheel=$work/site-packages/_rocm_sdk_devel
lay_out "$wheel" lib/llvm
mkdir bin
program bin/rocm-sdk "echo '$wheel'"
PATH=$work/bin:$PATH expect 0 "in $wheel/lib, LLVM" configure
rm "$wheel/include/hsa"
PATH=$work/bin:$PATH expect 0 "which lacks: ROCr's headers: pip install rocm[devel]" configure

echo "what is missing, and who has it"
program amd/lib/llvm/bin/llvm-config "echo '$work/amd/lib/llvm/include'"
rm amd/amdgcn/bitcode amd/lib/libamd_comgr.so.* amd/lib/libamdhip64.so.*
echo gfx1030 >amd/lib/libamdhip64.so.7
with_version() { sed -Ei "s/(define HIP_VERSION_MAJOR).*/\1 7/; s/(define HIP_VERSION_MINOR).*/\1 $1/" amd/include/hip/hip_version.h; }
with_version 2
expect 1 "lacks: comgr: apt install comgr " configure "-DHIPIMAGE_ROCM=$work/amd"
expect 0 " rocm-llvm-dev" cmake "-DHIPIMAGE_ROCM=$work/amd" -P "$here/../../cmake/ListPackages.cmake"
with_version 12
expect 1 "LLVM's headers: apt install amdrocm-llvm-dev" configure "-DHIPIMAGE_ROCM=$work/amd"
expect 1 "HIP's runtime: apt install" configure "-DHIPIMAGE_ROCM=$work/nowhere"
