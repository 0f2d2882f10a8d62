#!/usr/bin/env bash
# Cross-compiles the core for another platform's CPython, and runs its tests there by emulation.
# It needs micromamba, and Debian's gcc-aarch64-linux-gnu, libstdc++6-arm64-cross and qemu-user,
# or gcc-mingw-w64-x86-64 and wine.
set -euo pipefail
kind=$1
shift
home=$PWD/build/$kind
python=$home/python
requirements=(argcomplete charset-normalizer pillow rich psutil pytest hypothesis)

case $kind in
test-arm64)
    platform=linux-aarch64 suffix=so
    wheels=(--platform manylinux2014_aarch64 --platform manylinux_2_28_aarch64)
    requirements+=(numpy)
    compile=(aarch64-linux-gnu-gcc -fPIC -I "$python/include/python3.11")
    link=()
    # A script, so that the tests can start the emulated Python again.
    run=("$python/bin/emulated")
    ;;
test-windows)
    platform=win-64 suffix=pyd
    wheels=(--platform win_amd64) requirements+=(colorama "numpy<2")  # Wine 8 lacks what 2 calls
    compile=(x86_64-w64-mingw32-gcc -DMS_WIN64 -I "$python/include")
    link=("$python/python311.dll" -static-libgcc)
    export WINEPREFIX=$home/wine WINEDEBUG=-all WINEPATH=$python/Library/bin
    run=(wine "$python/python.exe")
    ;;
esac

if [ ! -d "$home/packages" ]; then
    micromamba create -q -y -p "$python" --platform $platform -c conda-forge python=3.11
    pip install --quiet --target "$home/packages" --python-version 3.11 --only-binary :all: \
        "${wheels[@]}" "${requirements[@]}"
fi
if [ "$kind" = test-arm64 ]; then
    printf '#!/bin/sh\nexec qemu-aarch64 -L /usr/aarch64-linux-gnu -0 "$0" %s "$@"\n' \
        "$python/bin/python3.11" > "${run[0]}"
    chmod +x "${run[0]}"
fi

python setup.py --quiet build_py --build-lib "$home/packages"  # which also generates the C
for source in $(cd src && find knighttour -name '*.pyx'); do
    echo "build/c/src/${source%.pyx}.c" "${link[@]}" -o "$home/packages/${source%.pyx}.$suffix"
done | xargs -L 1 -P "$(nproc)" "${compile[@]}" ${CFLAGS:-} -O2 -shared -I src/knighttour/_core

# Wine's Python needs its three streams to be pipes.
true | PYTHONPATH=$home/packages "${run[@]}" -m pytest -p no:cacheprovider \
    tests/solver/test_{searches,lanes,experiments,counting}.py tests/test_tour.py \
    tests/system/test_platforms.py -k "not dask and not estimates" "$@" 2>&1 | cat
