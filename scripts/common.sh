# shellcheck shell=bash
# Shared by the scripts beside it, which set $root first.

# shellcheck disable=SC2034,SC2154
build=${HIPIMAGE_BUILD_DIR:-$root/build}
[[ $build == /* ]] || build=$PWD/$build
# What outlives a build folder: lint results and chroots.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/hipimage

# HIP 6.3 finds no kernels in a program whose path has a space.
if [[ $build == *" "* && ! -e $build ]]; then
  elsewhere=$cache/build-$(cksum <<<"$build" | cut -d' ' -f1)
  echo "HIP 6.3 cannot run programs from a path with a space, so $build is a link to $elsewhere."
  mkdir -p "$elsewhere" "$(dirname "$build")"
  ln -sfn "$elsewhere" "$build"
fi
build=$(realpath --canonicalize-missing "$build")

# Installs those of the given Debian packages that are missing.
install_packages() {
  local package missing=() sudo=()
  if ! command -v apt-get >/dev/null; then
    echo "This machine has no apt-get. If the build fails, install the equivalents of: $*" >&2
    return
  fi
  for package; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}"
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Installing needs root, and there is no sudo. Install these packages, then run this again." >&2
      return 1
    fi
    sudo=(sudo)
  fi
  "${sudo[@]}" apt-get update -qq &&
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
}

# For NVIDIA's GPUs, and for the tests of a plugin that belongs to no ROCm.
install_llvm_22() {
  install_packages clang-22 lld-22 clang-tools-22 llvm-22-dev llvm-22-tools
}
