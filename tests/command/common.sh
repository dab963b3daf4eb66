# shellcheck shell=bash
# Shared by the tests of the command and the samples. Each runs in a folder of its own.
set -euo pipefail

# shellcheck disable=SC2034
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect STATUS TEXT COMMAND...: the command exits so, and prints the text.
expect() {
  local wanted=$1 text=$2 status=0 output
  shift 2
  output=$("$@" 2>&1) || status=$?
  [[ $status == "$wanted" ]] || fail "$* exited with $status, not $wanted: $output"
  [[ $output == *"$text"* ]] || fail "$* did not print \"$text\": $output"
}

# The command succeeds and prints nothing, not even a warning.
quietly() {
  local output
  output=$("$@" 2>&1) || fail "$*: $output"
  [[ -z $output ]] || fail "$* printed: $output"
}

# quietly_when_strict COMPILER...: our headers give no warning under flags that users add.
quietly_when_strict() {
  quietly "$@" -fsyntax-only -Wall -Wextra -Wpedantic -Wshadow -Wconversion "$here/../command/strict.hip"
}

# The README's program is its first block of C++.
readme_program() {
  awk '/^```cpp/ && !seen { inside = seen = 1; next } /^```/ { inside = 0 } inside' \
    "$here/../../README.md"
}
