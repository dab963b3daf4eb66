#!/usr/bin/env bash
# targets.sh HIPIMAGE LLVM_BIN TARGET GPU: code for a family of GPUs runs on a member, and so does
# code in a bundle that has SPIR-V too.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/common.sh"
hipimage=$1 bundler=$2/clang-offload-bundler target=$3 gpu=$4

"$hipimage" cc "--offload-arch=$gpu" "$here/from_file.hip" -o from_file
"$hipimage" cc "--offload-arch=$target" --genco --no-gpu-bundle-output "$here/nearest.hip" -o generic.co
expect 0 "nearest ($target)" "$hipimage" inspect generic.co
expect 0 "0.25" "$hipimage" run --sim "$gpu" -- ./from_file generic.co

printf '\x03\x02\x23\x07' >magic.spv
"$bundler" -type=o -output=both.co -input=/dev/null -input=magic.spv -input=generic.co \
  "-targets=host-x86_64-unknown-linux-gnu,hip-spirv64-amd-amdhsa--amdgcnspirv,hipv4-amdgcn-amd-amdhsa--$target"
expect 0 "nearest ($target)" "$hipimage" inspect both.co
expect 0 "0.25" "$hipimage" run --sim "$gpu" -- ./from_file both.co
