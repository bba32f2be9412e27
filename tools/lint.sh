#!/bin/sh
# Usage: tools/lint.sh [FILE...]
# Runs clang-format and clang-tidy on those files, or on all. Needs a configured build/.
set -eu
cd "$(dirname "$0")/.."
[ $# -gt 0 ] || {
    # shellcheck disable=SC2046 # the project's file names have no spaces
    set -- $(git ls-files '*.c' '*.h' '*.cpp')
}
clang-format --dry-run --Werror "$@"
printf '%s\n' "$@" | sed -n '/\.h$/!p' |
    xargs -r -P "$(nproc)" -n 1 clang-tidy --quiet -p build --extra-arg=-fno-caret-diagnostics
