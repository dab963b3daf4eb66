#!/usr/bin/env bash
# machines.sh HIPIMAGE GPU: what is wrong with a machine or an installation is named, with its remedy.
# shellcheck source=tests/doctor/common.sh
source "$(dirname "$0")/common.sh"
hipimage=$1 gpu=$2

# diagnoses STATUS TEXT COMMAND...: as `expect`, and each problem has its remedy.
diagnoses() {
  expect "$1" "$2" save_report "${@:3}"
  require_remedies
}
save_report() { "$@" 2>&1 | tee report; }

expect 2 "frobnicate" "$hipimage" doctor --only frobnicate
expect 1 "choose from" "$hipimage" doctor --sim gfx9999
diagnoses 1 "it finds no GPU" env ROCR_VISIBLE_DEVICES=7 "$hipimage" doctor --sim "$gpu"
diagnoses 1 "which hipimage cannot use" env HSA_OVERRIDE_GFX_VERSION=10.1.0 "$hipimage" doctor --sim "$gpu"

# A copy of the installation, made of links, loses one part after another.
prefix=$(realpath "$(dirname "$hipimage")/..")
mkdir -p copy/bin
cp "$hipimage" copy/bin
cp --recursive --symbolic-link "$prefix/lib" copy
ln -s "$prefix/include" copy
copy=(copy/bin/hipimage doctor --sim "$gpu" --timeout 600)
rm copy/lib/hipimage/libhipimage_hook.so
cp "$prefix/lib/hipimage/libhipimage_hook.so" copy/lib/hipimage
rm copy/lib/hipimage/llvm*/libhipimage_passes.so
diagnoses 1 "the passes for it cannot be loaded" "${copy[@]}" --only binding
plugins=(copy/lib/hipimage/llvm*/libhipimage_plugin.so)
if ((${#plugins[@]} > 1)); then
  for i in "${!plugins[@]}"; do ln -sf "$prefix/${plugins[i - 1]#copy/}" "${plugins[i]}"; done
  diagnoses 1 "but this compiler is LLVM" "${copy[@]}" --only compiler
fi
rm copy/lib/hipimage/libhipimage_hook.so
diagnoses 1 "failed   hook" "${copy[@]}"
rm "${plugins[@]}"
diagnoses 1 "failed   HIP" "${copy[@]}"
if compgen -G 'copy/lib/hipimage/hip*/rocm' >/dev/null; then
  rm copy/lib/hipimage/hip*/rocm
  diagnoses 1 "Remedy: Install" "${copy[@]}"
fi

# A machine of our own making, whose GPU gains one thing after another.
export HIPIMAGE_DOCTOR_ROOT=$PWD/machine CUDA_VISIBLE_DEVICES=-1
card=machine/sys/bus/pci/devices/0000:03:00.0 node=machine/sys/devices/virtual/kfd/kfd/topology/nodes/1
mkdir -p "$card" machine/dev/dri
diagnoses 3 "hipimage doctor --sim GPU" "$hipimage" doctor
expect 3 '"exit_status": 3' "$hipimage" doctor --json
echo 0x1002 >"$card/vendor"
echo 0x030000 >"$card/class"
diagnoses 1 "modprobe amdgpu" "$hipimage" doctor
mkdir -p "$node"
echo "gfx_target_version 100100" >"$node/properties"
diagnoses 1 "--device=/dev/kfd" "$hipimage" doctor
diagnoses 1 "makes a gfx1010 pass for a gfx1030" env HSA_OVERRIDE_GFX_VERSION=10.3.0 "$hipimage" doctor
diagnoses 1 "warning  HSA_OVERRIDE" env HSA_OVERRIDE_GFX_VERSION=10.1.2 "$hipimage" doctor
diagnoses 1 "is no version" env HSA_OVERRIDE_GFX_VERSION=gfx1030 "$hipimage" doctor
install --mode=0 /dev/null machine/dev/kfd
as_user=()
((EUID != 0)) || as_user=(setpriv --bounding-set=-dac_override)
if "${as_user[@]}" test ! -w machine/dev/kfd; then
  diagnoses 1 "kfd: Permission denied" "${as_user[@]}" "$hipimage" doctor
fi
chmod 600 machine/dev/kfd
diagnoses 1 "no /dev/dri/renderD" "$hipimage" doctor
