#!/usr/bin/env bash
# arguments.sh HIPIMAGE GPU OTHER_GPU: `cc` reads a command line as clang does.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/common.sh"
hipimage=$1 gpu=$2 other=$3

# plans GPU ARGUMENTS...: a.cpp would be compiled as HIP, for that GPU alone.
plans() {
  local jobs
  "$hipimage" cc -### "${@:2}" 2>plan || fail "${*:2:9}: $(cat plan)"
  jobs=$(sed -nE 's/.*"-fcuda-is-device".*"-target-cpu" "([^"]*)".*"-x" "hip" "(my )?a.cpp".*/\1/p' plan)
  [[ $jobs == "$1" ]] || fail "${*:2:9} compiles for \`$jobs\`, not $1"
}
touch a.cpp "my a.cpp" b.cpp
arch=--offload-arch=$gpu

echo "an option with its value joined, apart, or both, beside the source"
for options in -Xclang=-v "-Xclang -v" "-MD -MT b.cpp" "-MD -MF b.cpp" "-include b.cpp" "--include b.cpp" \
  "--serialize-diagnostics b.cpp" "--param b.cpp" "-iwithprefix b.cpp" "-Xarch_host -O0" "-Xlinker -x" \
  "-Xlinker --offload-arch=gfx803" "-Xlinker --version" "-Xopenmp-target=nvptx64 b.cpp" \
  "-Wfatal-errors -fmessage-length=20 -fdiagnostics-color=always" "-x hip" -xcuda --language=hip; do
  read -ra words <<<"$options"
  plans "$gpu" "$arch" -c "${words[@]}" a.cpp
  [[ $(cat plan) != *'"-main-file-name" "b.cpp"'* ]] || fail "$options: b.cpp is compiled"
done

echo "the ways to name GPUs"
plans "$gpu" "--cuda-gpu-arch=$gpu" -c a.cpp
plans "$gpu" "--amdgpu-target=$gpu" -c a.cpp
plans "$gpu" --offload-arch=gfx803 "$arch" --no-offload-arch=gfx803 -c a.cpp
plans "$gpu" "--offload-arch=$other" --no-offload-arch=all "$arch" -c a.cpp

echo "response files, as people and build systems write them"
printf '%s\n' "$arch" -c a.cpp >plain
printf '\xef\xbb\xbf%s\r\n\t-c  "my a.cpp"\r\n' "$arch" >windows
printf '%s' "'$arch' -c my\\ a.cpp" >quoted
printf '%s' "--drop-in @plain" >nested
for file in plain windows quoted nested; do plans "$gpu" "@$file"; done
expect 0 drop_in.hpp cat plan
seq --format=-Wl,--defsym,a_long_name_of_a_symbol_%.0f=0 80000 >long
plans "$gpu" @long @plain
echo @loop >loop
expect 1 "names itself" "$hipimage" cc @loop
iconv -t UTF-16 plain >wide
expect 1 "save it as UTF-8" "$hipimage" cc @wide
expect 1 "@missing" "$hipimage" cc "$arch" @missing

echo "lines that compile nothing"
expect 0 "clang version" "$hipimage" cc --drop-in "$arch" --version
expect 1 "-o needs a value" "$hipimage" cc "$arch" a.cpp -o
expect 1 "name it too" "$hipimage" cc --offload-arch=amdgcnspirv a.cpp
