# shellcheck shell=bash
# Shared by the tests that make the doctor find a problem.
# shellcheck source=tests/command/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../command/common.sh"

# The file `report` has as many remedies as problems.
require_remedies() {
  [[ $(grep -cE '^  (failed|warning) ' report) == "$(grep -cE '^ +Remedy: ' report)" ]] ||
    fail "a problem has no remedy: $(cat report)"
}
