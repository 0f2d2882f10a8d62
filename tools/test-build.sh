#!/usr/bin/env bash
# Builds the package another way, under build/, and runs the tests against that build.
set -euo pipefail
kind=$1
shift

case $kind in
sanitize)
    export KNIGHTTOUR_CHECKED=1
    export CFLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer"
    ;;
test-plain-c) export CFLAGS="-DKT_PLAIN_C" ;;
test-avx512)
    export CFLAGS="-DKT_EMULATE_AVX512 -Wno-psabi"  # needs the headers of SIMDe
    # Only these two have code that asks for it, so the others are taken as they were built.
    mkdir -p "build/$kind/lib"
    find src -name '*.so' ! -name 'lanes.*' ! -name 'watch.*' -printf '%P\n' |
        (cd src && xargs cp --parents --target-directory "../build/$kind/lib")
    ;;
esac
python setup.py --quiet build --build-base "build/$kind" --build-lib "build/$kind/lib"

export PYTHONPATH="$PWD/build/$kind/lib"
if [ "$kind" = sanitize ]; then
    # Python keeps memory at exit by design, so leaks are left to the test that counts them.
    export ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 PYTHONMALLOC=malloc
    LD_PRELOAD="$("${CC:-cc}" -print-file-name=libasan.so) $("${CC:-cc}" -print-file-name=libstdc++.so)"
    export LD_PRELOAD
    set -- -m "not measures_memory" --capture=sys "$@"
    for in_a_browser in aims firefox page phone play state; do
        set -- --ignore "tests/viewer/test_$in_a_browser.py" "$@"
    done
fi
python -c "import knighttour; print('testing', knighttour.__path__[0])"
python -m pytest "$@"
