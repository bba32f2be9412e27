#!/bin/sh
# Usage: tests/fuzz/run.sh NAME [SECONDS]
# Fuzzes fuzz_NAME.c under ASan and UBSan, by default for ten minutes. What it finds is left in
# build-fuzz/; once that is fixed, add it to corpus/NAME.
set -eu
name=${1:?give the name of a target, such as list}
cd "$(dirname "$0")/../.."
tools/packages.sh build test ci
cmake -S . -B build-fuzz -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=clang -DSPF_TESTS=ON \
    -DSPF_SANITIZE=address,undefined,fuzzer-no-link
cmake --build build-fuzz --target "fuzz_$name"
mkdir -p "build-fuzz/corpus/$name"
exec "build-fuzz/tests/fuzz_$name" -max_total_time="${2:-600}" -timeout=20 \
    -artifact_prefix="build-fuzz/$name-" "build-fuzz/corpus/$name" "tests/fuzz/corpus/$name"
